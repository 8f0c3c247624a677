"""What differs between two sheets, in words. Private notes are never among it."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from combat.rules.engine.sheet import LOOKS
from combat.rules.engine.sheet_merge import Document, Renames

LONGEST_VALUE = 80
IN_WORDS = "in_words"  # in a row, what to say when the whole of it is added or removed
_LEAD = 20  # characters before the first that differs


class Change(NamedTuple):
    """A value is empty if there was, or is, no such thing."""

    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before or 'none'} → {self.after or 'none'}"

    def shortened(self) -> "Change":
        """Long texts are cut to where they first differ."""
        if max(len(self.before), len(self.after)) <= LONGEST_VALUE:
            return self
        alike = takewhile(bool, map(str.__eq__, self.before, self.after))
        start = max(0, sum(alike) - _LEAD)
        end = start + LONGEST_VALUE

        def cut(text: str) -> str:
            return f"{'…' * (start > 0)}{text[start:end]}{'…' * (len(text) > end)}"

        return Change(self.what, cut(self.before), cut(self.after))


def _label(field: str) -> str:
    return field.replace("_", " ")


def _words(value: Any) -> str:
    if isinstance(value, dict):
        if IN_WORDS in value:
            return str(value[IN_WORDS])
        parts = ((_label(key), _words(part)) for key, part in value.items())
        return ", ".join(text if key == "name" else f"{key} {text}" for key, text in parts if text)
    if isinstance(value, list):
        return "; ".join(map(_words, value))
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, float):
        return f"{value:,.2f}".removesuffix(".00")
    return "" if value is None else str(value)


def _by_name(rows: list[Any]) -> dict[str, Any]:
    """Namesakes are told apart by a number."""
    named: dict[str, Any] = {}
    for row in rows:
        name = first = str(row.get("name", "") if isinstance(row, dict) else row)
        for number in range(2, len(rows) + 1):
            name = f"{first} ({number})" if name in named else name
        named[name] = row
    return named


def _row_changes(field: str, before: Any, after: Any, names: Mapping[str, str]) -> Iterator[Change]:
    title, is_table = _label(field).capitalize(), isinstance(before, dict)
    old, new = (before, after) if is_table else (_by_name(before), _by_name(after))
    yield from (Change(title, was, now) for was, now in names.items())
    old = {name: row for name, row in old.items() if name not in names} | {
        now: old[was] for was, now in names.items() if was in old
    }
    for name in old | new:
        was, now = old.get(name), new.get(name)
        if isinstance(was, dict) and isinstance(now, dict):
            for part in was | now:
                if part not in {"name", IN_WORDS} and was.get(part) != now.get(part):
                    values = _words(was.get(part)), _words(now.get(part))
                    yield Change(f"{name}, {_label(part)}", *values)
        elif was != now and (is_table or was is None or now is None):
            what = f"{title}, {_label(name)}" if name.islower() else name
            yield Change(what if is_table else title, _words(was), _words(now))


def changes_between(old: Document, new: Document, renames: Renames) -> Iterator[Change]:
    """Each is a sheet as it is `shown`, or the same few fields of one."""
    for field, now in new.items():
        was = old.get(field)
        if was == now or field in LOOKS - {"size"}:
            continue
        if isinstance(now, dict | list) and isinstance(was, type(now)):
            yield from _row_changes(field, was, now, renames.get(field, {}))
        else:
            yield Change(_label(field).capitalize(), _words(was), _words(now))
