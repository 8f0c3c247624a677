"""Following a file's undos through its scenes, at a cost that depends only on what each names."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import cast

from combat.exchange.campaign import states
from combat.exchange.places import Fault, reading
from combat.rules.engine import reversals
from combat.rules.engine.documents import Document
from combat.rules.engine.game import AnyGame
from combat.rules.engine.offstage import Offstage, Stage
from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Scene
from combat.rules.engine.state import Combatant, State
from combat.rules.engine.validation import Place
from combat.rules.engine.viewer import Viewer
from combat.rules.scenes.mat import MOST_SCENES
from combat.rules.scenes.travel import MOST_PRESENT
from combat.rules.words import quoted
from combat.table.seats.seating import without_lost_seats


def _no_scene(place: Place, scene: str) -> Fault:
    return Fault(place, f"there is no scene {quoted(scene)} at that point, or `offstage` lacks it")


class RewindingScenes:
    """The scenes that are not shown and those who wait in them, changed in place."""

    def __init__(self, game: AnyGame, state: AnyState, seats: Mapping[str, Viewer]) -> None:
        self._game, self._seats = game, seats
        self._gm = next(seat for seat in seats.values() if seat.is_gm)
        self._scenes: dict[str, Scene] = {}
        self._waiting: dict[str, tuple[str, Combatant]] = {}
        self._sizes: Counter[str] = Counter()
        for stage in filter(None, state.offstage.changes.values()):
            self._put(stage)

    def _put(self, stage: Stage) -> None:
        self._scenes[stage.scene.id] = stage.scene
        self._waiting.update({who: (stage.scene.id, one) for who, one in stage.cast.items()})
        self._sizes[stage.scene.id] += len(stage.cast)

    def waiting(self) -> Iterable[Combatant]:
        return (one for _, one in self._waiting.values())

    def undo(self, table: AnyState, record: Document) -> AnyState:
        """`table` has only those whom the record names. The table's own undo is played on them."""
        record = {field: value for field, value in record.items() if field != "fight"}
        taken = self._take_out(record)
        before = replace(table, offstage=Offstage(changes=taken))
        _check_ids(record)
        _require_scenes(before, record)
        try:
            after = reversals.reverse(
                self._game, before, cast("reversals.Reversal", record), "forbid"
            )
        except KeyError as error:
            raise _no_scene(("waited_in",), error.args[0]) from None
        self._game = self._game.under(after.setting)
        stages = {name: stage for name, stage in after.offstage.changes.items() if stage}
        self._check_scenes(before, after, record, stages)
        after = without_lost_seats(after, self._seats)
        for stage in filter(None, after.offstage.changes.values()):
            self._put(stage)
            self._show(after, stage, is_changed=_changes(record, stage.scene.id))
        self._check_sizes(after, record, {*taken, *stages})
        return after

    def _take_out(self, record: Document) -> dict[str, Stage]:
        """The scenes that it reads, each with only those of its cast whom it names."""
        read = [scene for scene in record.get("offstage", ()) if scene in self._scenes]
        casts: dict[str, dict[str, Combatant]] = {scene: {} for scene in read}
        for field in ("combatants", "waited_in"):
            for who in record.get(field, ()):
                if who in self._waiting:
                    scene, one = self._waiting.pop(who)
                    if scene not in casts:
                        cause = f"it waits in {quoted(scene)}, which `offstage` lacks"
                        raise Fault((field, who), cause)
                    casts[scene][who] = one
                    self._sizes[scene] -= 1
        return {scene: Stage(self._scenes.pop(scene), some) for scene, some in casts.items()}

    def _check_scenes(
        self, before: AnyState, after: AnyState, record: Document, stages: Mapping[str, Stage]
    ) -> None:
        now = [*stages, *filter(None, [after.scene_id])]
        for scene in now:
            if scene in self._scenes or (scene == after.scene_id and scene in stages):
                raise Fault((), f"there would be two scenes with the id {quoted(scene)}")
        changed = record.get("scenes", {})
        is_replaced = "mat" in record.get("setting", ())  # as the first release's records do it
        for scene in {*changed, *filter(None, [before.scene_id])}.difference(now):
            is_deleted = scene in changed and changed[scene] is None
            if not (is_deleted or (is_replaced and scene == before.scene_id)):
                raise Fault(("scenes", scene), "it would be neither shown nor put away")

    def _check_sizes(self, after: AnyState, record: Document, touched: Iterable[str]) -> None:
        if len(self._scenes) + bool(after.scene) > MOST_SCENES:
            raise Fault(("scenes",), f"there would be over {MOST_SCENES}")
        for scene in touched:
            if self._sizes[scene] and scene not in self._scenes:
                cause = f"some would be left waiting in {quoted(scene)}, which is gone or shown"
                raise Fault(("waited_in",), cause)
            if self._sizes[scene] > MOST_PRESENT:
                raise Fault(("waited_in",), f"over {MOST_PRESENT} would wait in {quoted(scene)}")
        absent = after.setting.absent if "absent" in record.get("setting", ()) else ()
        for index, one in enumerate(absent):
            if one.scene not in self._scenes:
                raise _no_scene(("setting", "absent", index, "scene"), one.scene)

    def _show(self, after: AnyState, stage: Stage, *, is_changed: bool) -> None:
        if is_changed or stage.cast:
            setting = replace(after.setting, mat=stage.scene, asks=(), absent=())
            alone: AnyState = State(setting, stage.cast)
            with reading("scenes", stage.scene.id), states.calling_the_mat():
                states.check_state(self._game, alone, stage.cast)
                states.prove_undone(self._game, alone, [self._gm])


def _changes(record: Document, scene: str) -> bool:
    return scene in record.get("scenes", ()) or scene in record.get("scene_rows", ())


def _check_ids(record: Document) -> None:
    """That each thing is filed under its own id."""
    for field in ("combatants", "scenes"):
        for name, fields in record.get(field, {}).items():
            if fields and fields.get("id", name) != name:
                raise Fault((field, name, "id"), f"it must be {quoted(name)}")
    for scene, lists in record.get("scene_rows", {}).items():
        for name, rows in lists.items():
            for key, was in rows.items():
                if was and str(was["row"].get("id")) != key:
                    place = ("scene_rows", scene, name, key, "row", "id")
                    raise Fault(place, f"it must be {quoted(key)}")


def _require_scenes(before: AnyState, record: Document) -> None:
    there = {*before.offstage.changes, before.scene_id}
    for scene, fields in record.get("scenes", {}).items():
        if fields is None:
            there.discard(scene)
        elif scene in there or "id" in fields:
            there.add(scene)
        else:
            raise _no_scene(("scenes", scene), scene)
    if (shown := record.get("shown", before.scene_id)) and shown not in there:
        raise _no_scene(("shown",), shown)
    for scene in record.get("scene_rows", {}).keys() - there:
        raise _no_scene(("scene_rows", scene), scene)
