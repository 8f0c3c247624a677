"""One field of a sheet in one cell, going by the field's type, so that any game's sheet fits.

A list is `Revolver; Knife (state: drawn)`, and named values are `Fire: vulnerable; Acid: immune`.
What cannot be put so is JSON.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from combat.exchange.roster.numbers import read_number
from combat.exchange.roster.weapons import counts_damage, labelled, name_and_damage
from combat.rules.engine.fields import fold
from combat.rules.words import quoted

LONGEST_CELL = 30_000
_ITEM = re.compile(r"([^()]*)\(([^()]*)\)")


def read_cell(kind: Any, text: str) -> Any:
    """What the sheet's own validation takes for a field of this type. Raises ValueError."""
    if len(text) > LONGEST_CELL:
        raise ValueError(f"it is too long: the most is {LONGEST_CELL:,} characters.")
    shape = get_origin(kind)
    if kind in (int, float):
        return read_number(text)
    if shape is Literal:
        return text.lower()
    if shape not in (tuple, dict):
        return text
    if text[0] in "[{":
        with suppress(ValueError):
            return from_json(text, allow_inf_nan=False)
    if shape is dict:
        return _named_values(_entries(text, commas=text.count(":") > 1))
    if model := item_model(kind):
        return [_item(model, entry) for entry in _entries(text, commas=True)]
    # Whether a comma parts plain words is for the sheet to say.
    return _entries(text, commas=False) if ";" in text else text


def _entries(text: str, *, commas: bool) -> list[str]:
    """Commas part the entries only where nothing stronger does, and never inside brackets."""
    marks = "," if commas and not re.search(r"[;\n]", text) else ";\n"
    entries = re.findall(rf"(?:\([^()]*\)|[^{marks}])+", text)
    return [entry.strip() for entry in entries if entry.strip()]


def _named_values(entries: list[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for entry in entries:
        name, colon, value = map(str.strip, entry.partition(":"))
        if not colon:
            raise ValueError(f"write {quoted(entry)} as a name, a colon and a value.")
        if name in values:
            raise ValueError(f"{quoted(name)} is listed twice.")
        values[name] = value
    return values


def item_model(kind: Any) -> type[BaseModel] | None:
    item = get_args(kind)[0]
    return item if isinstance(item, type) and issubclass(item, BaseModel) else None


def _item(model: type[BaseModel], entry: str) -> Any:
    match = _ITEM.fullmatch(entry)
    if match is None:
        if counts_damage(model) and (weapon := name_and_damage(entry)):
            return weapon
        return entry if _takes_plain_names(model) else {"name": entry}
    details = [detail.rpartition(":")[::2] for detail in _entries(match[2], commas=True)]
    return detailed(model, match[1], details)


def detailed(
    model: type[BaseModel], name: str, details: Iterable[tuple[str, ...]]
) -> dict[str, str]:
    """Each detail is a label and a value. Those with no label are the model's fields in order."""
    fields = [field for field in model.model_fields if field != "name"]
    item = {"name": name.strip()}
    for index, (label, value) in enumerate(labelled(details) if counts_damage(model) else details):
        named = [f for f in fields if fold(f) == fold(label[:60])] if label else fields[index:]
        if not named:
            detail = quoted(f"{label}:{value}".lstrip(":"))
            raise ValueError(f"{detail} is not a detail that {quoted(name)} can have.")
        item[named[0]] = value.strip()
    if counts_damage(model) and "damage" not in item:
        item |= name_and_damage(item["name"]) or {}
    return item


def _takes_plain_names(model: type[BaseModel]) -> bool:
    try:
        model.model_validate("?")
    except ValidationError as invalid:
        return invalid.errors()[0]["type"] != "model_type"
    return True


def spellings(kind: Any, value: Any) -> list[str]:
    """Ways to write a field as it is dumped, the most readable first. The last always holds."""
    if isinstance(value, dict):
        entries = [f"{k}: {', '.join(v) if isinstance(v, list) else v}" for k, v in value.items()]
    elif isinstance(value, list):
        model = item_model(kind)
        entries = [_spelt_item(model, item) if model else item for item in value]
    else:
        return [f"{value:.15g}" if isinstance(value, float) else str(value)]
    plain = "; ".join(entries)
    return [plain, f"{plain};", json.dumps(value, ensure_ascii=False)]


def _spelt_item(model: type[BaseModel], item: dict[str, Any]) -> str:
    details = needed_details(model, item)
    inside = ", ".join(
        f"{key.replace('_', ' ')}: {spellings(None, value)[0] if type(value) is float else value}"
        for key, value in details.items()
    )
    return f"{item['name']} ({inside})" if inside else str(item["name"])


def needed_details(model: type[BaseModel], item: dict[str, Any]) -> dict[str, Any]:
    """Only those that its name does not already give."""
    full = model.model_validate(item)
    details = {key: value for key, value in item.items() if key != "name" and value is not None}
    for key in [*reversed(details)] * 2:  # dropping one detail can make another needless
        fewer = {other: value for other, value in details.items() if other != key}
        with suppress(ValidationError):
            if model.model_validate({"name": item["name"], **fewer}) == full:
                details = fewer
    return details
