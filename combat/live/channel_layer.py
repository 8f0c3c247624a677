"""The in-process channel layer, spared the work that it does for every socket and message."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer


class QuietInMemoryChannelLayer(InMemoryChannelLayer):
    """A socket that is waiting is handed its message. Only a busy one has a queue, of 3.5 kB."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._swept_at = 0.0
        self._waiting: dict[str, asyncio.Future[dict[str, Any]]] = {}

    def _clean_expired(self) -> None:
        """It scans every socket of every table, so once a second is enough."""
        if time.monotonic() - self._swept_at >= 1:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]  # private, so not in the stubs

    async def receive(self, channel: str) -> Any:
        if channel in self.channels:
            return await super().receive(channel)
        self._waiting[channel] = arrival = asyncio.get_running_loop().create_future()
        try:
            return await arrival
        finally:
            del self._waiting[channel]

    def _hand_over(self, channel: str, message: dict[str, Any]) -> bool:
        arrival = self._waiting.get(channel)
        if arrival is None or arrival.done():
            return False
        arrival.set_result(message)
        return True

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        if not self._hand_over(channel, message):
            await super().send(channel, message)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """No task and no copy for each socket: ours never alter a message."""
        self._clean_expired()
        stamped = (time.time() + self.expiry, message)
        for channel in self.groups.get(group, ()):
            if self._hand_over(channel, message):
                continue
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue(self.get_capacity(channel))
            with suppress(asyncio.QueueFull):
                self.channels[channel].put_nowait(stamped)
