"""Closing a transaction that changed the journal, and nothing else, as one new version."""

from dataclasses import replace

from django.utils import timezone

from combat.rules.engine.events import Told
from combat.table.storage import store
from combat.table.storage.log import Entry
from combat.table.storage.snapshot import Change, Table
from combat.table.storage.writing import write_entry, write_state


def advanced(
    before: Table, told: Told | None = None, do: str = "", seat: str = "", key: str = ""
) -> Change:
    """The game is not read again, so this costs the same at any table."""
    after = replace(before, version=before.version + 1, handouts=store.handouts_at(before.id))
    write_state(before, after)
    if not (told or key):
        return Change(before, after)
    entry = Entry(after.version, timezone.now(), do, (told,) if told else (), seat=seat)
    write_entry(before.id, entry, key)
    return Change(before, after, entry)
