"""A blocking client for the JSON API and the socket, as a bot would use them.

with Api(server.url) as api:
    gm = api.open_campaign()
    ann = api.join(gm.invite, "Ann")
    with ann.socket() as socket:
        gm.do("say", text="Howdy")
        socket.until("Howdy")
"""

import contextlib
import json
import ssl
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

import httpx
from websockets.sync.client import ClientConnection, connect

from tests.support.servers import NO_TLS, PATIENCE

Json = dict[str, Any]


class Api:
    def __init__(self, url: str, *, tls: ssl.SSLContext | None = None) -> None:
        self.url = url
        self._tls = tls
        self.http = httpx.Client(
            base_url=url,
            verify=tls or NO_TLS,
            timeout=PATIENCE,
            trust_env=False,
            limits=httpx.Limits(max_keepalive_connections=0),  # so a restart breaks nothing
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()

    def open_campaign(self, name: str = "Test campaign", rules: str = "deadlands") -> "Seat":
        return self._seat("/api/v1/campaigns", {"name": name, "rules": rules})

    def import_campaign(self, campaign_file: Json) -> "Seat":
        return self._seat("/api/v1/campaigns/import", campaign_file)

    def join(self, invite: str, name: str) -> "Seat":
        return self._seat("/api/v1/join", {"invite": invite, "name": name})

    @contextlib.contextmanager
    def socket(self, path: str, headers: dict[str, str] | None = None) -> Iterator["Socket"]:
        with connect(
            "ws" + self.url.removeprefix("http") + path,
            additional_headers=headers,
            ssl=self._tls,
            proxy=None,
            open_timeout=PATIENCE,
            max_size=None,
            max_queue=None,  # unread pushes would otherwise hold up the closing handshake
        ) as connection:
            yield Socket(connection)

    def _seat(self, path: str, body: Json) -> "Seat":
        answer = _json(self.http.post(path, json=body))
        return Seat(self, answer["id"], answer["token"], answer.get("seat"), answer.get("invite"))


@dataclass
class Seat:
    """To reach the same seat through another process: `dataclasses.replace(seat, api=other)`."""

    api: Api
    campaign: str
    token: str
    id: Any = None
    invite: Any = None

    def request(self, method: str, path: str = "", **options: Any) -> httpx.Response:
        """Any route under this campaign, with the raw response."""
        url = f"/api/v1/campaigns/{self.campaign}{path}"
        return self.api.http.request(method, url, headers=self._bearer, **options)

    def view(self) -> Json:
        return _json(self.request("GET"))

    def log(self, **query: Any) -> Json:
        return _json(self.request("GET", "/log", params=query))

    def export(self) -> Json:
        return _json(self.request("GET", "/export"))

    def send(self, command: Json) -> httpx.Response:
        """Send a command that may be refused."""
        return self.request("POST", "/commands", json=command)

    def do(self, do: str, /, **arguments: Any) -> Json:
        """Send a command that must succeed."""
        return _json(self.send({"do": do, **arguments}))

    def socket(self, origin: str | None = None) -> contextlib.AbstractContextManager["Socket"]:
        headers = self._bearer | ({"Origin": origin} if origin else {})
        return self.api.socket(f"/ws/campaigns/{self.campaign}", headers)

    @property
    def _bearer(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}


@dataclass
class Socket:
    connection: ClientConnection
    received: list[str] = field(default_factory=list)  # every message read so far

    def send(self, command: Json) -> None:
        self.connection.send(json.dumps(command))

    def receive(self, timeout: float = PATIENCE) -> str:
        message = self.connection.recv(timeout)
        self.received.append(message if isinstance(message, str) else message.decode())
        return self.received[-1]

    def until(self, wanted: str | Callable[[str], object]) -> str:
        """Read up to the first message that holds this text, or passes this test."""
        deadline = time.monotonic() + PATIENCE  # one deadline, or heartbeats would renew it
        while True:
            try:
                message = self.receive(max(0, deadline - time.monotonic()))
            except TimeoutError:
                raise AssertionError(f"No {wanted!r} in {self.received[-3:]}") from None
            if wanted(message) if callable(wanted) else wanted in message:
                return message


def _json(response: httpx.Response) -> Json:
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json()
