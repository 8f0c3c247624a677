"""A three-way merge of sheets, so that two people who edit one at once both have their way.

The base is the sheet when the form was opened, mine is what the form says, and theirs is the
sheet at the table now. Every list and table on a sheet is merged as rows.
"""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from combat.rules.engine.fields import fold
from combat.rules.engine.sheet import Sheet
from combat.rules.refusal import Refusal
from combat.rules.words import quoted

Document = dict[str, Any]
Choice = Literal["mine", "theirs"]
Renames = dict[str, dict[str, str]]  # for each field of a sheet, new names by old
Key = tuple[str, int]  # a folded name, and how many rows had that name before this one
Rows = dict[Key, Document]

_MEANWHILE = "While you had this sheet open,"


class Clash(Refusal):
    """Both changed one thing. The sender settles it by sending a choice under the token."""

    def __init__(self, token: str, place: str, mine: object, theirs: object) -> None:
        what = "removed" if theirs is None else "changed"
        sides = f"Theirs: {_in_words(theirs)}\nYours: {_in_words(mine)}"
        super().__init__(f"{_MEANWHILE} someone else {what} {place}.\n{sides}", f"clash.{token}")
        self.token, self.place = token, place


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        parts = (_in_words(part) for part in value.values() if part not in (None, ""))
        return " · ".join(parts)
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if isinstance(value, float):
        return f"{value:,.2f}"
    return "removed" if value is None else str(value) or "empty"


def _label(field: str) -> str:
    return field.replace("_", " ")


def _as_rows(value: Any) -> list[Document]:
    if isinstance(value, dict):
        return [{"name": name, "value": one} for name, one in value.items()]
    return [row if isinstance(row, dict) else {"name": row} for row in value]


def _from_rows(rows: Sequence[Document], like: Any) -> Any:
    if isinstance(like, dict):
        return {row["name"]: row["value"] for row in rows}
    return [row if len(row) > 1 else row["name"] for row in rows]


def _keyed(rows: Sequence[Document], claims: Mapping[int, Key]) -> Rows:
    """Each row under the key that it claims, or else under the first free one of its name."""
    keyed: Rows = {}
    taken = set(claims.values())
    for index, row in enumerate(rows):
        key = claims.get(index)
        if key is None:
            keys = ((fold(row["name"]), number) for number in range(len(rows)))
            key = next(one for one in keys if one not in taken)
            taken.add(key)
        keyed[key] = row
    return keyed


def _claims_by_label(
    base: Rows, rows: Sequence[Document], was: Mapping[str, str]
) -> dict[int, Key]:
    """A form says what each row was called when it was opened."""
    claims: dict[int, Key] = {}
    for index, row in enumerate(rows):
        key = (was.get(fold(row["name"]), ""), 0)
        if key in base and key not in claims.values():
            claims[index] = key
    return claims


def _claims_by_likeness(base: Rows, rows: Sequence[Document]) -> dict[int, Key]:
    """Otherwise, a new row that differs from a lost one in its name alone is that one, renamed."""
    keyed = _keyed(rows, {})
    lost = {key: row for key, row in base.items() if key not in keyed}
    claims = {}
    for index, (key, row) in enumerate(keyed.items()):
        twins = [old for old, was in lost.items() if was | {"name": row["name"]} == row]
        if twins and key not in base:
            claims[index] = twins[0]
            del lost[twins[0]]
    return claims


def _paired(base: Rows, value: Any, was: Mapping[str, str] | None = None) -> Rows:
    rows = _as_rows(value)
    if was is not None:
        return _keyed(rows, _claims_by_label(base, rows, was))
    # Two skills of one level, or two plain names, are too little alike to be called the same.
    has_details = isinstance(value, list) and all(len(row) > 1 for row in rows)
    return _keyed(rows, _claims_by_likeness(base, rows) if has_details else {})


