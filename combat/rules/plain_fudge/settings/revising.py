"""New settings from the few that are written, with whatever follows from those."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from combat.rules.engine.fields import fold, read
from combat.rules.engine.sheet import renamed
from combat.rules.fudge.ladder import POOR
from combat.rules.house_rules.renames import RuleRenames, guessed_renames
from combat.rules.plain_fudge.settings.model import (
    LOWEST_RUNG,
    MOST_LISTED_SKILLS,
    ROLES,
    Settings,
    list_entries,
    wound_key,
)
from combat.rules.plain_fudge.settings.rungs import ladder_by_level
from combat.rules.refusal import Malformed
from combat.rules.words import listed, quoted

Document = dict[str, Any]


def _is_row(entry: object) -> bool:
    return isinstance(entry, Mapping)


def _named(rows: object) -> list[Mapping[str, Any]]:
    """Those of a list's rows that say what they were called."""
    some = rows[: 2 * MOST_LISTED_SKILLS] if isinstance(rows, list) else ()
    return [row for row in some if _is_row(row) and "was" in row]


def _wound_rows(old: Settings, written: Any) -> Any:
    """An object changes only the levels that it names. A row keeps what it does not state."""
    had = {level.key: level.model_dump() for level in old.wounds}
    if _is_row(written):
        changes = {wound_key(str(name)[:60]): row for name, row in written.items()}
        for key, row in changes.items():
            if key not in had or not _is_row(row):
                known = listed((level.name for level in old.wounds), "or")
                cause = f"Wounds: give the whole list, or an object for any of {known}."
                raise Malformed(cause, "wounds")
        return [row | changes.get(key, {}) for key, row in had.items()]
    if not isinstance(written, list):
        return written
    rows = []
    for entry in written[: 2 * MOST_LISTED_SKILLS]:
        row = dict(entry) if _is_row(entry) else {"name": entry}
        was = row.pop("was", row.get("name"))
        if any(row.values()) or was:
            stated = {field: value for field, value in row.items() if value != ""}
            rows.append(had.get(wound_key(str(was)[:60]), {}) | stated | {"name": row.get("name")})
    return rows


def _texts(written: object) -> list[str]:
    entries = list_entries(written)
    some = entries[: 2 * MOST_LISTED_SKILLS] if isinstance(entries, list) else ()
    return [" ".join(entry[:200].split()) for entry in some if isinstance(entry, str)]


def _lowest(old: Settings, ladder: object) -> int:
    """When rungs come or go below it, the word for 0 stays at 0."""
    words, had = [*map(fold, _texts(ladder))], [*map(fold, old.ladder)]
    with suppress(ValueError):
        if set(words) != set(had):
            return -words.index(had[-old.lowest])
    return old.lowest


def _stated(
    field: str, rows: object, old: Sequence[str], new: Sequence[str], key: Callable[[str], str]
) -> dict[str, str] | None:
    """None unless the rows say what they were. One that was nothing is new."""
    if not (named := _named(rows)):
        return None
    had, has = ({key(name): name for name in names} for names in (old, new))
    names: dict[str, str] = {}
    for row in named:
        was, name = (key(str(row.get(part) or "")[:200].strip()) for part in ("was", "name"))
        if was and name in has:
            if was not in had:
                cause = f"There is no {quoted(row['was'])} to rename. The rules may have changed."
                raise Malformed(cause, field)
            if had[was] in names:
                raise Malformed(f"{quoted(row['was'])} cannot be renamed twice.", field)
            names[had[was]] = has[name]
    return {was: now for was, now in names.items() if was != now}


def _renames(old: Settings, new: Settings, written: Document) -> RuleRenames:
    before, after = old.ruleset(), new.ruleset()
    guessed, traits = guessed_renames(before, after), dict[str, str]()
    for field in ("attributes", "skills"):
        had, has = getattr(old, field), getattr(new, field)
        stated = _stated(field, written.get(field), had, has, fold)
        guesses = {was: now for was, now in guessed.traits.items() if was in had}
        traits |= guesses if stated is None else stated
    rows = written.get("wounds")
    wounds = _stated("wounds", rows, before.track.levels, after.track.levels, wound_key)
    return RuleRenames(traits, guessed.wounds if wounds is None else wounds)


def _spelt(name: object, among: Sequence[str]) -> object:
    same = (one for one in among if isinstance(name, str) and fold(one) == fold(name[:200]))
    return next(same, name)


def _with_record(old: Settings, new: Settings, renames: RuleRenames) -> Settings:
    """It keeps what has been renamed since the starting set, unless a file brings its own."""
    if (new.renamed, new.renamed_wounds) != (old.renamed, old.renamed_wounds):
        return new
    is_same_set = new.starting_set == old.starting_set
    return new.with_renames(old.renames().then(renames) if is_same_set else RuleRenames())


def revised(old: Settings, written: Document) -> tuple[Settings, RuleRenames]:
    """Raises `Malformed`. In a list, a row with a `name` and a `was` states a rename."""
    document = old.model_dump(mode="json") | written
    if "wounds" in written:
        document["wounds"] = _wound_rows(old, written["wounds"])
    if _is_row(written.get("ladder")):
        document |= ladder_by_level(old, written["ladder"])
    elif "ladder" in written and "lowest" not in written:
        document["lowest"] = min(max(_lowest(old, written["ladder"]), LOWEST_RUNG), POOR)
    if "skills" not in written:  # one that has become an attribute leaves the list
        attributes = {*map(fold, _texts(document["attributes"]))}
        document["skills"] = [skill for skill in old.skills if fold(skill) not in attributes]
    if document["attribute_levels"] == "":
        document["attribute_levels"] = None
    draft = read(Settings, document | dict.fromkeys(ROLES, ""))
    roles = {role: _spelt(document[role], draft.attributes) for role in ROLES}
    draft = draft.model_copy(update={k: v for k, v in roles.items() if v in draft.attributes})
    renames = _renames(old, draft, written)
    for field in (*ROLES, "defence", "unarmed"):
        if document[field] == (was := getattr(old, field)):
            now = renamed(was, renames.traits)
            is_lost = field in ROLES and now not in draft.attributes
            document[field] = "" if is_lost else now
        document[field] = _spelt(document[field], (*draft.attributes, *draft.skills))
    return _with_record(old, read(Settings, document), renames), renames
