"""Saving a page as it is typed, beside whatever others have typed meanwhile.

It is no command, since each of those leaves a row in the log for its key.
"""

from combat import models
from combat.rules.refusal import Refusal
from combat.table import limits
from combat.table.journal import writing
from combat.table.journal.committing import advanced
from combat.table.journal.fields import LONGEST_TEXT, Autosave
from combat.table.journal.links import Links
from combat.table.journal.merging import merged
from combat.table.storage import store
from combat.table.storage.snapshot import Change, Seat, Table

MOST_SENDERS = 100  # whose latest keys a page remembers


def _sender(seat: Seat, save: Autosave) -> str:
    """A seat may type on several devices. Each begins its keys with its own mark and a dash."""
    return f"{seat.seat} {save.key.partition('-')[0]}"


def _take_in(table: Table, seat: Seat, page: models.Page, save: Autosave) -> None:
    links, base, words = Links(table, seat), save.base, save.words
    # With no page to begin from, all of the text is new, whatever its writer last saw.
    start = links.stored(page, base.text) if page.pk else ""
    page.text = links.bound(merged(start, page.text, links.stored(page, words.text)))
    if len(links.shown(page)) > LONGEST_TEXT:
        raise Refusal(
            f"With what others have written, that is over {LONGEST_TEXT:,} characters. "
            "Move some of it to another page."
        )
    if words.title != base.title or not page.pk:
        page.title = words.title
    if words.folder != base.folder or not page.pk:
        page.folder = words.folder
    others = [one for one in page.saves.items() if one[0] != _sender(seat, save)]
    page.saves = dict([*others[1 - MOST_SENDERS :], (_sender(seat, save), save.key)])
    writing.save_words(table, seat, page)


def autosave(campaign: str, seat: Seat, save: Autosave) -> tuple[models.Page, Change | None]:
    """One that is sent again, because its answer was lost, changes nothing."""
    limits.COMMANDS.spend(f"{campaign}-{seat.seat}")
    with store.locked(campaign) as table:
        page = writing.page_to_write(table, seat, save.id)
        if page.saves.get(_sender(seat, save)) == save.key:
            return page, None
        _take_in(table, seat, page, save)
        change = advanced(table)
    store.remember(change.after)
    return page, change