class Merge:
    """`sheet` is the result, and `renames` says what it calls the things on their sheet."""

    def __init__(
        self,
        base: Sheet,
        mine: Sheet,
        theirs: Sheet,
        were: Mapping[str, Mapping[str, str]],
        settled: Mapping[str, Choice],
    ) -> None:
        self._settled = settled
        self.renames: Renames = {}
        self.sheet: Document = {}
        old, my, their = (one.model_dump(mode="json") for one in (base, mine, theirs))
        for field in their:
            sides = old[field], my[field], their[field]
            if isinstance(their[field], dict | list):
                self.sheet[field] = self._rows(field, *sides, were.get(field))
            else:
                self.sheet[field] = self._one(f"the {_label(field)}", *sides)

    def _one(self, place: str, base: Any, mine: Any, theirs: Any) -> Any:
        if mine in (base, theirs):
            return theirs
        if theirs == base:
            return mine
        # Their value is in the token, so that a further change of theirs is asked about afresh.
        token = hashlib.sha256(repr((place, theirs)).encode()).hexdigest()[:16]
        if token not in self._settled:
            raise Clash(token, place, mine, theirs)
        return mine if self._settled[token] == "mine" else theirs

    def _row(self, field: str, base: Any, mine: Any, theirs: Any) -> Any:
        """Any of the three may be None, for a row that is not there."""
        place = f"{quoted((base or mine or theirs)['name'])} in the {_label(field)}"
        if not (mine and theirs):
            return self._one(place, base, mine, theirs)
        if base is None:  # both added it, perhaps with different capitals
            base = {"name": mine["name"]}
        return {
            part: self._one(
                place if part == "value" else f"the {_label(part)} of {place}",
                base.get(part, ...),
                mine[part],
                theirs[part],
            )
            for part in theirs
        }

    def _rows(
        self, field: str, base: Any, mine: Any, theirs: Any, was: Mapping[str, str] | None
    ) -> Any:
        if mine == base:
            return theirs
        old = _keyed(_as_rows(base), {})
        my, their = _paired(old, mine, was), _paired(old, theirs)
        # A row that both renamed alike is still one row.
        mine_alone = {fold(row["name"]): key for key, row in my.items() if key not in their}
        their = {
            key if key in old or key in my else mine_alone.pop(key[0], key): row
            for key, row in their.items()
        }
        merged = []
        for key in my | their:
            if row := self._row(field, old.get(key), my.get(key), their.get(key)):
                merged.append(row)
                if key in their and their[key]["name"] != row["name"]:
                    self.renames.setdefault(field, {})[their[key]["name"]] = row["name"]
        _refuse_namesakes(field, merged, my, their)
        return _from_rows(merged, theirs)


def _refuse_namesakes(field: str, merged: Sequence[Document], mine: Rows, theirs: Rows) -> None:
    """Each may have given the same name to a different row."""
    had = Counter(fold(row["name"]) for row in mine.values())
    had |= Counter(fold(row["name"]) for row in theirs.values())
    extra = Counter(fold(row["name"]) for row in merged) - had
    if name := next((row["name"] for row in merged if fold(row["name"]) in extra), None):
        also = f"someone else put {quoted(name)} in the {_label(field)} too"
        raise Refusal(f"{_MEANWHILE} {also}. Give yours another name.", f"sheet.{field}")


def split_labels(written: Mapping[str, Any]) -> tuple[Document, dict[str, dict[str, str]]]:
    """A form's sheet without each row's `was`, and those old names by new, all folded."""
    sheet, were = dict(written), {}
    for field, rows in written.items():
        if isinstance(rows, list) and all(isinstance(row, dict) and "was" in row for row in rows):
            sheet[field] = [{k: value for k, value in row.items() if k != "was"} for row in rows]
            names = ((str(row.get("name", ""))[:300], str(row["was"])[:300]) for row in rows)
            were[field] = {fold(name): fold(was) for name, was in names}
    return sheet, were
