"""Playing a command in a scene that is not shown, as if that scene were the whole table."""

from dataclasses import replace

from combat.rules.engine.command import Command
from combat.rules.engine.offstage import Stage
from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Scene
from combat.rules.engine.state import Absentee, State
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Forbidden, Refusal

NO_SUCH_SCENE = "There is no such scene."
_THE_TABLE = Scene(id="", width=0, height=0)  # stands in for it, so that its cast's ids stay taken


def stage_of(state: AnyState, scene: str) -> Stage:
    if stage := state.offstage.get(scene):
        return stage
    raise Refusal(NO_SUCH_SCENE, "scene")


def scene_for(state: AnyState, command: Command, sender: Viewer) -> str | None:
    """The scene that a command is played in, unless that is the one shown."""
    if command.plays == "on_scenes" or not command.undoable:
        return None
    if command.scene in {None, state.scene_id}:
        is_loose = command.scene is None and sender.is_gm and command.plays == "anywhere"
        who = next((who for _, who in command.named()), None) if is_loose else None
        if who is None or who in state.combatants:
            return None
        return state.offstage.whereabouts([who]).get(who)
    if not sender.is_gm:
        raise Forbidden("You can only play in the scene that is shown.", "scene")
    if command.plays == "at_the_table":
        raise Refusal("That is done at the table. Show the scene first.", "scene")
    return command.scene


def enter(state: AnyState, scene: str) -> AnyState:
    stage = stage_of(state, scene)
    others = state.offstage.amended(
        {scene: None, _THE_TABLE.id: Stage(_THE_TABLE, state.combatants)}
    )
    setting = replace(state.setting, mat=stage.scene, asks=())
    return State(setting, stage.cast, None, others, is_backstage=True)


def leave(state: AnyState, scene: str, played: AnyState) -> AnyState:
    """The table as it was, with that scene as it has become."""
    stage = Stage(played.scene, played.combatants) if played.scene else None
    if (own := played.setting.own_conditions) != state.setting.own_conditions:
        state = replace(state, setting=replace(state.setting, own_conditions=own))
    return replace(state, offstage=state.offstage.amended({scene: stage}))


def with_absentees(before: AnyState, after: AnyState) -> AnyState:
    """List the players' characters who wait in other scenes, so that none has to be read."""
    touched = after.offstage.touched_since(before.offstage)
    absent = [one for one in after.setting.absent if one.scene not in touched]
    for stage in filter(None, map(after.offstage.get, touched)):
        waiting = (one for one in stage.cast.values() if one.seat and one.status != "dead")
        absent += [
            Absentee(name=one.name, seat=one.seat or "", scene=stage.scene.id) for one in waiting
        ]
    if set(absent) == set(after.setting.absent):
        return after
    return replace(after, setting=replace(after.setting, absent=tuple(absent)))
