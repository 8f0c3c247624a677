"""One table of six sockets, and how long a message takes to reach the last of them."""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

SOCKETS = 6
GIVE_UP_AFTER = 20
Command = dict[str, Any]
_VERSION = re.compile(r'data-version="(\d+)"')


class Table:
    """Socket 0 is the GM's. One command is in flight at a time."""

    def __init__(self) -> None:
        self.version = 0
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._behind: set[int] = set()
        self._arrived: asyncio.Future[float] | None = None

    async def open(self, url: str, tokens: Sequence[str]) -> None:
        for number, token in enumerate(tokens):
            headers = {"Authorization": f"Bearer {token}"}
            socket = await connect(
                url, additional_headers=headers, proxy=None, ping_interval=None, max_size=None
            )
            self._sockets.append(socket)
            self._readers.append(asyncio.create_task(self._read(number, socket)))

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets), *self._readers)

    async def _read(self, number: int, socket: ClientConnection) -> None:
        try:
            async for message in socket:
                self._heard(number, str(message), time.perf_counter())
        except ConnectionClosed:
            return  # whatever it was owed is counted as lost

    def _heard(self, number: int, message: str, at: float) -> None:
        if self._arrived is None or self._arrived.done():
            return
        if self.is_news(message):
            self._behind.discard(number)
            self.notice(number, message)
            if not self._behind:
                self._arrived.set_result(at)
        elif 'data-ok="false"' in message:
            self._arrived.set_exception(RuntimeError(f"A command was refused: {message}"))

    async def send(self, sender: int, command: Command) -> float:
        """The moment at which the last socket had it. Raises TimeoutError if one never did."""
        self._behind = set(range(len(self._sockets)))
        self._arrived = asyncio.get_running_loop().create_future()
        stamped = command | {"key": f"k{self.version}", "version": self.version}
        await self._sockets[sender].send(json.dumps(stamped))
        async with asyncio.timeout(GIVE_UP_AFTER):
            at = await self._arrived
        self.version += 1
        return at

    def is_news(self, message: str) -> bool:
        match = _VERSION.search(message, 0, 60)
        return match is not None and int(match[1]) > self.version

    def notice(self, number: int, message: str) -> None:
        """A chance to read what a socket was sent."""

    async def next_command(self) -> tuple[int, Command]:
        raise NotImplementedError


class RelayTable(Table):
    def is_news(self, message: str) -> bool:
        return True

    async def next_command(self) -> tuple[int, Command]:
        return self.version % SOCKETS, {"do": "end_turn", "who": "someone"}
