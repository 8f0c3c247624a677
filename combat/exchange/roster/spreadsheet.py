"""From a spreadsheet to sheets, with whatever the reader should know before adding them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from combat.exchange.roster import formulas, sideways
from combat.exchange.roster.cells import read_cell
from combat.exchange.roster.columns import (
    NAME,
    Column,
    attribute_meant,
    column_for,
    is_aside,
    known_column,
)
from combat.exchange.roster.filling import (
    FOES,
    HEROES,
    NOTHING,
    Roster,
    add_reactions,
    doubts,
    side_named,
)
from combat.exchange.roster.grid import Grid, Row
from combat.exchange.roster.looks import LOOK_COLUMNS, look_in
from combat.exchange.roster.numbers import read_level, without_cost
from combat.exchange.roster.power_cells import Library
from combat.exchange.roster.power_columns import POWER_HEADINGS, enter_powers, holds_powers
from combat.exchange.roster.weapons import DETAIL_HEADINGS, enter_detail
from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.engine.fields import fold, read
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.fudge.ladder import FAIR
from combat.rules.refusal import Malformed
from combat.rules.words import listed, quoted

MOST_COLUMNS = 500
_ROWS_ABOVE_HEADINGS = 30
_MAYBE_SKILLS = (*LOOK_COLUMNS, *POWER_HEADINGS)
_RULING = re.compile(r"[-:=]*|```\w*")  # what is left of a table in Markdown
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum|average", re.IGNORECASE)


def read_spreadsheet(game: AnyGame, grid: Grid, headings: Row, library: Library) -> Roster:
    """Every row, or a refusal that names the first row and column at fault."""
    if grid.fault:
        raise Malformed(grid.fault)
    below = [row for row in grid.rows if row.number > headings.number]
    remarks = [grid.remark, grid.tab and f"The tab {quoted(grid.tab)} was read."]
    if grid.turned_from:
        remarks.append("The sheet is sideways, so each column was read as a character.")
    rows, asides = _sort_rows(game, headings, below)
    remarks += [f"{grid.place(row.number)} was left out: {quoted(row.cells[0])}." for row in asides]
    remarks += [f"The column {quoted(h)} was left out." for h in headings.cells if is_aside(h)]
    if not rows:
        raise Malformed(f"There is nobody under the headings in {grid.row_name(headings.number)}.")
    if len(rows) > MOST_COMBATANTS:
        lines = "columns" if grid.turned_from else "rows"
        raise Malformed(f"That is {len(rows)} {lines}, and a table holds {MOST_COMBATANTS}.")
    columns = _columns(game, grid, headings, rows)
    read_rows = [_sheet(game, grid, columns, row, library) for row in rows]
    sheets = tuple(sheet for sheet, _ in read_rows)
    remarks += [remark for _, about in read_rows for remark in about]
    _refuse_repeated_ids(grid, rows, sheets)
    remarks += _short_forms(game, headings, columns)
    skills = tuple(
        skill
        for field, skill in columns.values()
        if field == "skills" and skill
        if fold(skill) not in _MAYBE_SKILLS or any(skill in sheet.skills for sheet in sheets)
    )
    remarks += doubts(game, skills, sheets)
    if not any("side" in sheet.model_fields_set for sheet in sheets):
        remarks.append("No side is given, so all are heroes. For foes, add a column “Side”.")
    return Roster(sheets, skills, tuple(filter(None, remarks)))


def find_headings(game: AnyGame, grids: Sequence[Grid]) -> tuple[Grid, Row]:
    """The row with “Name” and the most other known headings, so that titles above it are passed."""
    found = []
    for grid in grids:
        for row in grid.rows[:_ROWS_ABOVE_HEADINGS]:
            known = {known_column(game, cell) for cell in row.cells[:MOST_COLUMNS] if cell}
            if NAME in known:
                found.append((len(known), grid, row))
    if found:
        _, grid, row = max(found, key=lambda one: one[0])
        at = next(i for i, cell in enumerate(row.cells) if known_column(game, cell) == NAME)
        return _upright(game, grid, row, at) or (grid, row)
    for grid in grids:
        for row in grid.rows[:_ROWS_ABOVE_HEADINGS]:
            corner = sideways.corner(row)
            if corner is not None and (upright := _upright(game, grid, row, corner)):
                return upright
    if fault := next((grid.fault for grid in grids if grid.fault), ""):
        raise Malformed(fault)
    if not any(grid.rows for grid in grids):
        raise Malformed("That is empty. Choose a file, or paste something.")
    raise Malformed(
        "No column is headed “Name”, and no line gives a trait, such as "
        f"“{game.ruleset.attributes[0]}: {game.ruleset.ladder.word(FAIR)}”. Begin a spreadsheet "
        "with its headings, and a character with its name."
    )


def _upright(game: AnyGame, grid: Grid, names: Row, at: int) -> tuple[Grid, Row] | None:
    """A sideways sheet turned the usual way, and its headings. None for any other."""
    if not sideways.is_sideways(game, grid, names, at):
        return None
    if len(grid.rows) > MOST_COLUMNS or max(len(row.cells) for row in grid.rows) > MOST_COLUMNS:
        raise Malformed(f"A sideways sheet can have at most {MOST_COLUMNS} rows and columns.")
    grid = sideways.turned(game, grid, names, at)
    return grid, grid.rows[0]


def _is_total(game: AnyGame, row: Row) -> bool:
    """With a side or a level in words, it is a character who has that name."""
    words = {
        word.casefold()
        for word in (*game.ruleset.ladder.words, *HEROES, *FOES, game.wording.heroes)
    }
    is_character = any(cell.casefold() in words for cell in row.cells[1:])
    return bool(_TOTAL.fullmatch(row.cells[0])) and not is_character


def _sort_rows(game: AnyGame, headings: Row, below: Sequence[Row]) -> tuple[list[Row], list[Row]]:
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
    if len(rows) > 1 and _is_total(game, rows[-1]):
        asides.append(rows.pop())
    return rows, asides


def _columns(game: AnyGame, grid: Grid, headings: Row, rows: Sequence[Row]) -> dict[int, Column]:
    if max(len(row.cells) for row in (headings, *rows)) > MOST_COLUMNS:
        raise Malformed(f"The sheet is too wide: the most is {MOST_COLUMNS} columns.")
    columns: dict[int, Column] = {}
    taken: dict[tuple[str, str], int] = {}
    in_full = {known_column(game, heading) for heading in headings.cells}
    for index, heading in enumerate(headings.cells):
        if heading and not is_aside(heading) and not _is_row_count(index, heading, rows):
            column = column_for(game, formulas.restored(heading))
            # Beside a column "Strength", "STR" must be something else.
            if (attribute := attribute_meant(game, heading)) and attribute not in in_full:
                column = attribute
            column = _as_weapon_detail(game, column, in_full) or column
            if (first := taken.setdefault((column.field, fold(column.trait)), index)) != index:
                both = f"{grid.column_name(first)} and {grid.column_name(index)}"
                raise Malformed(
                    f"{grid.place(headings.number)}: {both} are both {quoted(column.title)}. "
                    "Remove or rename one."
                )
            columns[index] = column
    for row in rows:
        for index, cell in enumerate(row.cells):
            heading = "".join(headings.cells[index : index + 1])
            if cell and not heading and not _is_row_count(index, heading, rows):
                raise Malformed(
                    f"{grid.place(row.number, index)}: {quoted(cell)} has no heading. Give it one, "
                    "or put quotation marks round a cell with a comma in it."
                )
    return columns


def _as_weapon_detail(game: AnyGame, column: Column, known: set[Column | None]) -> Column | None:
    """Damage or Range, beside a column of weapons whose damage is a number."""
    words, detail = game.types.sheet.vocabulary, DETAIL_HEADINGS.get(fold(column.trait))
    is_unknown = column.field == "skills" and column.trait not in game.ruleset.skills
    has_weapons = words.counts_damage and Column(words.attacks) in known
    return Column(words.attacks, detail.title()) if detail and is_unknown and has_weapons else None


def _as_skill(game: AnyGame, column: Column, cell: str) -> Column | None:
    """Where Shield is also one of the campaign's skills, a word of the ladder under it is that."""
    if column.trait or cell.casefold() not in map(str.casefold, game.ruleset.ladder.words):
        return None
    same = (skill for skill in game.ruleset.skills if known_column(game, skill) == column)
    is_number = game.types.sheet.model_fields[column.field].annotation is int
    return Column("skills", skill) if is_number and (skill := next(same, "")) else None


