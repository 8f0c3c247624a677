"""From a campaign file's bytes to contents that are safe to save, or a refusal."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import cast

from combat.exchange import json_file
from combat.exchange.campaign import logs, shape, states, undos
from combat.exchange.campaign.pictures import read_embedded
from combat.exchange.campaign.progress import Progress
from combat.exchange.places import Fault, reading
from combat.exchange.text import TooLarge
from combat.rules.engine.documents import Document
from combat.rules.engine.game import AnyGame
from combat.rules.engine.offstage import Offstage, Stage
from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Scene
from combat.rules.engine.sheet import Sheet
from combat.rules.games import game_named
from combat.rules.scenes.ready_made import PICTURE_PREFIX
from combat.rules.words import quoted
from combat.table.library.picture_decoding import Pixels
from combat.table.library.ready_made_pictures import ready_made_pictures
from combat.table.seats.seating import MOST_SEATS
from combat.table.storage.snapshot import Seat


@dataclass(frozen=True)
class Contents:
    file: shape.Campaign
    game: AnyGame
    seats: Mapping[str, Seat]  # without those that were removed
    state: AnyState
    encounters: list[AnyState]
    bestiary: list[Sheet]
    pictures: Mapping[str, Pixels]
    log: list[shape.Entry]


def refuse_if_large(size: int) -> None:
    if size > shape.LARGEST_FILE:
        raise TooLarge("a campaign file", shape.LARGEST_FILE)


def read_campaign(raw: bytes, progress: Progress | None = None) -> Contents:
    """The quick checks come first."""
    progress = progress or Progress()
    progress.reach("reading")
    refuse_if_large(len(raw))
    data = json_file.read_file(raw, json_file.CAMPAIGN)
    with reading():
        file = shape.Campaign.model_validate(data)
    with reading("rules"):
        game = game_named(file.rules)
    if file.turn_version > file.table_version:
        raise Fault(("turn_version",), "it is later than table_version")
    seats = _seats(file)
    states.refuse_repeats(("pictures",), "id", (picture.id for picture in file.pictures))
    states.refuse_repeats(("encounters",), "id", (prepared.id for prepared in file.encounters))
    pictured = {"", *ready_made_pictures(), *(picture.id for picture in file.pictures)}
    state = _scene(game, file, file.fight, seats, pictured)
    state = replace(state, offstage=_other_scenes(game, file, state, seats, pictured))
    gms, encounters = {slug: seat for slug, seat in seats.items() if seat.is_gm}, []
    for index, prepared in enumerate(progress.through("encounters", file.encounters)):
        with reading("encounters", index):
            encounters.append(_scene(game, prepared, None, gms, pictured))
    bestiary = _bestiary(game, file)
    log = logs.read_entries(game, file, progress)
    undos.check_undos(game, state, log, seats, progress)
    pictures = {}
    for index, picture in enumerate(progress.through("pictures", file.pictures)):
        with reading("pictures", index, "webp"):
            pictures[picture.id] = read_embedded(picture.webp)
    return Contents(file, game, seats, state, encounters, bestiary, pictures, log)


def _seats(file: shape.Campaign) -> dict[str, Seat]:
    states.refuse_repeats(("seats",), "id", (seat.id for seat in file.seats))
    seats = {one.id: Seat(one.role, one.id, one.name) for one in file.seats if not one.removed}
    if len(seats) > MOST_SEATS:
        raise Fault(("seats",), f"a table has at most {MOST_SEATS}")
    if file.exported_by not in seats or not seats[file.exported_by].is_gm:
        raise Fault(("exported_by",), f"no GM's seat has the id {quoted(file.exported_by)}")
    return seats


def _scene(
    game: AnyGame,
    scene: shape.Scene,
    fight: Document | None,
    seats: Mapping[str, Seat],
    pictures: Container[str],
) -> AnyState:
    if scene.note_picture not in pictures:
        raise Fault(("note_picture",), f"no picture has the id {quoted(scene.note_picture)}")
    state = states.load_state(game, scene.setting, scene.combatants, fight)
    shown = state.scene.picture if state.scene else ""
    if shown.startswith(PICTURE_PREFIX) and shown not in pictures:
        raise Fault(("setting", "mat", "picture"), f"no picture has the id {quoted(shown)}")
    for index, one in enumerate(scene.combatants):
        if (seat := one.get("seat")) and seat not in seats:
            raise Fault(("combatants", index, "seat"), f"no seat has the id {quoted(seat)}")
    states.prove(game, state, seats.values())
    return state


def _other_scenes(
    game: AnyGame,
    file: shape.Campaign,
    table: AnyState,
    seats: Mapping[str, Seat],
    pictures: Container[str],
) -> Offstage:
    """Each is checked as a table of its own. Ids are unique in the whole campaign."""
    stages: dict[str, Stage | None] = {}
    taken, gm = set(table.combatants), seats[file.exported_by]
    for index, written in enumerate(file.scenes):
        setting = file.setting | {"mat": written.scene, "asks": []}
        try:
            alone = states.load_state(game, setting, written.combatants, None)
            states.prove(game, alone, [gm])
        except Fault as fault:
            inner = ("scene", *fault.place[2:]) if fault.place[:1] == ("setting",) else fault.place
            raise Fault(("scenes", index, *inner), fault.cause) from None
        scene = cast("Scene", alone.scene)
        if scene.id in stages or scene.id == table.scene_id:
            raise Fault(("scenes", index, "scene", "id"), f"{quoted(scene.id)} is repeated")
        if scene.picture not in pictures:
            cause = f"no picture has the id {quoted(scene.picture)}"
            raise Fault(("scenes", index, "scene", "picture"), cause)
        for who in taken.intersection(alone.combatants):
            raise Fault(("scenes", index, "combatants"), f"the id {quoted(who)} is repeated")
        taken.update(alone.combatants)
        stages[scene.id] = Stage(scene, alone.combatants)
    return Offstage(changes=stages)


def _bestiary(game: AnyGame, file: shape.Campaign) -> list[Sheet]:
    sheets = []
    for index, written in enumerate(file.bestiary):
        with reading("bestiary", index):
            sheets.append(game.types.sheet.model_validate(written))
    states.refuse_repeats(("bestiary",), "name", (sheet.name for sheet in sheets))
    return sheets
