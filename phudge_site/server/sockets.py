"""A WebSocket that holds only so much, either way. Daphne's own queues without limit."""

import asyncio
import logging
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MOST_UNSENT_BYTES = 1024 * 1024
_MOST_UNREAD_MESSAGES = 32
_LOOK_AGAIN = 0.01
logger = logging.getLogger(__name__)


class Inbox:
    """What a socket has received, for its one reader. An `asyncio.Queue` would take 3.5 kB."""

    __slots__ = ("_arrival", "_messages")

    def __init__(self) -> None:
        self._messages: list[dict[str, Any]] = []
        self._arrival: asyncio.Future[None] | None = None

    def qsize(self) -> int:
        return len(self._messages)

    def put_nowait(self, message: dict[str, Any]) -> None:
        self._messages.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> dict[str, Any]:
        if not self._messages:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._messages.pop(0)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]  # Daphne has no type annotations
    maxMessagePayloadSize: int  # noqa: N815
    _is_dropped = False
    _is_paused = False

    def onOpen(self) -> None:  # noqa: N802
        """The request that opened it would be kept, in several copies, for as long as it lasts."""
        super().onOpen()
        self.http_headers.clear()
        self.clean_headers.clear()  # the scope's, which a consumer reads before it accepts
        self.http_request_data, self.http_response_data = b"", ""
        if http_channel := self.transport.producer:  # unless it has been cut off meanwhile
            http_channel.requests.clear()
            self.transport.unregisterProducer()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        """A reader that has stalled is cut off. If it wakes, it reconnects to a snapshot."""
        if self._is_dropped or self.state in {self.STATE_CLOSING, self.STATE_CLOSED}:
            return
        if self._unsent_bytes() > MOST_UNSENT_BYTES:
            logger.warning("Dropped a socket that had stopped reading.")
            self._is_dropped = True
            self.transport.abortConnection()
            return
        # The limit is for what comes in, but Autobahn would hold a large snapshot to it too.
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = limit

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        """At once, if nothing is ahead of it. Twisted would wait for the loop's next round."""
        line = self.transport
        is_open = self.state == self.STATE_OPEN and line.connected and not line.disconnecting
        if is_open and not (self._unsent_bytes() or self.send_queue):
            sent = line.writeSomeData(data)  # or else an error, which Twisted will meet again
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, sync, chopsize)

    def _unsent_bytes(self) -> int:
        line = self.transport
        return int(len(line.dataBuffer) - line.offset + line._tempDataLen)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        """A sender that runs ahead of its answers is made to wait, and loses nothing."""
        super().onMessage(payload, is_binary)
        if not self._is_paused and self.application_queue.qsize() > _MOST_UNREAD_MESSAGES:
            self._is_paused = True
            self.transport.pauseProducing()
            self._resume_when_read()

    def _resume_when_read(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.application_queue.qsize() > _MOST_UNREAD_MESSAGES:
            asyncio.get_event_loop().call_later(_LOOK_AGAIN, self._resume_when_read)
        else:
            self._is_paused = False
            self.transport.resumeProducing()
