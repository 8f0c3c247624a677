"""From a campaign file's bytes to contents that are safe to save, or a refusal."""

from collections.abc import Mapping
from dataclasses import dataclass

from combat.exchange import json_file
from combat.exchange.campaign import journal, logs, shape, undos
from combat.exchange.campaign.library import read_bestiary, read_powers
from combat.exchange.campaign.pictures import read_embedded
from combat.exchange.campaign.portraits import read_portraits
from combat.exchange.campaign.progress import Progress
from combat.exchange.campaign.scenes import Scenes, read_table
from combat.exchange.places import Fault, reading, refuse_repeats
from combat.exchange.text import MB, TooLarge
from combat.rules.engine.game import AnyGame
from combat.rules.engine.play import AnyState
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.validation import Place
from combat.rules.games import game_named
from combat.rules.words import quoted
from combat.table.library.picture_decoding import Pixels
from combat.table.library.pictures import MOST_STORED_BYTES
from combat.table.library.powers import Shelved
from combat.table.library.ready_made_pictures import ready_made_pictures
from combat.table.seats.seating import MOST_SEATS
from combat.table.storage.snapshot import Seat


@dataclass(frozen=True)
class Contents:
    file: shape.Campaign
    game: AnyGame
    seats: Mapping[str, Seat]  # without those that were removed
    state: AnyState
    scene_places: Mapping[str, Place]  # where in the file each scene is that is not shown
    bestiary: list[Sheet]
    powers: list[Shelved]
    pictures: Mapping[str, Pixels]
    portraits: Mapping[str, bytes]
    log: list[shape.Entry]
    pages: list[journal.CheckedPage]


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
    if game.house_rules:
        with reading("setting", "rules"):
            game = game.house_rules.edition_from(file.setting.get("rules", {}))
    if file.turn_version > file.table_version:
        raise Fault(("turn_version",), "it is later than table_version")
    seats = _seats(file)
    refuse_repeats(("pictures",), "id", (picture.id for picture in file.pictures))
    refuse_repeats(("encounters",), "id", (prepared.id for prepared in file.encounters))
    pictured = {"", *ready_made_pictures(), *(picture.id for picture in file.pictures)}
    table = read_table(game, file, file.fight, seats, pictured)
    scenes = Scenes(game, file, table, seats, pictured)
    state = scenes.read(progress)
    bestiary, powers = read_bestiary(game, file.bestiary), read_powers(game, file.powers)
    log = logs.read_entries(game, file, progress)
    undos.check_undos(game, state, log, seats, progress)
    pictures = {}
    for index, picture in enumerate(progress.through("pictures", file.pictures)):
        with reading("pictures", index, "webp"):
            pictures[picture.id] = read_embedded(picture.webp)
    if sum(len(one.webp) for one in pictures.values()) > MOST_STORED_BYTES:
        raise Fault(("pictures",), f"together they can be at most {MOST_STORED_BYTES / MB:g} MB")
    portraits = read_portraits(file.portraits)
    pages = journal.read_pages(file, pictures)
    return Contents(
        file, game, seats, state, scenes.places, bestiary, powers, pictures, portraits, log, pages
    )


def _seats(file: shape.Campaign) -> dict[str, Seat]:
    refuse_repeats(("seats",), "id", (seat.id for seat in file.seats))
    seats = {one.id: Seat(one.role, one.id, one.name) for one in file.seats if not one.removed}
    if len(seats) > MOST_SEATS:
        raise Fault(("seats",), f"a table has at most {MOST_SEATS}")
    if file.exported_by not in seats or not seats[file.exported_by].is_gm:
        raise Fault(("exported_by",), f"no GM's seat has the id {quoted(file.exported_by)}")
    return seats
