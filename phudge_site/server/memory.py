"""Keeping a long-running server's memory near to what it really uses."""

import asyncio
import ctypes
import gc
import os
import platform

_TRIM_EVERY = 5


def prepare() -> None:
    """Before the apps load. Loading, like a command, makes thousands of objects at once."""
    gc.set_threshold(5_000, 20, 80)  # a collection stops every table, so each must be short
    # Shapely brings in NumPy, which would start a thread for each core that we never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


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
