"""Bringing the table's snapshot into step with a change to the journal."""

from dataclasses import replace

from django.utils import timezone

from combat import models
from combat.rules.engine.events import Told
from combat.table.storage import store
from combat.table.storage.log import Entry
from combat.table.storage.snapshot import Change, Table
from combat.table.storage.writing import write_entry, write_state


def without_handouts(table: Table) -> Table:
    """Put every handout away, inside another command's transaction."""
    if table.handouts:
        models.Page.objects.filter(campaign=table.id, shown_at__gt=0).update(shown_at=0)
    return replace(table, handouts=())


def advanced(
    before: Table, told: Told | None = None, do: str = "", seat: str = "", key: str = ""
) -> Change:
    """One new version. The game is not read again, so this costs the same at any table."""
    after = replace(before, version=before.version + 1, handouts=store.handouts_at(before.id))
    write_state(before, after)
    if not (told or key):
        return Change(before, after)
    entry = Entry(after.version, timezone.now(), do, (told,) if told else (), seat=seat)
    write_entry(before.id, entry, key)
    return Change(before, after, entry)
