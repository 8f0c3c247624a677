"""The in-process channel layer, spared the work that it does for every socket and message."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer


class QuietInMemoryChannelLayer(InMemoryChannelLayer):
    _swept_at = 0.0

    def _clean_expired(self) -> None:
        """It scans every socket of every table, so once a second is enough."""
        if time.monotonic() - self._swept_at >= 1:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]  # private, so not in the stubs

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """No task and no copy for each socket: ours never alter a message."""
        self._clean_expired()
        stamped = (time.time() + self.expiry, message)
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue(self.get_capacity(channel))
            with suppress(asyncio.QueueFull):
                self.channels[channel].put_nowait(stamped)
