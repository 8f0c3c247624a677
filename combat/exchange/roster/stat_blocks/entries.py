"""The entries of a list such as Gifts or Weapons, as the cells of a spreadsheet would hold them."""

import json
import re
from contextlib import suppress
from typing import Any, get_origin

from pydantic import BaseModel

from combat.exchange.roster.cells import detailed, item_model, read_cell
from combat.exchange.roster.columns import Column
from combat.exchange.roster.stat_blocks.labels import Labels
from combat.exchange.roster.stat_blocks.lines import masked, parted
from combat.exchange.roster.stat_blocks.sections import Run
from combat.rules.engine.fields import fold

_COMMA = r",(?! ?(?:but|so|which|who|though|because|even|unless|except|especially)\b)"
_AFTER_THE_NAME = re.compile(r"([^()]*?\S)(?::| [-–—] | (?=\+))([^()]+)")
_DAMAGE = re.compile(r"(?:damage |ODF )?([-+−][0-9]{1,2})(?: damage| ODF)?", re.IGNORECASE)


def entries_in(labels: Labels, column: Column, run: Run) -> list[str]:
    """Commas part them only where nothing stronger does."""
    if get_origin(labels.kind(column)) is dict or run.is_bullet:
        return [run.text]
    outside = masked(run.text)
    marks = ";" if ";" in outside or ":" in outside else _COMMA
    entries: list[str] = []
    for part in parted(run.text.removesuffix("."), marks):
        joined = f"{entries[-1]}, {part}" if entries else ""
        is_bare = fold(part[:40].removeprefix("and ").partition(" ")[0]) in _types(labels)
        if is_bare and labels.sheet.reactions_in(joined) and not labels.sheet.reactions_in(part):
            entries[-1] = joined  # "Immune to Fire, Acid and Water"
        else:
            entries.append(part.removeprefix("and "))
    return entries


def _types(labels: Labels) -> set[str]:
    return set(map(fold, labels.sheet.vocabulary.damage_types))


def read_entry(labels: Labels, column: Column, entry: str, traits: set[str]) -> Any:
    """One row for the sheet's own validation, given its folded traits. Raises ValueError."""
    kind = labels.kind(column)
    model = item_model(kind)
    if model is None:
        return entry
    name, details = _name_and_details(entry)
    if "trait" in model.model_fields:  # what is in brackets may be only more words
        trait = details.removeprefix("trait:").strip()
        is_trait = fold(trait[:80]) in traits or details.startswith("trait:")
        return {"name": name, "trait": trait} if is_trait else {"name": entry}
    if "level" in model.model_fields:
        with suppress(ValueError):
            if not (spell := labels.traits.read(entry)).rest:
                return {"name": spell.column.trait, "level": spell.level}
    if not details and (after := _AFTER_THE_NAME.fullmatch(entry[:400])):
        name, details = after.groups()
    if details:
        return detailed(model, name, (_detail(labels, model, d) for d in parted(details, "[,;]")))
    if "(" in entry:
        raise ValueError("put its details last, in one pair of brackets.")
    return read_cell(kind, f"{entry};")[0]


def _name_and_details(entry: str) -> tuple[str, str]:
    start = len(masked(entry).rstrip("_")) if entry.endswith(")") else 0
    return (entry[:start].strip(), entry[start + 1 : -1]) if start else (entry, "")


def _detail(labels: Labels, model: type[BaseModel], detail: str) -> tuple[str, str]:
    """Its label and its value. One with no label may show what it is, as "Ripping" and "+2" do."""
    label, value = (part.strip() for part in detail.partition(":")[::2])
    if value:
        return label, json.loads(value) if re.fullmatch(r'"(?:[^"\\]|\\["\\n])*"', value) else value
    if "type" in model.model_fields and labels.sheet.reactions_in(f"immune to {detail}"):
        return "type", detail.split(maxsplit=1)[0]
    if "damage" in model.model_fields and (amount := _DAMAGE.fullmatch(detail)):
        return "damage", amount[1].replace("−", "-")
    return "", detail
