"""The bestiary and the library of powers, as campaign files and ruleset files hold them."""

from collections.abc import Sequence

from combat.exchange.campaign import shape
from combat.exchange.places import Fault, reading, refuse_repeats
from combat.rules.engine.documents import Document
from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.powers.model import Power
from combat.rules.words import quoted
from combat.table.library.powers import Shelved, own_powers
from combat.table.storage.snapshot import Seat, Table


def dump_powers(table: Table, gm: Seat) -> list[Document]:
    return [
        {"power": one.power.model_dump(mode="json"), "shared": one.is_shared}
        for one in own_powers(table, gm)
    ]


def read_powers(game: AnyGame, listed: Sequence[shape.LibraryPower]) -> list[Shelved]:
    kept: dict[str, Shelved] = {}
    for index, written in enumerate(listed):
        with reading("powers", index, "power"):
            power = game.types.sheet.checker().power(Power.model_validate(written.power))
        if fold(power.name) in kept:
            raise Fault(("powers", index, "power", "name"), f"{quoted(power.name)} is there twice")
        kept[fold(power.name)] = Shelved(power, written.shared)
    return list(kept.values())


def read_bestiary(game: AnyGame, listed: Sequence[Document]) -> list[Sheet]:
    sheets = []
    for index, written in enumerate(listed):
        with reading("bestiary", index):
            sheets.append(game.types.sheet.model_validate(written))
    refuse_repeats(("bestiary",), "name", (sheet.name for sheet in sheets))
    return sheets
