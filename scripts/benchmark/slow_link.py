"""A slow mobile link in front of a server on loopback.

Chromium's own throttling delays requests, and not a connection's opening or a socket's messages.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

ROUND_TRIP = 0.15  # seconds
BITS_DOWN = 1_600_000  # a second
BITS_UP = 750_000
_PACKET = 1460


@dataclass
class _Direction:
    """All connections share it, so their packets queue."""

    rate: int
    free_at: float = 0

    def arrival(self, size: int) -> float:
        self.free_at = max(self.free_at, time.monotonic()) + size * 8 / self.rate
        return self.free_at + ROUND_TRIP / 2

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def take() -> None:
            with suppress(ConnectionError):
                while packet := await source.read(_PACKET):
                    on_the_way.put_nowait((self.arrival(len(packet)), packet))
                    await asyncio.sleep(self.free_at - time.monotonic() - ROUND_TRIP / 2)
            on_the_way.put_nowait((0, b""))

        async def deliver() -> None:
            while (next_one := await on_the_way.get())[1] and not sink.is_closing():
                await asyncio.sleep(next_one[0] - time.monotonic())
                sink.write(next_one[1])
            sink.close()

        await asyncio.gather(take(), deliver())


@asynccontextmanager
async def slow_link(port: int) -> AsyncIterator[str]:
    """The address of the server at that port, by way of the link."""
    up, down = _Direction(BITS_UP), _Direction(BITS_DOWN)

    async def join(asked: asyncio.StreamReader, told: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP)  # TCP's handshake
        answers, questions = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(up.carry(asked, questions), down.carry(answers, told))

    async with await asyncio.start_server(join, "127.0.0.1", 0) as link:
        yield f"http://127.0.0.1:{link.sockets[0].getsockname()[1]}"
