"""From a file or a paste to sheets. Its content says whether it is a spreadsheet or stat blocks."""

from collections.abc import Sequence
from dataclasses import replace

from combat.exchange.roster.columns import NAME, known_column
from combat.exchange.roster.filling import Roster
from combat.exchange.roster.grid import Grid, Row, is_workbook, readings, text_of
from combat.exchange.roster.power_cells import Library
from combat.exchange.roster.spreadsheet import find_headings, read_spreadsheet
from combat.exchange.roster.stat_blocks.labels import OVER_LEVELS
from combat.exchange.roster.stat_blocks.reading import (
    has_stat_blocks,
    is_of_a_stat_block,
    read_stat_blocks,
)
from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame
from combat.rules.powers.model import Power
from combat.rules.powers.ready_made import ready_made_powers
from combat.rules.refusal import Malformed

_NAMES_LOOKED_AT = 10


def read_roster(
    game: AnyGame,
    raw: bytes,
    encoding: str = "",
    own_powers: Sequence[Power] = (),
    side: str = "heroes",
) -> Roster:
    """Everyone in it, or a refusal that names the place. `side` is for stat blocks with none."""
    library = {fold(power.name): power for power in (*ready_made_powers(game), *own_powers)}
    grids = readings(raw, encoding)
    text, remark = ("", "") if is_workbook(raw) else text_of(raw, encoding)
    if not has_stat_blocks(game, text):
        return read_spreadsheet(game, *find_headings(game, grids), library)
    if roster := _as_a_spreadsheet(game, grids, library):
        return roster
    roster = read_stat_blocks(game, text, library, side)
    return replace(roster, remarks=(remark, *roster.remarks)) if remark else roster


def _as_a_spreadsheet(game: AnyGame, grids: Sequence[Grid], library: Library) -> Roster | None:
    """Text that could be either is a spreadsheet if it reads as one, or is plainly meant as one."""
    try:
        grid, headings = find_headings(game, grids)
    except Malformed:
        return None
    names = _names(game, grid, headings)
    if grid.turned_from:
        is_misread = any(fold(n[:20]) in OVER_LEVELS or is_of_a_stat_block(game, n) for n in names)
    else:
        cells = (headings.cells[0].rstrip(":"), *names)
        is_misread = any(":" in cell and is_of_a_stat_block(game, cell) for cell in cells)
    if is_misread:
        return None
    try:
        return read_spreadsheet(game, grid, headings, library)
    except Malformed:
        is_meant = len(names) > 1 if grid.turned_from else ":" not in headings.cells[0]
        if is_meant and len(headings.cells) > 1:
            raise
        return None


def _names(game: AnyGame, grid: Grid, headings: Row) -> list[str]:
    at = next(i for i, cell in enumerate(headings.cells) if known_column(game, cell) == NAME)
    below = [row for row in grid.rows if row.number > headings.number][:_NAMES_LOOKED_AT]
    return ["".join(row.cells[at : at + 1]) for row in below]
