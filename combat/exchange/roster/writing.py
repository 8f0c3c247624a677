"""Sheets as CSV that a spreadsheet opens safely, and that reads back as the same sheets."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from combat.exchange.roster import formulas
from combat.exchange.roster.cells import read_cell, spellings
from combat.exchange.roster.columns import Column, column_for, heading_of, is_aside
from combat.exchange.roster.looks import LOOK_COLUMNS
from combat.exchange.roster.power_columns import (
    HEX_EFFECTS,
    POWER_HEADINGS,
    POWERS,
    dumped_without_hex_effects,
    power_cells,
)
from combat.exchange.roster.weapons import DETAIL_HEADINGS
from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet, unnumbered

_FIRST = ("name", "side")
_LAST = ("notes", "private_notes")
MOST_SKILL_COLUMNS = 200


def template(game: AnyGame) -> bytes:
    """Every heading, with one of the game's own heroes and one of its foes as examples."""
    examples = {sheet.side: sheet for sheet in reversed(game.ready_made)}
    return as_csv(game, [examples[side] for side in ("heroes", "foes") if side in examples])


def as_csv(game: AnyGame, sheets: Sequence[Sheet]) -> bytes:
    kind = game.types.sheet
    skills = _skill_columns(game, sheets)
    has_others = any(skill not in skills for sheet in sheets for skill in sheet.skills)
    powers = [power_cells(sheet) for sheet in sheets]
    columns = [
        *map(Column, _FIRST),
        *(Column("attributes", name) for name in kind.ruleset.attributes),
        *(Column("skills", name) for name in skills),
        *[Column("skills")] * has_others,
        *(Column(field) for field in kind.model_fields if field not in Sheet.model_fields),
        *(column for column in (POWERS, HEX_EFFECTS) if any(column in one for one in powers)),
        *map(Column, _look_columns(sheets)),
        *map(Column, _LAST),
    ]
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(formulas.defused(heading_of(game, column)) for column in columns)
    for sheet, cells in zip(sheets, powers, strict=True):
        dumped = dumped_without_hex_effects(sheet)
        rows.writerow(
            formulas.defused(cells.get(column, ""))
            if column in {POWERS, HEX_EFFECTS}
            else _cell(sheet, dumped, column, skills)
            for column in columns
        )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _look_columns(sheets: Sequence[Sheet]) -> tuple[str, ...]:
    """Faces' codes are left out while the names alone would bring them back."""
    is_usual = all(one.face == one.faces.face_for(unnumbered(one.name)) for one in sheets)
    return ("size",) if is_usual else LOOK_COLUMNS


def _skill_columns(game: AnyGame, sheets: Sequence[Sheet]) -> list[str]:
    """A skill whose heading would be misread, such as "Armor", goes in the column Skills."""
    names: dict[str, str] = {}
    for sheet in sheets:
        for skill in sheet.skills:
            is_taken = is_aside(skill) or fold(skill) in (
                *LOOK_COLUMNS,
                *POWER_HEADINGS,
                *DETAIL_HEADINGS,
            )
            if column_for(game, skill) == Column("skills", skill) and not is_taken:
                names.setdefault(fold(skill), skill)
    return list(names.values())[:MOST_SKILL_COLUMNS]


def _cell(sheet: Sheet, dumped: dict[str, Any], column: Column, skills: Sequence[str]) -> str:
    value = dumped[column.field]
    if column.trait:
        return str(value.get(column.trait, ""))
    if column.field == "skills":
        value = {skill: level for skill, level in value.items() if skill not in skills}
    kind = type(sheet).model_fields[column.field].annotation
    *plain, sure = spellings(kind, value)
    if not plain:
        return sure if isinstance(value, int | float) else formulas.defused(sure)
    if not value:
        return ""
    for text in plain:
        with suppress(ValueError):
            again = type(sheet).model_validate(dumped | {column.field: read_cell(kind, text)})
            if again.model_dump(mode="json")[column.field] == value:
                return formulas.defused(text)
    return formulas.defused(sure)


def extras(sheet: Sheet) -> dict[str, str]:
    """In words, each field that was filled in, other than the name, the side and the traits."""
    kind, dumped = type(sheet), dumped_without_hex_effects(sheet)
    return {
        Column(field).title: spellings(about.annotation, dumped[field])[0]
        for field, about in kind.model_fields.items()
        if field in sheet.model_fields_set - {*_FIRST, "attributes", "skills", "powers"}
        and dumped[field]
    } | {column.title: cell for column, cell in power_cells(sheet).items()}
