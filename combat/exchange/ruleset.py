"""A campaign's settings, bestiary and powers as a file, for another GM to open."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from combat.exchange import json_file
from combat.exchange.campaign import library, shape
from combat.exchange.campaign.portraits import Portraits, as_text, read_portraits
from combat.exchange.places import Fault, reading, refuse_repeats
from combat.exchange.text import MB, TooLarge
from combat.rules.engine.documents import Document
from combat.rules.engine.fields import Input, Name
from combat.rules.engine.game import AnyGame
from combat.rules.games import game_named
from combat.rules.house_rules.command import RulesCommand
from combat.rules.house_rules.editions import HouseRules
from combat.rules.refusal import Malformed, Refusal
from combat.rules.words import quoted
from combat.table.library.bestiary import bestiary
from combat.table.library.limits import MOST_BEASTS, MOST_LIBRARY_POWERS, RULESET_MEGABYTES
from combat.table.library.portraits import find_portrait
from combat.table.library.stock import Stock
from combat.table.seats import seating
from combat.table.storage.snapshot import Seat, Table

LARGEST_FILE = RULESET_MEGABYTES * MB


class _File(Input):
    name: Name
    rules: str
    settings: Document
    bestiary: Annotated[list[Document], Field(max_length=MOST_BEASTS)] = []
    powers: Annotated[list[shape.LibraryPower], Field(max_length=MOST_LIBRARY_POWERS)] = []
    portraits: Portraits = []


@dataclass(frozen=True)
class Ruleset:
    name: str
    game: AnyGame
    stock: Stock | None = None

    def command_for(self, table: Table) -> dict[str, Any]:
        """The one that gives this table its settings."""
        if self.game.key != table.game.key:
            cause = f"That ruleset is for {self.game.title}, and not {table.game.title}."
            raise Malformed(cause, "rules")
        return {"do": RulesCommand.do, **_house_rules(self.game).settings.model_dump(mode="json")}


def _house_rules(game: AnyGame) -> HouseRules:
    if game.house_rules is None:
        raise Refusal(f"{game.title} has fixed rules, and so no ruleset files.")
    return game.house_rules


def require_house_rules(table: Table, seat: Seat) -> HouseRules:
    seating.require_gm(table, seat)
    return _house_rules(table.game)


def export(table: Table, seat: Seat) -> Document:
    """It is made to be given away, so a sheet's private notes are left out."""
    settings = require_house_rules(table, seat).settings
    sheets, webps = [], dict[str, bytes]()
    for saved in bestiary(table).values():
        sheet = {field: value for field, value in saved.items() if field != "private_notes"}
        if (slug := sheet.pop("portrait", "")) and (webp := find_portrait(table.id, slug)):
            sheet["portrait"], webps[slug] = slug, webp
        sheets.append(sheet)
    return json_file.stamp(json_file.RULESET) | {
        "name": table.name,
        "rules": table.game.key,
        "settings": settings.model_dump(mode="json"),
        "bestiary": sheets,
        "powers": library.dump_powers(table, seat),
        "portraits": [{"id": slug, "webp": as_text(one)} for slug, one in webps.items()],
    }


def read_ruleset(raw: bytes) -> Ruleset:
    """The quick checks come first."""
    if len(raw) > LARGEST_FILE:
        raise TooLarge("a ruleset file", LARGEST_FILE)
    data = json_file.read_file(raw, json_file.RULESET)
    with reading():
        file = _File.model_validate(data)
    with reading("rules"):
        house_rules = _house_rules(game_named(file.rules))
    with reading("settings"):
        game = house_rules.edition(type(house_rules.settings).model_validate(file.settings))
    sheets = library.read_bestiary(game, file.bestiary)
    powers = [(one.power, one.is_shared) for one in library.read_powers(game, file.powers)]
    refuse_repeats(("portraits",), "id", (one.id for one in file.portraits))
    pictured = {"", *(one.id for one in file.portraits)}
    for index, sheet in enumerate(sheets):
        if sheet.portrait not in pictured:
            cause = f"no portrait has the id {quoted(sheet.portrait)}"
            raise Fault(("bestiary", index, "portrait"), cause)
    return Ruleset(file.name, game, Stock(sheets, powers, read_portraits(file.portraits)))


def open_campaign(raw: bytes) -> tuple[Table, Seat]:
    ruleset = read_ruleset(raw)
    return seating.open_campaign_of(ruleset.name, ruleset.game, ruleset.stock)
