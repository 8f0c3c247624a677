"""Daphne, run in this process and set up for tables. Importing this installs Twisted's reactor."""

import asyncio
import contextlib
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne import http_protocol
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketFactory
from twisted.python.failure import Failure

from phudge_site.security.host_check import Application
from phudge_site.server.body_limits import BoundedRequest
from phudge_site.server.memory import keep_trimming
from phudge_site.server.preflight import cannot_listen
from phudge_site.server.sockets import BoundedSocket, Inbox

MAX_MESSAGE_BYTES = 256 * 1024
_CONNECT_SECONDS = 30  # after a restart every browser comes back at once, and they must queue
_BACKLOG = 2048
_OPEN_FILES = 10_240
_GOODBYE_SECONDS = 2


class _Daphne(Server):  # type: ignore[misc]  # Daphne has no type annotations
    listen_failure: BaseException | None = None

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        """As Daphne's own does, but a socket gets the smaller queue."""
        if scope["type"] != "websocket":
            return super().create_application(protocol, scope)
        inbox, send = Inbox(), partial(self.handle_reply, protocol)
        running = self.application(scope | {"asgi": {"version": "3.0"}}, inbox.get, send)
        self.connections[protocol]["application_instance"] = twisted_loop.create_task(running)
        return inbox

    def listen_error(self, failure: Failure) -> None:
        self.listen_failure = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def kill_all_applications(self) -> None:
        """Left to `_finish_tasks`: Daphne's own gives up at the first finished connection."""


def serve(application: Application, ip: str, port: int, ready: Callable[[int], None]) -> None:
    """Serve until Ctrl-C or SIGTERM. `ready` is told the port, which matters when it was 0."""
    _allow_many_sockets()
    # Daphne has no setting for either.
    http_protocol.WebRequest = BoundedRequest
    WebSocketFactory.protocol = BoundedSocket
    interface = ip.replace(":", r"\:")
    server: _Daphne = _Daphne(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={_BACKLOG}"],
        action_logger=None,  # no access log: seat and invite links carry tokens
        websocket_timeout=-1,  # a table left open overnight stays connected
        websocket_connect_timeout=_CONNECT_SECONDS,
        websocket_handshake_timeout=_CONNECT_SECONDS,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_MESSAGE_BYTES,
        # From inside the loop, so that the signal handlers are in place by then.
        ready_callable=lambda: twisted_loop.call_soon(
            lambda: ready(server.listening_addresses[0][1])
        ),
    )
    keep_trimming(twisted_loop)
    server.run()
    if server.listen_failure:
        raise cannot_listen(ip, port, server.listen_failure)
    twisted_loop.run_until_complete(_finish_tasks())


async def _finish_tasks() -> None:
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), _GOODBYE_SECONDS)


def _allow_many_sockets() -> None:
    """Each socket is an open file, and the usual allowance is 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    if 0 <= soft < wanted:
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
