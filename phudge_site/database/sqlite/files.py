"""The SQLite database as a file."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from phudge_site.database.disk import SQLITE_FULL_SYNC


@contextlib.contextmanager
def _connect(database: Path) -> Iterator[sqlite3.Connection]:
    """Even a reader may write: the last connection to close moves the log into the file."""
    with contextlib.closing(sqlite3.connect(database, timeout=20)) as connection:
        connection.execute(SQLITE_FULL_SYNC)
        yield connection


def copy_database(source: Path, target: Path) -> None:
    """As it stood at one moment, with no pause for those who are writing to it."""
    try:
        with (
            _connect(source) as original,
            _connect(target) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which needs no others beside it
    except BaseException:
        target.unlink(missing_ok=True)
        raise


@contextlib.contextmanager
def kept_open(database: Path) -> Iterator[None]:
    """The last connection to close removes the -shm file, which a full disk cannot make again."""
    with _connect(database) as reader:
        reader.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield
