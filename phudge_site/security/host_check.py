"""The first stop for every request and socket: is it meant for us, and did it come over HTTPS?"""

import re
import socket
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from phudge_site.security.origins import Origin, is_ip_address, origin_of
from phudge_site.security.proxies import Network, real_address

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"}
_SECURE_ATTRIBUTE = re.compile(rb";\s*secure\s*(?=;|$)", re.IGNORECASE)
_UNKNOWN_HOST = (
    b"Phudge Table does not answer at this address. "
    b"If you are hosting it, start it again with --public-url and this address.\n"
)


class Gate:
    def __init__(
        self, application: Application, public_url: str, proxies: Sequence[Network] = ()
    ) -> None:
        self._application = application
        self._proxies = proxies
        self._public = origin_of(public_url)
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", machine, short, f"{short}.local"}
        if self._public:
            self._names.add(self._public.host.rstrip("."))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        if self._proxies and (client := scope.get("client")):
            address = real_address(client[0], headers.get("x-forwarded-for", ""), self._proxies)
            scope = scope | {"client": [address, client[1]]}
        secure = self._came_over_https(headers)
        # Browsers always name a host, and they are the only clients that another site can steer.
        own = origin_of(f"{'https' if secure else 'http'}://{headers.get('host', 'localhost')}")
        known = own is not None and self._is_ours(own.host.rstrip("."))

        if scope["type"] == "websocket":
            if known and self._may_open_socket(headers.get("origin"), own):
                await self._application(scope, receive, send)
            else:
                await refuse_socket(scope, receive, send)
        elif not known:
            await _refuse_host(send)
        elif secure:
            await self._application(scope | {"scheme": "https"}, receive, send)
        else:
            await self._application(scope, receive, _with_plain_cookies(send))

    def _is_ours(self, host: str) -> bool:
        # Any IP address is safe: DNS rebinding, which this check is for, needs a name.
        return host in self._names or host.endswith(".localhost") or is_ip_address(host)

    def _may_open_socket(self, origin: str | None, own: Origin | None) -> bool:
        if origin is None:  # a bot
            return True
        page = origin_of(origin)
        return page is not None and page in (own, self._public)

    def _came_over_https(self, headers: dict[str, str]) -> bool:
        """Proxies differ in what they pass on, so any one sign of the public address will do.

        A client that fakes a sign only gets itself cookies that it cannot use.
        """
        public = self._public
        if public is None or public.scheme != "https":
            return False
        return (
            not _PROXY_HEADERS.isdisjoint(headers)
            or origin_of(f"https://{headers.get('host')}") in (public, public._replace(port=443))
            or origin_of(headers.get("origin") or headers.get("referer", "")) == public
        )


async def refuse_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


async def _refuse_host(send: Send) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 400, "headers": headers})
    await send({"type": "http.response.body", "body": _UNKNOWN_HOST})


def _with_plain_cookies(send: Send) -> Send:
    """Browsers drop Secure cookies sent over plain HTTP, which would lock out the GM at home."""

    async def send_plain(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = [
                (
                    name,
                    _SECURE_ATTRIBUTE.sub(b"", value) if name.lower() == b"set-cookie" else value,
                )
                for name, value in message.get("headers", [])
            ]
            message = {**message, "headers": headers}
        await send(message)

    return send_plain
