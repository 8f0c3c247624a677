"""Writes that outlast a power cut. On a Mac, a plain fsync leaves them in the drive's cache."""

import contextlib
import os
import sys
from typing import IO, Any

SQLITE_FULL_SYNC = "PRAGMA fullfsync=ON"  # for each connection; other systems ignore it


def flush_to_disk(file: IO[Any]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):  # not every file system has it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
