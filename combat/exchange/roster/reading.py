"""From a spreadsheet to sheets, with whatever the reader should know before adding them."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from combat.exchange.roster import formulas
from combat.exchange.roster.cells import read_cell, read_level
from combat.exchange.roster.columns import (
    NAME,
    Column,
    column_for,
    is_aside,
    known_column,
    known_columns,
)
from combat.exchange.roster.grid import Grid, Row, column_letter, readings
from combat.rules.core.cast import MOST_COMBATANTS
from combat.rules.core.fields import fold, read
from combat.rules.core.game import AnyGame
from combat.rules.core.sheet import Sheet
from combat.rules.refusal import Malformed
from combat.rules.words import listed, quoted

MOST_COLUMNS = 500
_ROWS_ABOVE_HEADINGS = 30
_NOTHING = re.compile(r"[-–—]+|:?-{3,}:?|n/?a|null|none", re.IGNORECASE)
_RULING = re.compile(r"[-:=]*|```\w*")  # what is left of a table in Markdown
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum|average", re.IGNORECASE)
_FOES = ("foes", "foe", "enemy", "enemies", "villain", "villains")


@dataclass(frozen=True)
class Roster:
    sheets: tuple[Sheet, ...]
    skills: tuple[str, ...]  # the columns that were taken as skills
    remarks: tuple[str, ...]


def read_roster(game: AnyGame, raw: bytes) -> Roster:
    """Every row, or a refusal that names the first row and column at fault."""
    grid, headings = _find_headings(game, readings(raw))
    if grid.fault:
        raise Malformed(grid.fault)
    below = [row for row in grid.rows if row.number > headings.number]
    remarks = [grid.remark, grid.tab and f"The tab {quoted(grid.tab)} was read."]
    rows, asides = _sort_rows(headings, below)
    remarks += [f"Row {row.number} was left out: {quoted(row.cells[0])}." for row in asides]
    remarks += [f"The column {quoted(h)} was left out." for h in headings.cells if is_aside(h)]
    if not rows:
        raise Malformed(f"There is nobody under the headings in row {headings.number}.")
    if len(rows) > MOST_COMBATANTS:
        raise Malformed(f"That is {len(rows)} rows, and a table holds {MOST_COMBATANTS}.")
    columns = _columns(game, headings, rows)
    sheets = tuple(_sheet(game, columns, row) for row in rows)
    _refuse_repeated_ids(rows, sheets)
    skills = tuple(c.trait for c in columns.values() if c.field == "skills" and c.trait)
    remarks += _doubts(game, skills, sheets)
    return Roster(sheets, skills, tuple(filter(None, remarks)))


def _find_headings(game: AnyGame, grids: Sequence[Grid]) -> tuple[Grid, Row]:
    """The row with “Name” and the most other known headings, so that titles above it are passed."""
    found = []
    for grid in grids:
        for row in grid.rows[:_ROWS_ABOVE_HEADINGS]:
            known = {known_column(game, cell) for cell in row.cells[:MOST_COLUMNS] if cell}
            if NAME in known:
                found.append((len(known), grid, row))
    if found:
        return max(found, key=lambda one: one[0])[1:]
    if fault := next((grid.fault for grid in grids if grid.fault), ""):
        raise Malformed(fault)
    if not any(grid.rows for grid in grids):
        raise Malformed("That is empty. Choose a file, or paste some cells.")
    raise Malformed("No column is headed “Name”. Put a row of headings first, as in the template.")


def _sort_rows(headings: Row, below: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The characters, and the asides: comments, a last row of totals, and a footnote set apart."""
    rows = [
        row
        for row in below
        if row.cells != headings.cells and not all(map(_RULING.fullmatch, row.cells))
    ]
    lone = [row for row in rows if len(row.cells) == 1 < len(headings.cells)]
    full = [row.number for row in rows if len(row.cells) > 1]
    end = max(full, default=0)
    has_footnote = bool(full) and all(row.number != end + 1 for row in rows)
    asides = [row for row in lone if row.cells[0][0] == "#" or (has_footnote and row.number > end)]
    rows = [row for row in rows if row not in asides]
    if len(rows) > 1 and _TOTAL.fullmatch(rows[-1].cells[0]):
        asides.append(rows.pop())
    return rows, asides


