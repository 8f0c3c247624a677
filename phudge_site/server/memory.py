"""Keeping a long-running server's memory near to what it really uses."""

import asyncio
import ctypes
import gc
import os
import platform
import sys
from types import SimpleNamespace
from typing import Any

_TRIM_EVERY = 5
# Daphne would bring these in, at a cost of 13 MB, and never use them.
_LEFT_OUT: dict[str, Any] = {
    "OpenSSL": None,  # as if it were not installed: HTTPS is the work of a proxy
    "autobahn.twisted.wamp": SimpleNamespace(ApplicationSession=None),  # another protocol
}


def prepare() -> None:
    """Before the apps load. Loading, like a command, makes thousands of objects at once."""
    gc.set_threshold(5_000, 20, 80)  # a collection stops every table, so each must be short
    # Shapely brings in NumPy, which would start a thread for each core that we never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name, stand_in in _LEFT_OUT.items():
        sys.modules.setdefault(name, stand_in)


def settle() -> None:
    """What is loaded stays loaded."""
    gc.collect()
    gc.freeze()


def keep_trimming(loop: asyncio.AbstractEventLoop) -> None:
    """Rendered HTML leaves holes all through glibc's heap, which it keeps until it is asked."""
    if platform.libc_ver()[0] != "glibc":
        return
    malloc_trim = ctypes.CDLL(None).malloc_trim

    def trim() -> None:
        malloc_trim(0)
        loop.call_later(_TRIM_EVERY, trim)

    trim()
