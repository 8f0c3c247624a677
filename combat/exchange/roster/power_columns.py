"""The columns Powers and Hex effects. A cell with a level in it is a skill of that name."""

from typing import Any

from combat.exchange.roster.columns import Column
from combat.exchange.roster.numbers import read_level
from combat.exchange.roster.power_cells import (
    Library,
    read_hex_effects,
    read_powers,
    write_hex_effects,
    write_powers,
)
from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.words import quoted

POWERS, HEX_EFFECTS = Column("powers"), Column("hex_effects")
POWER_HEADINGS = {"power": POWERS, "powers": POWERS, "hexeffects": HEX_EFFECTS}  # folded


def holds_powers(game: AnyGame, column: Column, cell: str) -> bool:
    if fold(column.trait) not in POWER_HEADINGS:
        return False
    try:
        read_level(game.ruleset.ladder, cell)
    except ValueError:
        return True
    return False


def enter_powers(
    game: AnyGame, written: dict[str, Any], column: Column, cell: str, library: Library
) -> None:
    """Call it once the hexes have been entered."""
    if POWER_HEADINGS[fold(column.trait)] == POWERS:
        written["powers"] = [*written.get("powers", ()), *read_powers(cell, library)]
        return
    hexes = written.get(game.types.sheet.vocabulary.hexes)
    rows = [row for row in hexes if isinstance(row, dict)] if isinstance(hexes, list) else []
    named = {fold(str(row.get("name"))[:200]): row for row in rows}
    for name, fields in read_hex_effects(cell).items():
        if (row := named.get(fold(name[:200]))) is None:
            raise ValueError(f"{quoted(name)} is not among this character's hexes.")
        row |= fields


def power_cells(sheet: Sheet) -> dict[Column, str]:
    """Those that are not empty."""
    field = sheet.vocabulary.hexes
    hexes = sheet.model_dump(mode="json", include={field}).get(field, ())
    cells = {POWERS: write_powers(sheet.powers), HEX_EFFECTS: write_hex_effects(hexes)}
    return {column: cell for column, cell in cells.items() if cell}


def dumped_without_hex_effects(sheet: Sheet) -> dict[str, Any]:
    dumped = sheet.model_dump(mode="json")
    for row in dumped.get(sheet.vocabulary.hexes, ()):
        row |= {"aim": None, "effects": []}
    return dumped
