"""Refusing a request for its size, and keeping a large one out of memory.

Daphne takes in a whole body, on disk, before Django sees any of it.
"""

import asyncio
import json
import math
from io import BytesIO
from typing import IO, Any

from daphne.http_protocol import WebRequest
from django.conf import settings

from combat.exchange import ruleset
from combat.exchange.campaign import shape
from combat.exchange.universal_vtt import reading
from combat.table.library import picture_decoding

MB = 1_000_000
LARGEST_BODY: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
LARGEST_PICTURE_BODY = (math.ceil(picture_decoding.MOST_BYTES / MB) + 1) * MB
LARGEST_CAMPAIGN_BODY = (math.ceil(shape.LARGEST_FILE / MB) + 1) * MB
LARGEST_MAP_BODY = (math.ceil(reading.LARGEST_FILE / MB) + 1) * MB
LARGEST_RULESET_BODY = (math.ceil(ruleset.LARGEST_FILE / MB) + 1) * MB
_LINGER = 5  # closing on a client that is still sending would lose it the answer


def largest_body(path: bytes) -> int:
    """Each leaves room over the file's own limit, which is refused in better words."""
    route = path.partition(b"?")[0].rstrip(b"/")
    if route in {b"/import", b"/api/v1/campaigns/import"}:
        return LARGEST_CAMPAIGN_BODY
    if route.endswith(b"/scenes/import"):
        return LARGEST_MAP_BODY
    if route.endswith((b"/ruleset/import", b"/ruleset/preview")):
        return LARGEST_RULESET_BODY
    return LARGEST_PICTURE_BODY if route.endswith(b"picture") else LARGEST_BODY


class BoundedRequest(WebRequest):  # type: ignore[misc]  # Daphne has no type annotations
    _is_refused = False
    _received = 0

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        # Twisted would parse every form for nobody, and hold up all the sockets meanwhile.
        self._parsePOSTFormSubmission = False
        self._largest = largest_body(self.channel._path)
        if length is not None and length > self._largest:
            self.content = BytesIO()
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._is_refused:
            return
        if self._received > self._largest:  # a chunked body gives no length beforehand
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: Any) -> None:  # noqa: N802
        if self._is_refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def process(self) -> None:
        """Daphne would queue a whole body in memory at once. It is shown an empty one instead."""
        if self._received <= MB:
            super().process()
            return
        body, self.content = self.content, BytesIO()
        super().process()
        self._feeding = asyncio.get_event_loop().create_task(self._feed(body))
        if self.application_queue and not self.application_queue.empty():
            self.application_queue.get_nowait()

    async def _feed(self, body: IO[bytes]) -> None:
        """A megabyte at a time, as Django takes them."""
        with body:
            body.seek(0)
            queue, is_more = self.application_queue, True
            while queue and is_more and not self.finished and self.channel is not None:
                if queue.empty():
                    chunk = body.read(MB)
                    is_more = len(chunk) == MB
                    queue.put_nowait({"type": "http.request", "body": chunk, "more_body": is_more})
                await asyncio.sleep(0.001)

    def _refuse(self) -> None:
        self._is_refused = True
        kind, body = "text/plain", f"That is too large: the most is {self._largest // MB} MB."
        if self._largest == LARGEST_MAP_BODY:
            body = reading.TOO_LARGE
        if self.channel._path.startswith(b"/api/"):
            kind, body = "application/json", json.dumps({"ok": False, "error": body})
        self.transport.write(
            f"HTTP/1.1 413 Content Too Large\r\nContent-Type: {kind}\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n{body}".encode()
        )
        asyncio.get_event_loop().call_later(_LINGER, self._hang_up)

    def _hang_up(self) -> None:
        if self.channel is not None:
            self.transport.abortConnection()
