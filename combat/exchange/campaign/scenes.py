"""Checking a file's table and its other scenes. A version 1 file's encounters become scenes."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import cast

from combat.exchange.campaign import shape, states
from combat.exchange.campaign.progress import Progress
from combat.exchange.places import Fault, reading
from combat.migrations.frozen import first_release
from combat.rules.engine import documents
from combat.rules.engine.documents import Document
from combat.rules.engine.game import AnyGame
from combat.rules.engine.offstage import Offstage, Stage
from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Scene
from combat.rules.engine.state import Absentee
from combat.rules.engine.validation import Place
from combat.rules.scenes.mat import MOST_SCENES
from combat.rules.scenes.ready_made import PICTURE_PREFIX
from combat.rules.words import quoted
from combat.table.library.pictures import OF_A_SCENE
from combat.table.storage.snapshot import Seat


def read_table(
    game: AnyGame,
    table: shape.Table,
    fight: Document | None,
    seats: Mapping[str, Seat],
    pictures: Container[str],
) -> AnyState:
    _require_picture(("note_picture",), table.note_picture, pictures)
    state = states.load_state(game, table.setting, table.combatants, fight)
    if scene := state.scene:
        if scene.picture not in pictures and not scene.picture.startswith(PICTURE_PREFIX):
            # The first release took a mat whose picture was not in the file.
            state.setting = replace(state.setting, mat=(scene := replace(scene, picture="")))
        _require_pictures(("setting", "mat"), scene, pictures)
    _require_seats(table.combatants, seats)
    states.prove(game, state, seats.values())
    return state


def _require_picture(place: Place, slug: str, pictures: Container[str]) -> None:
    if slug not in pictures:
        raise Fault(place, f"no picture has the id {quoted(slug)}")


def _require_pictures(place: Place, scene: Scene, pictures: Container[str]) -> None:
    for field in OF_A_SCENE:
        _require_picture((*place, field), getattr(scene, field), pictures)


def _require_seats(combatants: Sequence[Document], seats: Container[str]) -> None:
    for index, one in enumerate(combatants):
        if (seat := one.get("seat")) and seat not in seats:
            raise Fault(("combatants", index, "seat"), f"no seat has the id {quoted(seat)}")


class Scenes:
    """Each is checked as a table of its own. Ids are unique in the whole campaign."""

    def __init__(
        self,
        game: AnyGame,
        file: shape.Campaign,
        table: AnyState,
        seats: Mapping[str, Seat],
        pictures: Container[str],
    ) -> None:
        self._game, self._file, self._table = game, file, table
        self._seats, self._pictures = seats, pictures
        self._gm = seats[file.exported_by]
        self._setting = documents.dump(game.new_state().setting)
        self._stages: dict[str, Stage] = {}
        self._taken = set(table.combatants)
        self.places: dict[str, Place] = {}

    def read(self, progress: Progress) -> AnyState:
        """The table, with these as the scenes that are not shown."""
        file, setting = self._file, self._table.setting
        if len(file.scenes) + len(file.encounters) + bool(self._table.scene) > MOST_SCENES:
            raise Fault(("scenes",), f"a campaign holds at most {MOST_SCENES}, with the shown one")
        for index, stage in enumerate(progress.through("scenes", file.scenes)):
            self._add(("scenes", index), stage.scene, stage.combatants)
        self._check_absentees()
        for index, prepared in enumerate(progress.through("scenes", file.encounters)):
            absent = self._add_encounter(("encounters", index), prepared)
            setting = replace(setting, absent=(*setting.absent, *absent))
        return replace(self._table, setting=setting, offstage=Offstage(changes=self._stages))

    def _add(self, place: Place, written: Document, combatants: Sequence[Document]) -> None:
        with reading(*place):
            with states.calling_the_mat("scene"):
                setting = self._setting | {"mat": written}
                alone = states.load_state(self._game, setting, combatants, None)
                states.prove(self._game, alone, [self._gm])
            scene = cast("Scene", alone.scene)
            if scene.id in self._stages or scene.id == self._table.scene_id:
                raise Fault(("scene", "id"), f"{quoted(scene.id)} is repeated")
            _require_pictures(("scene",), scene, self._pictures)
            _require_seats(combatants, self._seats)
            for index, one in enumerate(combatants):
                if one["id"] in self._taken:
                    cause = f"{quoted(one['id'])} is repeated: another scene has it too"
                    raise Fault(("combatants", index, "id"), cause)
        self._taken.update(alone.combatants)
        self._stages[scene.id], self.places[scene.id] = Stage(scene, alone.combatants), place

    def _add_encounter(self, place: Place, prepared: shape.Encounter) -> list[Absentee]:
        with reading(*place):
            state = read_table(self._game, prepared, None, self._seats, self._pictures)
        encounter = first_release.Encounter(
            id=prepared.id,
            name=prepared.name,
            note=prepared.note,
            note_picture=prepared.note_picture,
            mat=documents.dump(state.scene) if state.scene else None,
            combatants=[documents.dump(one) for one in state.combatants.values()],
        )
        waiting = first_release.waiting_cast(encounter, self._table.setting.clock, self._taken)
        self._add(place, first_release.encounter_as_scene(encounter, self._game.key), waiting)
        return [Absentee(**one) for one in first_release.absentees(encounter.id, waiting)]

    def _check_absentees(self) -> None:
        waiting = {
            Absentee(name=one.name, seat=one.seat, scene=scene)
            for scene, stage in self._stages.items()
            for one in stage.cast.values()
            if one.seat
        }
        for index, one in enumerate(self._table.setting.absent):
            if one not in waiting:
                cause = f"no {quoted(one.name)} of that seat waits in the scene {quoted(one.scene)}"
                raise Fault(("setting", "absent", index), cause)
