"""Locks between the processes that share a database. A crash lets go of them by itself."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from django.conf import settings
from django.db import connection

from phudge_site.data_folder import DataFolder
from phudge_site.errors import SetupError

if TYPE_CHECKING:
    import psycopg

_NUMBERS = {"set-up": 0x70687501, "serving": 0x70687502}
_LOOK_EVERY = 2


class Taken(Exception):
    """Another process holds the lock."""


def hold(
    name: str, *, shared: bool, wait: float, label: str = "phudge"
) -> contextlib.AbstractContextManager[None]:
    if connection.vendor == "postgresql":
        where = connection.get_connection_params() | {"application_name": label}
        return _in_postgresql(where, _NUMBERS[name], shared, wait)
    data = DataFolder(settings.PHUDGE_DATA)
    data.create()
    return _in_file(data.path / f"{name}.lock", shared, wait)


def labels(name: str) -> set[str]:
    """Of all who hold a lock in PostgreSQL."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE granted"
            " AND locktype = 'advisory' AND objid = %s AND datname = current_database()",
            [_NUMBERS[name]],
        )
        return {label for (label,) in cursor.fetchall()}


@contextlib.contextmanager
def _in_file(file: Path, shared: bool, wait: float) -> Iterator[None]:
    """An empty SQLite database, whose shared and exclusive locks work on every system."""
    with contextlib.ExitStack() as stack:
        try:
            lock = sqlite3.connect(file, timeout=wait, isolation_level=None)
            stack.callback(lock.close)
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Taken from None
            raise SetupError(f"Cannot lock {file}: {error}.") from error
        yield


@contextlib.contextmanager
def _in_postgresql(where: dict[str, Any], number: int, shared: bool, wait: float) -> Iterator[None]:
    import psycopg

    is_done = threading.Event()

    def keep(session: "psycopg.Connection[Any]") -> None:
        """A restart of PostgreSQL forgets the lock, so take it again."""
        while not is_done.wait(_LOOK_EVERY):
            with contextlib.suppress(psycopg.Error, Taken):
                if session.closed:
                    session = _locking_session(where, number, shared, wait)
                    # Its connections broke too, and it would pause after finding each one out.
                    cast("Any", connection).pool.check()
                session.execute("SELECT 1")
        session.close()

    try:
        first = _locking_session(where, number, shared, wait)
    except psycopg.Error as error:
        reason = str(error).partition("\n")[0]
        raise SetupError(f"Cannot reach PostgreSQL at DATABASE_URL: {reason}") from error
    keeper = threading.Thread(target=keep, args=[first], daemon=True)
    keeper.start()
    try:
        yield
    finally:
        is_done.set()
        keeper.join(_LOOK_EVERY)


def _locking_session(
    where: dict[str, Any], number: int, shared: bool, wait: float
) -> "psycopg.Connection[Any]":
    import psycopg

    session = psycopg.connect(**where, autocommit=True)
    take = "SELECT pg_advisory_lock_shared(%s)" if shared else "SELECT pg_advisory_lock(%s)"
    options = {
        "lock_timeout": wait * 1000,
        # So that a machine that loses power lets go within a minute.
        "tcp_keepalives_idle": 30,
        "tcp_keepalives_interval": 10,
        "tcp_keepalives_count": 3,
    }
    try:
        for name, value in options.items():
            session.execute("SELECT set_config(%s, %s, false)", [name, str(round(value))])
        session.execute(take, [number])
    except psycopg.Error as error:
        session.close()
        if isinstance(error, psycopg.errors.LockNotAvailable):
            raise Taken from None
        raise
    return session
