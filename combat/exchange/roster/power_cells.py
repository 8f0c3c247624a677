"""Powers in a cell, as a person can read and type them.

    Dynamite (uses: 3); Howl (aim: enemies, condition: Afraid (modifier: -1, resist: Guts (Good)))

Each thing is its main value, and then its details in brackets. A power with no effect and no text
is the library's of that name, with those details changed.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from combat.rules.engine.fields import fold
from combat.rules.powers.model import KINDS, Power
from combat.rules.words import quoted

Document = dict[str, Any]
Library = Mapping[str, Power]  # by folded name

LONGEST_CELL = 130_000  # about the most that the csv module reads
_DEEPEST = 12
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|“[^”]*”|[(),:;\n]|[^(),:;\n"“\s][^(),:;\n]*|\S')
_PLAIN = re.compile(r'[^(),:;"“\s]([^(),:;\x00-\x1f]*[^(),:;\s])?')
_MARKS = ("(", ")", ",", ":", ";", "\n")
# The field that a thing's main value fills, and the one that a detail with no label does.
_MAIN = {
    "aim": "shape",
    "condition": "name",
    "roll": "trait",
    "resist": "trait",
    "shake_off": "trait",
}
_UNLABELLED = {
    "aim": "size",
    "roll": "difficulty",
    "resist": "difficulty",
    "shake_off": "difficulty",
}
_OF_AN_EFFECT = ("type", "resist", "hand")
_COST = "cost"  # a power's own `wind`, since "wind" is an effect
_NO_EFFECTS = ("effects", "none")
_SPELLINGS = {"armor": "armour"}


class _Thing(NamedTuple):
    value: str
    details: "Sequence[tuple[str, _Thing]]" = ()


def read_powers(cell: str, library: Library) -> list[Document]:
    """For the sheet's own validation. Raises ValueError."""
    return [_power(thing, library) for thing in _parse(cell)]


def read_hex_effects(cell: str) -> dict[str, Document]:
    """Each hex's aim and effects, by its name."""
    return {thing.value: _fields(thing) for thing in _parse(cell)}


def _parse(cell: str) -> list[_Thing]:
    if len(cell) > LONGEST_CELL:
        raise ValueError(f"it is too long: the most is {LONGEST_CELL:,} characters.")
    tokens, things = _TOKEN.findall(cell)[::-1], []
    while tokens:
        if tokens[-1] in {";", ",", "\n"}:
            tokens.pop()
        elif (thing := _thing(tokens, 0)).value:
            things.append(thing)
        else:
            raise ValueError("a name is missing, or a bracket is out of place.")
    return things


def _thing(tokens: list[str], depth: int) -> _Thing:
    """Takes it off the end of the tokens, which are in reverse."""
    value = _unquoted(tokens.pop()) if tokens and tokens[-1] not in _MARKS else ""
    if tokens[-1:] != ["("]:
        return _Thing(value)
    if depth >= _DEEPEST:
        raise ValueError("it has too many brackets within brackets.")
    details = []
    tokens.pop()
    while tokens[-1:] != [")"]:
        if not tokens:
            raise ValueError(f"the bracket after {quoted(value)} is never closed.")
        if tokens[-1] in {",", ";", "\n"}:
            tokens.pop()
            continue
        if tokens[-1] == ":":
            raise ValueError(f"{quoted(value)} has a colon too many. Put text in quotation marks.")
        label = ""
        if tokens[-2:-1] == [":"]:
            label = "_".join(tokens.pop().lower().split())
            tokens.pop()
        details.append((_SPELLINGS.get(label, label), _thing(tokens, depth + 1)))
    tokens.pop()
    return _Thing(value, details)


def _unquoted(token: str) -> str:
    if token in {'"', "“"}:
        raise ValueError("a quotation mark is never closed.")
    if token[0] == '"':
        try:
            return str(json.loads(token, strict=False))
        except ValueError:
            raise ValueError(f"{quoted(token)} has a stray backslash. Write it twice.") from None
    return token[1:-1] if token[0] == "“" else token.strip().replace("−", "-", token[0] == "−")


def _power(thing: _Thing, library: Library) -> Document:
    fields = _fields(thing)
    if fields.keys() & {"effects", "text"}:
        return {"name": thing.value} | fields
    if (kept := library.get(fold(thing.value[:200]))) is None:
        how = "Give it an effect or a text in brackets, or check its spelling."
        raise ValueError(f"the library has no power called {quoted(thing.value)}. {how}")
    return kept.model_dump(mode="json") | fields


