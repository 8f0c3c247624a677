"""Work that takes long enough for other tables to notice."""

import asyncio
import sys
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

# A command gives up the interpreter at each system call, and waits this long to have it back.
_SWITCH_SECONDS = 0.0002
_earlier_intervals: list[float] = []


async def in_own_thread(work: Callable[[], Result]) -> Result:
    """Meanwhile threads take short turns. Those cost too much to be had all the time."""
    _earlier_intervals.append(sys.getswitchinterval())
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        return await asyncio.to_thread(work)
    finally:
        sys.setswitchinterval(_earlier_intervals.pop())