def _columns(game: AnyGame, headings: Row, rows: Sequence[Row]) -> dict[int, Column]:
    if max(len(row.cells) for row in (headings, *rows)) > MOST_COLUMNS:
        raise Malformed(f"The sheet is too wide: the most is {MOST_COLUMNS} columns.")
    columns: dict[int, Column] = {}
    taken: dict[tuple[str, str], str] = {}
    for index, heading in enumerate(headings.cells):
        if heading and not is_aside(heading) and not _is_row_count(index, heading, rows):
            column, letter = column_for(game, formulas.restored(heading)), column_letter(index)
            if (first := taken.setdefault((column.field, fold(column.trait)), letter)) != letter:
                both = f"columns {first} and {letter} are both {quoted(column.title)}"
                raise Malformed(f"Row {headings.number}: {both}. Remove or rename one.")
            columns[index] = column
    for row in rows:
        for index, cell in enumerate(row.cells):
            heading = "".join(headings.cells[index : index + 1])
            if cell and not heading and not _is_row_count(index, heading, rows):
                raise Malformed(
                    f"Row {row.number}, column {column_letter(index)}: {quoted(cell)} has no "
                    "heading. Give the column one, or put quotation marks round a cell with a "
                    "comma in it."
                )
    return columns


def _is_row_count(index: int, heading: str, rows: Sequence[Row]) -> bool:
    """A first column that only numbers the rows, which would otherwise pass for levels."""
    is_unnamed = fold(heading[:20]) in {"", "#", "no.", "no", "row", "index", "unnamed:0"}
    return index == 0 and is_unnamed and all(row.cells[0].isdecimal() for row in rows)


def _sheet(game: AnyGame, columns: Mapping[int, Column], row: Row) -> Sheet:
    written: dict[str, Any] = {}
    # Single traits last, so that they join those of a column that lists several.
    for index, column in sorted(columns.items(), key=lambda pair: bool(pair[1].trait)):
        cell = unicodedata.normalize("NFC", "".join(row.cells[index : index + 1]))
        try:
            _enter(game, written, column, formulas.restored(cell))
        except ValueError as error:
            is_guess = column.field == "skills" and column.trait not in ("", *game.skill_names)
            why = " A column that is not a field of the sheet is taken as a skill." * is_guess
            place = (
                f"Row {row.number}, column {column_letter(index)} ({quoted(column.title)[1:-1]})"
            )
            raise Malformed(f"{place}: {error}{why}") from None
    try:
        return read(game.sheet_type, written)
    except Malformed as refusal:
        raise Malformed(f"Row {row.number}: {refusal.reason}") from None


def _enter(game: AnyGame, written: dict[str, Any], column: Column, cell: str) -> None:
    kind = game.sheet_type.model_fields[column.field].annotation
    if not cell or (kind is not str and _NOTHING.fullmatch(cell)):
        return
    if column.trait:
        traits = written.setdefault(column.field, {})
        if not isinstance(traits, dict) or column.trait in traits:
            raise ValueError(f"it clashes with the column {Column(column.field).title}.")
        traits[column.trait] = game.ladder.word(read_level(game.ladder, cell))
    elif column.field == "side":
        written["side"] = _side(game, cell)
    else:
        written[column.field] = read_cell(kind, cell)


def _side(game: AnyGame, cell: str) -> str:
    if cell.casefold() in ("heroes", "hero", game.heroes_title.casefold()):
        return "heroes"
    if cell.casefold() in _FOES:
        return "foes"
    raise ValueError(f"{quoted(cell)} is not a side. Use heroes or foes.")


def _refuse_repeated_ids(rows: Sequence[Row], sheets: Sequence[Sheet]) -> None:
    first: dict[str, int] = {}
    for row, sheet in zip(rows, sheets, strict=True):
        if sheet.id and first.setdefault(sheet.id, row.number) != row.number:
            also = f"is also in row {first[sheet.id]}"
            raise Malformed(f"Row {row.number}: the id {quoted(sheet.id)} {also}.")


def _doubts(game: AnyGame, skills: Sequence[str], sheets: Sequence[Sheet]) -> Iterator[str]:
    titles = [column.title for column in known_columns(game).values()]
    for skill in skills:
        near = difflib.get_close_matches(skill.capitalize(), titles, 1, 0.8)
        if near and skill not in game.skill_names:
            yield f"{quoted(skill)} was taken as a skill. If it means {near[0]}, spell it so."
    if twice := [quoted(name) for name, n in Counter(s.name for s in sheets).items() if n > 1]:
        yield f"There is more than one {listed(twice)}."
    if not any("side" in sheet.model_fields_set for sheet in sheets):
        yield "No side is given, so all are heroes. For foes, add a column “Side”."