def _short_forms(game: AnyGame, headings: Row, columns: Mapping[int, Column]) -> list[str]:
    read_as = [
        f"{quoted(headings.cells[index])} as {column.trait}"
        for index, column in columns.items()
        if column.field == "attributes" and not known_column(game, headings.cells[index])
    ]
    return [f"Short headings were read: {listed(read_as)}."] if read_as else []


def _is_row_count(index: int, heading: str, rows: Sequence[Row]) -> bool:
    """A first column that only numbers the rows, which would otherwise pass for levels."""
    is_unnamed = fold(heading[:20]) in {"", "#", "no.", "no", "row", "index", "unnamed:0"}
    return index == 0 and is_unnamed and all(row.cells[0].isdecimal() for row in rows)


def _sheet(
    game: AnyGame, grid: Grid, columns: Mapping[int, Column], row: Row, library: Library
) -> tuple[Sheet, list[str]]:
    """With what is to be said of it."""
    written: dict[str, Any] = {}
    cells = {at: unicodedata.normalize("NFC", "".join(row.cells[at : at + 1])) for at in columns}
    meant = {at: _as_skill(game, column, cells[at]) or column for at, column in columns.items()}
    # Single traits last, so that they join those of a column that lists several.
    for index, column in sorted(meant.items(), key=lambda pair: bool(pair[1].trait)):
        cell = cells[index]
        try:
            _enter(game, written, column, formulas.restored(cell), library)
        except ValueError as error:
            is_guess = column.field == "skills" and column.trait not in ("", *game.ruleset.skills)
            is_guess = is_guess and fold(column.trait) not in _MAYBE_SKILLS
            why = " A column that is not a field of the sheet is taken as a skill." * is_guess
            place = f"{grid.place(row.number, index)} ({quoted(column.title)[1:-1]})"
            raise Malformed(f"{place}: {error}{why}") from None
    remarks = add_reactions(game, written)
    try:
        return read(game.types.sheet, written), remarks
    except Malformed as refusal:
        raise Malformed(f"{grid.place(row.number)}: {refusal.reason}") from None


