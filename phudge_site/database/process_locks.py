"""Which processes may serve one database together: those with Redis, and with the same key."""

import contextlib
from collections.abc import Iterator

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

from phudge_site.database import locks
from phudge_site.errors import SetupError

_GRACE = 1  # for a process that has just been killed
_LONGEST_SET_UP = 3600


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Servers are often started together, and only one may migrate."""
    try:
        with locks.hold("set-up", shared=False, wait=_LONGEST_SET_UP):
            yield
    except locks.Taken:
        raise SetupError("Another process has been setting the database up for an hour.") from None


@contextlib.contextmanager
def serving() -> Iterator[None]:
    # It tells keys apart, and gives none away.
    label = f"phudge {salted_hmac('phudge.key', '', algorithm='sha256').hexdigest()[:12]}"
    lock = locks.hold("serving", shared=bool(settings.REDIS_URL), wait=_GRACE, label=label)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except locks.Taken:
            raise SetupError(
                "Another Phudge Table is serving this database, and the two could not hear each "
                "other. Stop it, or set REDIS_URL for both."
            ) from None
        if connection.vendor == "postgresql" and locks.labels("serving") - {label}:
            raise SetupError(
                "Another Phudge Table is serving this database with a different secret key. "
                "Give them all the same PHUDGE_SECRET_KEY, or the same PHUDGE_DATA."
            )
        yield


def is_served() -> bool:
    try:
        with locks.hold("serving", shared=False, wait=_GRACE):
            return False
    except locks.Taken:
        return True
