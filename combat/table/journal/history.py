"""What a page said before words were erased from it, so that its writers can bring that back."""

import re
from collections import Counter
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from combat import models
from combat.rules.engine.viewer import Viewer
from combat.table.journal import access, audience
from combat.table.journal.markup import LINK

MOST_LATEST = 5
MOST_LARGEST = 5  # of the rest, so that mending typos never pushes a lost paragraph out
_ONE_SITTING = timedelta(minutes=10)


def _words(text: str) -> Counter[str]:
    """A link is one word, whatever is stored for it."""
    return Counter(re.findall(r"\w+", LINK.sub(" link ", text)))


def _erased(before: str, after: str) -> Counter[str]:
    """A word that was saved half typed is not erased by being finished."""
    was, now = _words(before), _words(after)
    gone = was - now
    is_finished = gone.total() == 1 and any(word.startswith(tuple(gone)) for word in now - was)
    return Counter() if is_finished else gone


def keep_erased(page: models.Page, seat: Viewer) -> None:
    """Call it just before the page's new text is saved."""
    saved = models.Page.objects.filter(pk=page.pk).values_list("text", "readers").first()
    if saved is None or not (erased := _erased(saved[0], page.text)):
        return
    (text, readers), kept = saved, page.erasure_set.order_by("-id")
    last = kept.first()
    is_recent = last is not None and timezone.now() - last.at < _ONE_SITTING
    is_theirs = last is not None and (last.seat, last.readers) == (seat.seat, readers)
    if last and is_recent and is_theirs and erased <= _words(last.text):
        last.words += erased.total()  # they are still at it, a save at a time
        last.save(update_fields=["words"])
        return
    kept.create(page=page, seat=seat.seat, readers=readers, words=erased.total(), text=text)
    older = sorted(kept.values_list("words", "id")[MOST_LATEST:], reverse=True)
    kept.filter(id__in=[row for _, row in older[MOST_LARGEST:]]).delete()


def erasures(page: models.Page, seat: Viewer) -> QuerySet[models.Erasure]:
    """Latest first. What was erased before a page was shared with a seat stays secret from it."""
    kept = page.erasure_set.order_by("-id")
    if not access.may_write(page, seat):
        return kept.none()
    shared = Q(readers=audience.EVERYONE) | Q(readers__contains=f" {seat.seat} ")
    return kept if page.writer == seat.seat else kept.filter(shared)
