"""The columns Size and Face. Either may also be a skill, so a cell with a level in it is one."""

from combat.exchange.roster.columns import Column
from combat.exchange.roster.numbers import read_level
from combat.rules.engine.faces import read_size
from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame

LOOK_COLUMNS = ("size", "face")


def look_in(game: AnyGame, column: Column, cell: str) -> dict[str, str]:
    """The field of the sheet that a cell fills, or nothing if it is not about looks."""
    field = fold(column.trait)
    if field not in LOOK_COLUMNS:
        return {}
    try:
        read_level(game.ruleset.ladder, cell)
    except ValueError:
        return {field: read_size(cell) if field == "size" else game.types.sheet.faces.read(cell)}
    return {}
