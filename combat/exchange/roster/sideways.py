"""A sheet with its headings down the side, and a column for each character."""

import re
from collections.abc import Sequence
from dataclasses import replace

from combat.exchange.roster.columns import NAME, attribute_meant, known_column
from combat.exchange.roster.grid import Grid, Row
from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame

# What people put in the corner, over the traits, in place of "Name".
_CORNER = re.compile(r"((trait|attribute|stat|skill)s?:?)?", re.IGNORECASE)
_RULING = re.compile(r":?-{3,}:?")
_ROWS_READ = 60


def _headings_among(game: AnyGame, cells: Sequence[str]) -> tuple[int, int]:
    """How many name a part of the sheet, and how many a skill that the game offers."""
    offered = set(map(fold, game.ruleset.skills))
    parts = skills = 0
    for cell in filter(None, cells[:_ROWS_READ]):
        known = known_column(game, cell) or attribute_meant(game, cell)
        parts += known not in (None, NAME)
        skills += not known and fold(cell[:80]) in offered
    return parts, skills


def is_sideways(game: AnyGame, grid: Grid, names: Row, at: int) -> bool:
    """Whether the headings are under that cell, and not beside it. One "Faith" may be a name."""
    beside = names.cells[at + 1 :]
    under = ["".join(row.cells[at : at + 1]) for row in grid.rows if row.number > names.number]
    parts_beside, skills_beside = _headings_among(game, beside)
    if parts_beside or not beside or any(names.cells[:at]):
        return False
    parts, skills = _headings_among(game, under)
    return (parts > 0 or skills > 1) and parts + skills > skills_beside


def corner(row: Row) -> int | None:
    """Where "Name" would be, in a row of names that does not say so."""
    first = next(index for index, cell in enumerate(row.cells) if cell)
    if _CORNER.fullmatch(row.cells[first]):
        return first
    return first - 1 if first else None


def turned(game: AnyGame, grid: Grid, names: Row, at: int) -> Grid:
    """Its columns as rows. Of the rows above the names, only parts of the sheet are kept."""
    kept = [
        row._replace(cells=("",) * at + ("Name", *row.cells[at + 1 :])) if row is names else row
        for row in grid.rows
        if len(row.cells) > at + 1 and not _RULING.fullmatch(row.cells[at])
        if row.number >= names.number or known_column(game, row.cells[at])
    ]
    kept.sort(key=lambda row: row.number != names.number)
    rows = []
    for index in range(at, max(len(row.cells) for row in kept)):
        cells = ["".join(row.cells[index : index + 1]) for row in kept]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(index + 1, tuple(cells)))
    return replace(grid, rows=tuple(rows), turned_from=tuple(row.number for row in kept))
