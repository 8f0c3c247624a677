"""The differences between two states that undo puts back. A record holds only what changed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from combat.rules.engine.documents import Document, Unknown, dump, in_order_of_joining, load
from combat.rules.engine.offstage import Stage
from combat.rules.engine.play import AnyState
from combat.rules.engine.row_changes import RowChanges, put_rows_back, row_changes
from combat.rules.engine.scene import Scene
from combat.rules.engine.state import Combatant, State

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

PRESENT = ""  # in place of a scene's id, for a combatant who is at the table


class Reversal(TypedDict, total=False):
    """For each thing that changed, the fields as they were; None if it did not exist."""

    setting: Document  # the first release kept the whole `mat` here too
    fight: Document | None
    combatants: dict[str, Document | None]
    scenes: dict[str, Document | None]
    scene_rows: dict[str, dict[str, RowChanges]]  # by scene, and then by field
    shown: str | None  # the scene that was shown, if that changed
    waited_in: dict[str, str]  # the scene that each combatant was in, if that changed
    offstage: list[str]  # the scenes that have to be read for this
    library: dict[str, dict[str, Document]]  # what a change of rules cost the bestiary and powers
    shelved: dict[str, dict[str, str]]  # what a ruleset file added to those


class Spread(NamedTuple):
    """The table and some of the other scenes, without regard to which is shown."""

    scenes: dict[str, Scene]
    combatants: Mapping[str, Combatant]
    waiting_in: dict[str, str]  # only of those who are not present


def spread(state: AnyState, offstage: Iterable[str]) -> Spread:
    scenes = {state.scene.id: state.scene} if state.scene else {}
    combatants, waiting_in = state.combatants, dict[str, str]()
    for stage in filter(None, map(state.offstage.get, offstage)):
        scenes[stage.scene.id] = stage.scene
        combatants = {**combatants, **stage.cast}
        waiting_in |= dict.fromkeys(stage.cast, stage.scene.id)
    return Spread(scenes, combatants, waiting_in)


def differing(was: Mapping[str, object], now: Mapping[str, object]) -> list[str]:
    """By identity, since a command replaces only what it changes."""
    return [key for key in {**was, **now} if was.get(key) is not now.get(key)]


def moved(was: Spread, now: Spread) -> list[str]:
    """Those who were somewhere else before, or who have just left a scene that is not shown."""
    everyone = {**was.waiting_in, **now.waiting_in}
    return [who for who in everyone if was.waiting_in.get(who) != now.waiting_in.get(who)]


def _as_it_was(before: Any, after: Any, apart: Iterable[str] = ()) -> Document | None:
    if before is None or after is None:
        return None if before is None else dump(before)
    now = vars(after)
    changed = {
        name for name, was in vars(before).items() if was is not now[name] and was != now[name]
    }
    return dump(before, changed.difference(apart))


def _note_scene(changes: Reversal, scene: str, was: Scene | None, now: Scene | None) -> None:
    if (fields := _as_it_was(was, now, Scene.row_fields)) != {}:
        changes.setdefault("scenes", {})[scene] = fields
    for name in Scene.row_fields if was and now else ():
        if rows := row_changes(getattr(was, name), getattr(now, name), dump):
            changes.setdefault("scene_rows", {}).setdefault(scene, {})[name] = rows


def reversal(before: AnyState, after: AnyState) -> Reversal:
    changes: Reversal = {}
    touched = after.offstage.touched_since(before.offstage)
    was, now = spread(before, touched), spread(after, touched)
    if before.setting is not after.setting and (
        fields := _as_it_was(before.setting, after.setting, ["mat"])
    ):
        changes["setting"] = fields
    if before.fight != after.fight:
        changes["fight"] = _as_it_was(before.fight, after.fight)
    if changed := differing(was.combatants, now.combatants):
        changes["combatants"] = {
            who: _as_it_was(was.combatants.get(who), now.combatants.get(who)) for who in changed
        }
    for scene in differing(was.scenes, now.scenes):
        _note_scene(changes, scene, was.scenes.get(scene), now.scenes.get(scene))
    if before.scene_id != after.scene_id:
        changes["shown"] = before.scene_id
    if movers := moved(was, now):
        changes["waited_in"] = {who: was.waiting_in.get(who, PRESENT) for who in movers}
    if touched and changes:
        changes["offstage"] = touched
    return changes


def put_back(kind: type, thing: object, fields: Document | None, unknown: Unknown = None) -> Any:
    if fields is None:
        return None
    return load(kind, fields if thing is None else vars(thing) | fields, unknown)


def _scenes_put_back(
    scenes: dict[str, Scene], changes: Reversal, unknown: Unknown
) -> dict[str, Scene]:
    for scene, fields in changes.get("scenes", {}).items():
        scenes[scene] = put_back(Scene, scenes.get(scene), fields, unknown)
    for scene, lists in changes.get("scene_rows", {}).items():
        rows = {
            name: put_rows_back(getattr(scenes[scene], name), one) for name, one in lists.items()
        }
        scenes[scene] = put_back(Scene, scenes[scene], rows, unknown)
    return {name: scene for name, scene in scenes.items() if scene}


def reverse(
    game: "AnyGame", state: AnyState, changes: Reversal, unknown: Unknown = None
) -> AnyState:
    touched = changes.get("offstage", [])
    now, setting, fight = spread(state, touched), state.setting, state.fight
    scenes = _scenes_put_back(now.scenes, changes, unknown)
    shown = changes.get("shown", state.scene_id)
    if (scene := scenes.pop(shown) if shown else None) is not setting.mat:
        setting = replace(setting, mat=scene)
    if "setting" in changes:
        setting = put_back(game.types.campaign, setting, changes["setting"], unknown)
        game = game.under(setting)
    if "fight" in changes:
        fight = put_back(game.types.fight, fight, changes["fight"], unknown)

    combatants, waited_in = dict(now.combatants), now.waiting_in | changes.get("waited_in", {})
    for who, fields in changes.get("combatants", {}).items():
        combatants[who] = put_back(game.types.combatant, combatants.get(who), fields, unknown)
    casts: dict[str, list[Combatant]] = {name: [] for name in (PRESENT, *scenes)}
    for one in filter(None, combatants.values()):
        casts[waited_in.get(one.id, PRESENT)].append(one)
    stages = {name: Stage(one, in_order_of_joining(casts[name])) for name, one in scenes.items()}
    offstage = (
        state.offstage.amended(dict.fromkeys(touched) | stages) if touched else state.offstage
    )
    return State(setting, in_order_of_joining(casts[PRESENT]), fight, offstage)
