"""Changing the scene that is shown, and who comes and goes with it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.commands.combatants import (
    MOST_COMBATANTS,
    Arrived,
    enter_fight,
    take_off_the_table,
)
from combat.rules.commands.wounds import set_wounds
from combat.rules.engine import backstage
from combat.rules.engine.backstage import stage_of
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
from combat.rules.engine.numbering import hidden_numbered_last, renumber_hidden
from combat.rules.engine.offstage import Stage
from combat.rules.engine.play import AnyPlay, Play
from combat.rules.engine.sheet import free_name
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_out_of_sight, is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.scenes.looking import (
    fogged_floor,
    look,
    marked_on_arrival,
    marked_on_leaving,
    unmarked,
)
from combat.rules.scenes.placement import find_places, with_places

MOST_PRESENT = 2 * MOST_COMBATANTS  # a full scene, and those who travel to it


class SceneShown(Event, kind="scene_shown"):
    tone = "heading"
    rule = "mat"
    memorable = True
    name: str = ""  # none, if the scene was only put away

    def line(self, ladder: Ladder) -> Line:
        return self.saying(self.name or "The scene is put away")

    def line_undone(self, ladder: Ladder) -> Line:
        return self.saying(f"Showing {self.name}") if self.name else self.line(ladder)


class Departed(Event, kind="departed"):
    says = "leaves the scene"


class Sent(Event, kind="sent"):
    says = "is sent to {scene}"
    scene: str


class Travels(Event, kind="travels"):
    travels: bool

    def line(self, ladder: Ladder) -> Line:
        return self.saying("travels with the heroes" if self.travels else "stays in this scene")


def arrive(play: AnyPlay, cast: Iterable[Combatant]) -> list[str]:
    """Bring some who waited elsewhere to the table, and into the fight if there is one."""
    cast = list(cast)
    if len(play.combatants) + len(cast) > MOST_PRESENT:
        raise Refusal(f"That would bring over {MOST_PRESENT} to the table. Leave some behind.")
    in_sight = {one.name for one in play.combatants.values() if not is_unseen(one)}
    look(play)
    if fogged_floor(play):
        cast = with_places(play, cast)
    cast = hidden_numbered_last(marked_on_arrival(play, cast))
    taken = in_sight | {one.name for one in cast}
    last = max((one.joined for one in play.combatants.values()), default=0)
    for joined, one in enumerate(cast, last + 1):
        sheet, seat = one.sheet, one.seat if one.seat in play.seats else None
        if one.name in in_sight and not (one.seat or is_unseen(one)):
            taken.add(name := free_name(one.name, taken))
            sheet = sheet.edited({"name": name})
        play.put(replace(one, joined=joined, sheet=sheet, seat=seat))
        _restart_healing(play, one)
        enter_fight(play, one.id)
    renumber_hidden(play)
    find_places(play, ids := [one.id for one in cast])
    return ids


def _restart_healing(play: AnyPlay, one: Combatant) -> None:
    """Time stands still in a scene that is not shown."""
    if one.wounds:
        play.put(replace(set_wounds(play, one.id, ()), fights_on=one.fights_on))
        set_wounds(play, one.id, one.wounds)


def _put_scene_away(play: AnyPlay) -> None:
    if (scene := play.scene) is None:
        return
    everyone = list(play.combatants.values())
    stood = {one.id: one.at for one in everyone if one.is_travelling and one.at}
    if not scene.has_floor:
        stood = dict(scene.stood)
    settled = (one.id for one in everyone if not one.is_travelling)
    staying = take_off_the_table(play, [who for who in settled if who not in play.setting.engaged])
    staying = {who: marked_on_leaving(play, one) for who, one in staying.items()}
    stage = Stage(scene if stood == scene.stood else replace(scene, stood=stood), staying)
    play.offstage = play.offstage.amended({scene.id: stage})
    play.setting = replace(play.setting, mat=None)


def _stand(play: AnyPlay, places: Mapping[str, tuple[float, float]]) -> None:
    for one in list(play.combatants.values()):
        if one.at != places.get(one.id) or one.last_seen:
            play.put(replace(one, at=places.get(one.id), last_seen=None))


def show(play: AnyPlay, scene: str) -> list[str]:
    """Returns those who were waiting in it."""
    stage = stage_of(play, scene)
    _put_scene_away(play)
    play.offstage = play.offstage.amended({scene: None})
    play.setting = replace(play.setting, mat=stage.scene)
    play.tell(SceneShown(name=stage.scene.name))
    _stand(play, stage.scene.stood if stage.scene.has_floor else {})
    if fogged_floor(play):  # the heroes stand first, since what they see decides the rest
        find_places(play, play.combatants)
    cast = arrive(play, stage.cast.values())
    find_places(play, play.combatants)
    return cast


class ShowScene(Command):
    do = "show_scene"
    plays = "on_scenes"

    scene: Id

    def run(self, play: AnyPlay) -> None:
        if self.scene != play.scene_id:
            cast = [play.combatants[who] for who in show(play, self.scene)]
            if fogged_floor(play):
                play.sighted |= {one.id: None for one in cast if not is_out_of_sight(one)}


class PutSceneAway(Command):
    """Play on with no scene. This one keeps its cast."""

    do = "put_scene_away"

    def run(self, play: AnyPlay) -> None:
        if play.scene is None:
            raise Refusal("No scene is shown.")
        _put_scene_away(play)
        _stand(play, {})
        play.tell(SceneShown())


class Send(Command):
    """Move some, from wherever they are, to the scene `to`: by default the one that is shown."""

    do = "send"
    plays = "on_scenes"

    cast: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_COMBATANTS)]
    to: Id | None = None

    def run(self, play: AnyPlay) -> None:
        to = None if self.to == play.scene_id else self.to
        waiting = play.offstage.whereabouts(set(self.cast) - play.combatants.keys())
        moving = [self._lift(play, who, waiting.get(who), to) for who in dict.fromkeys(self.cast)]
        if to is None:
            for who in arrive(play, moving):
                one = play.combatants[who]
                play.tell(Arrived(who=one.name, unseen=is_unseen(one)), one)
            return
        stage = stage_of(play, to)
        if len(stage.cast) + len(moving) > MOST_COMBATANTS:
            raise Refusal(f"A scene holds at most {MOST_COMBATANTS} combatants.", "to")
        last = max((one.joined for one in stage.cast.values()), default=0)
        there = Play(play.game, backstage.enter(play, to), play.sender, play.chance, play.seats)
        for joined, one in enumerate(moving, last + 1):
            there.put(replace(one, joined=joined))
            play.note(Sent(who=one.name, scene=stage.scene.name))
        find_places(there, [one.id for one in moving])
        play.offstage = play.offstage.amended({to: Stage(stage.scene, there.combatants)})

    @staticmethod
    def _lift(play: AnyPlay, who: str, source: str | None, to: str | None) -> Combatant:
        stage = stage_of(play, source) if source else None
        one = play.sender.find(stage.cast if stage else play.combatants, who, "cast")
        if source == to:
            raise Refusal(f"{one.name} is there already.", "to")
        if stage and source:
            rest = {other: kept for other, kept in stage.cast.items() if other != who}
            play.offstage = play.offstage.amended({source: Stage(stage.scene, rest)})
        else:
            take_off_the_table(play, [who])
            play.tell(Departed(who=one.name), one)
        return unmarked(replace(one, at=None))


class Travel(Command):
    """Whether someone who is no hero goes along when another scene is shown."""

    do = "travel"
    plays = "anywhere"

    who: Id
    travels: bool = True

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        if one.is_hero:
            raise Refusal("A hero always travels. Send them to another scene to leave them there.")
        play.put(replace(one, travels=self.travels))
        play.confide(Travels(who=one.name, travels=self.travels))
