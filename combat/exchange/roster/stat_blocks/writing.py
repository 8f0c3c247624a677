"""A sheet as a stat block that a person can read, and that reads back as the same sheet."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel

from combat.exchange.roster.cells import item_model, needed_details, spellings
from combat.exchange.roster.columns import Column
from combat.exchange.roster.power_cells import write_hex_effects, write_powers
from combat.exchange.roster.power_columns import HEX_EFFECTS, dumped_without_hex_effects
from combat.exchange.roster.reading import read_roster
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.refusal import Refusal

_FIRST = ("name", "side", "attributes", "skills", "gifts", "faults")
_LAST = ("powers", "size", "face", "notes", "private_notes")
_NOT_CARRIED = {"id", "portrait"}


def as_text(game: AnyGame, sheet: Sheet) -> str:
    """Each field in the most readable way that holds. The last way, JSON, always does."""
    wanted = sheet.model_dump(mode="json", exclude=_NOT_CARRIED)
    own = [field for field in wanted if field not in (*_FIRST, *_LAST)]
    fields = [field for field in (*_FIRST, *own, *_LAST) if field in wanted]
    dumped = dumped_without_hex_effects(sheet)
    usual = type(sheet)(name=sheet.name).model_dump(mode="json")
    ways = {
        field: [*_ways(sheet, field, dumped[field], usual[field]), *_as_json(field, wanted[field])]
        for field in fields
    }

    while True:
        text = "\n".join(filter(None, (left[0] for left in ways.values()))) + "\n"
        changed = _changed(game, text, wanted)
        if changed == []:
            return text
        # What is misread elsewhere ends up in the notes, so they are the last to be blamed.
        unsure = [field for field in fields if len(ways[field]) > 1]
        suspects = [field for field in changed or ["name"] if field in unsure]
        written = [field for field in unsure if ways[field][0]]
        blamed = [field for field in suspects if field != "notes"] or suspects or written or unsure
        if not blamed:
            return text
        for field in blamed:
            del ways[field][0]


def _changed(game: AnyGame, text: str, wanted: dict[str, Any]) -> list[str] | None:
    """The fields that do not read back the same, or None if it is not read as one sheet."""
    try:
        sheet, *others = read_roster(game, text.encode()).sheets
    except Refusal:
        return None
    again = sheet.model_dump(mode="json")
    if others or again["name"] != wanted["name"]:
        return None
    return [field for field in wanted if again[field] != wanted[field]]


def _as_json(field: str, value: Any) -> list[str]:
    """A number goes in quotation marks, since a bare 1.125 can be read two ways."""
    title, value = Column(field).title, str(value) if isinstance(value, int | float) else value
    return [f"{title}: {json.dumps(value, ensure_ascii=is_ascii)}" for is_ascii in (False, True)]


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def _quoted_if_punctuated(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d_][\w' -]*", name) else _quoted(name)


_SPELLINGS: tuple[Callable[[str], str], ...] = (str, _quoted_if_punctuated, _quoted)


def _bullets(title: str, entries: list[str]) -> str:
    return "\n".join([f"{title}:", *(f"- {entry}" for entry in entries)])


def _ways(sheet: Sheet, field: str, value: Any, usual: Any) -> Iterator[str]:
    """The most readable first. What is as usual need not be written at all."""
    kind, title = type(sheet).model_fields[field].annotation, Column(field).title
    if field == "name":
        yield sheet.name
    elif value == usual and field not in ("side", "attributes"):
        yield ""
    if field in ("attributes", "skills"):
        for spelt in _SPELLINGS:
            yield _bullets(title, [f"{spelt(trait)}: {level}" for trait, level in value.items()])
    elif field == "powers":
        yield _bullets(title, [write_powers([power]) for power in sheet.powers])
    elif isinstance(value, dict):
        unusual = {name: one for name, one in value.items() if usual.get(name) != one}
        yield from (f"{title}: {spellings(kind, named)[0]}" for named in (unusual, value))
    elif isinstance(value, list):
        model = item_model(kind)
        if not model and field not in _FIRST:
            yield f"{title}: {', '.join(value)}"
        for spelt in _SPELLINGS:
            entries = [
                spelt(item["name"]) + _details(model, item) if model else spelt(item)
                for item in value
            ]
            yield _bullets(title, entries) + _hex_effects(sheet, field)
    else:
        if "\n" not in str(value):
            yield f"{title}: {spellings(kind, value)[0]}"
        yield "\n".join([f"{title}:", *(f"> {line}".rstrip() for line in str(value).split("\n"))])


def _details(model: type[BaseModel], item: dict[str, Any]) -> str:
    details = []
    for key, value in needed_details(model, item).items():
        text = "yes" if value is True else str(value).removesuffix(".0" * isinstance(value, float))
        text = json.dumps(text, ensure_ascii=False) if re.search(r'[(),;:"\n]', text) else text
        details.append(f"{key.replace('_', ' ')}: {text}")
    return f" ({', '.join(details)})" if details else ""


def _hex_effects(sheet: Sheet, field: str) -> str:
    hexes = sheet.model_dump(mode="json")[field] if field == sheet.vocabulary.hexes else ()
    effects = [text for one in hexes if (text := write_hex_effects([one]))]
    return f"\n{_bullets(HEX_EFFECTS.title, effects)}" if effects else ""
