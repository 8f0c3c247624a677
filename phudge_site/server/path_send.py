"""ASGI's `pathsend` extension, which Daphne lacks.

Without it ServeStatic starts a thread to read each file, and a first visit asks for dozens.
"""

from functools import cache
from pathlib import Path

from phudge_site.security.host_check import Application, Message, Receive, Scope, Send

_PATHSEND = "http.response.pathsend"


def with_path_send(application: Application) -> Application:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_whole(message: Message) -> None:
            if message["type"] == _PATHSEND:
                message = {"type": "http.response.body", "body": _content(message["path"])}
            await send(message)

        await application(scope | {"extensions": {_PATHSEND: {}}}, receive, send_whole)

    return answer


@cache
def _content(path: str) -> bytes:
    """Only static files come this way, and they are few, small and unchanging."""
    return Path(path).read_bytes()