def _fields(thing: _Thing) -> Document:
    """Of a power or a hex."""
    effects = [_effect(label, one) for label, one in thing.details if label in KINDS]
    rest = [(label, one) for label, one in thing.details if label not in KINDS]
    fields = _document("", _Thing(thing.value, rest))
    if fields.pop(_NO_EFFECTS[0], None) is not None or effects:
        fields["effects"] = effects
    if _COST in fields:
        fields["wind"] = fields.pop(_COST)
    return fields


def _effect(kind: str, thing: _Thing) -> Document:
    if kind not in KINDS:
        raise ValueError(f"{quoted(kind or thing.value)} is not an effect, such as damage.")
    own = [pair for pair in thing.details if kind == "condition" and pair[0] not in _OF_AN_EFFECT]
    around = _document("", _Thing(thing.value, [p for p in thing.details if p not in own]))
    return {kind: _value(kind, _Thing(thing.value, own))} | around


def _document(kind: str, thing: _Thing) -> Document:
    fields: Document = {_MAIN[kind]: _value(_MAIN[kind], _Thing(thing.value))} if kind else {}
    for written, one in thing.details:
        if not (label := written or _UNLABELLED.get(kind, "")):
            how = "Write a detail as a label, a colon and a value."
            raise ValueError(f"{quoted(one.value)} has no label. {how}")
        if label == "on":
            fields.setdefault(label, []).append(_value(label, one))
        elif label in fields:
            raise ValueError(f"{quoted(thing.value)} has {quoted(label)} twice.")
        else:
            fields[label] = _value(label, one)
    return fields


def _value(label: str, thing: _Thing) -> Any:
    if label in _MAIN:
        return _document(label, thing)
    if label == "each_turn" and not thing.value:
        return [_effect(kind, one) for kind, one in thing.details]
    if thing.details:
        raise ValueError(f"{quoted(thing.value)} has no details. Put text in quotation marks.")
    if label == _NO_EFFECTS[0] and thing.value.lower() != _NO_EFFECTS[1]:
        raise ValueError("write each effect by itself, as its kind, a colon and a value.")
    if label in {"when", "takes", "refill", "shape"}:
        return "_".join(thing.value.lower().split())
    return thing.value


def write_powers(powers: Sequence[Power]) -> str:
    """Each in full, so that it does not depend on the library where it is read."""
    return "; ".join(_written(_power_thing(power)) for power in powers)


def write_hex_effects(hexes: Sequence[Document]) -> str:
    """From hexes as they are dumped. Those with no aim or effects are left out."""
    return "; ".join(
        _written(_Thing(one["name"], [*_details({"aim": one["aim"], "effects": one["effects"]})]))
        for one in hexes
        if one["aim"] is not None or one["effects"]
    )


def _power_thing(power: Power) -> _Thing:
    usual = Power(name=power.name).model_dump(mode="json")
    fields = {
        _COST if field == "wind" else field: value
        for field, value in power.model_dump(mode="json").items()
        if value != usual[field]
    }
    bare = [] if power.effects or power.text else [(_NO_EFFECTS[0], _Thing(_NO_EFFECTS[1]))]
    return _Thing(power.name, [*_details(fields), *bare])


def _details(fields: Document) -> Iterator[tuple[str, _Thing]]:
    for field, value in fields.items():
        if field == "effects":
            yield from map(_effect_thing, value)
        elif field == "each_turn":
            yield field, _Thing("", [*map(_effect_thing, value)])
        elif field == "on":
            yield from ((field, _Thing(trait)) for trait in value)
        elif isinstance(value, dict):
            rest = {key: one for key, one in value.items() if key != _MAIN[field]}
            unlabelled = [("", _Thing(rest.pop("difficulty")))] if "difficulty" in rest else []
            yield field, _Thing(value.get(_MAIN[field], "one"), [*unlabelled, *_details(rest)])
        elif value is not None:
            words = "yes" if value is True else str(value)
            words = words.removesuffix(".0") if isinstance(value, float) else words
            yield field, _Thing(words.replace("_", " ") if field in {"when", "heal"} else words)


def _effect_thing(effect: Document) -> tuple[str, _Thing]:
    (kind, main), *around = _details(
        {k: effect[k] for k in (*KINDS, *_OF_AN_EFFECT) if k in effect}
    )
    return kind, _Thing(main.value, [*main.details, *around])


def _written(thing: _Thing) -> str:
    is_plain = not thing.value or (_PLAIN.fullmatch(thing.value) and thing.value[0] != "−")
    value = thing.value if is_plain else json.dumps(thing.value, ensure_ascii=False)
    details = ", ".join(
        f"{label.replace('_', ' ')}: {_written(one)}" if label else _written(one)
        for label, one in thing.details
    )
    return f"{value} ({details})".lstrip() if details else value