def _enter(
    game: AnyGame, written: dict[str, Any], column: Column, cell: str, library: Library
) -> None:
    kind = game.types.sheet.model_fields[column.field].annotation
    if not cell or (kind is not str and NOTHING.fullmatch(cell)):
        return
    if looks := look_in(game, column, cell):
        written |= looks
    elif holds_powers(game, column, cell):
        enter_powers(game, written, column, cell, library)
    elif column.trait and column.field == game.types.sheet.vocabulary.attacks:
        enter_detail(written.get(column.field), column.trait.lower(), cell)
    elif column.trait:
        traits = written.setdefault(column.field, {})
        if not isinstance(traits, dict) or column.trait in traits:
            raise ValueError(f"it clashes with the column {Column(column.field).title}.")
        traits[column.trait] = game.ruleset.ladder.word(read_level(game.ruleset.ladder, cell))
    elif column.field == "side":
        written["side"] = side_named(game, cell)
    else:
        written[column.field] = value = read_cell(kind, cell)
        if column.field in ("attributes", "skills") and isinstance(value, dict):
            value |= {
                k: without_cost(game.ruleset.ladder, v) for k, v in value.items() if type(v) is str
            }


def _refuse_repeated_ids(grid: Grid, rows: Sequence[Row], sheets: Sequence[Sheet]) -> None:
    first: dict[str, int] = {}
    for row, sheet in zip(rows, sheets, strict=True):
        if sheet.id and first.setdefault(sheet.id, row.number) != row.number:
            also = f"is also in {grid.row_name(first[sheet.id])}"
            raise Malformed(f"{grid.place(row.number)}: the id {quoted(sheet.id)} {also}.")
