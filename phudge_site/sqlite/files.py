"""The SQLite database as a file."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path


def copy_database(source: Path, target: Path) -> None:
    """As it stood at one moment, with no pause for those who are writing to it."""
    try:
        with (
            contextlib.closing(sqlite3.connect(source, timeout=20)) as original,
            contextlib.closing(sqlite3.connect(target)) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which needs no others beside it
    except BaseException:
        target.unlink(missing_ok=True)
        raise


@contextlib.contextmanager
def kept_open(database: Path) -> Iterator[None]:
    """The last connection to close removes the -shm file, which a full disk cannot make again."""
    with contextlib.closing(sqlite3.connect(database, timeout=20)) as reader:
        reader.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield
