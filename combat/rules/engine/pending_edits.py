"""A player's edit that waits for the GM, and what it makes of the sheet as that is now."""

import hashlib
from typing import Any, NamedTuple

from combat.rules.engine.approvals import PendingEdit
from combat.rules.engine.fields import fold, read
from combat.rules.engine.options import Options
from combat.rules.engine.sheet import LOOKS, Sheet
from combat.rules.engine.sheet_merge import Choice, Clash, Merge, Renames
from combat.rules.engine.viewer import Viewer
from combat.rules.powers.editing import rename_in_powers
from combat.rules.refusal import Refusal

FREE_FIELDS = LOOKS | {"notes", "private_notes"}  # a player changes these at any time


class Merged(NamedTuple):
    sheet: Sheet
    renames: Renames
    clashes: tuple[str, ...]  # each place that has also been changed meanwhile


def needs_approval(options: Options, editor: Viewer) -> bool:
    return options.approve_edits and not editor.is_gm


def revision_of(pending: PendingEdit) -> str:
    """It goes with an answer, so that the GM approves only what was on the screen."""
    return hashlib.sha256(repr(pending.sheet).encode()).hexdigest()[:16]


def follow_renames(current: Sheet, document: dict[str, Any], renames: Renames) -> Sheet:
    """The sheet in the document, with whatever names a renamed row brought into step."""
    traits = current.renamed_traits(renames)
    current.rename_traits(document, traits)
    rename_in_powers(document, traits, renames.get(current.vocabulary.attacks, {}))
    return read(type(current), document | {"id": current.id}, "sheet")


def pending_edit(current: Sheet, wanted: Sheet, renames: Renames) -> PendingEdit:
    was, now = current.shown, wanted.shown
    fields = [field for field in now if now[field] != was[field] and field not in FREE_FIELDS]
    return PendingEdit(
        baseline={field: was[field] for field in fields},
        sheet={field: now[field] for field in fields},
        renames={field: names for field, names in renames.items() if names},
    )


def merged(pending: PendingEdit, current: Sheet, on_clash: Choice = "mine") -> Merged:
    """Refused if the two cannot be one sheet. "mine" is the player's side of a clash."""
    were = {
        field: {fold(new): fold(old) for old, new in names.items()}
        for field, names in pending.renames.items()
    }
    base, wanted = current.edited(pending.baseline), current.edited(pending.sheet)
    settled: dict[str, Choice] = {}
    clashes: list[str] = []
    while True:
        try:
            merge = Merge(base, wanted, current, were, settled)
        except Clash as clash:
            settled[clash.token] = on_clash
            clashes.append(clash.place)
        else:
            break
    renames = {
        field: {old: new for old, new in names.items() if fold(new) in were.get(field, ())}
        for field, names in merge.renames.items()
    }
    # The edit has followed its own renames already, so names that were swapped must not turn back.
    fresh = {
        field: {old: new for old, new in names.items() if old not in names.values()}
        for field, names in renames.items()
    }
    return Merged(follow_renames(current, merge.sheet, fresh), renames, tuple(clashes))


def working_copy(pending: PendingEdit | None, current: Sheet) -> Merged:
    """What its player goes on editing."""
    try:
        return merged(pending, current) if pending else Merged(current, {}, ())
    except Refusal:
        return Merged(current, {}, ())


def chained(first: Renames, second: Renames) -> Renames:
    """The renames of two edits, as those of one."""
    both = {}
    for field in first | second:
        earlier, later = first.get(field, {}), second.get(field, {})
        names = {old: later.get(new, new) for old, new in earlier.items()}
        names |= {old: new for old, new in later.items() if old not in earlier.values()}
        both[field] = {old: new for old, new in names.items() if old != new}
    return both
