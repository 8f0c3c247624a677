import socket

import pytest

from phudge_site.security.host_check import Gate

PUBLIC = "https://table.test"
COOKIE = b"seat=secure; HttpOnly; Secure; Path=/"


async def through_gate(kind, headers, public_url=""):
    """The scope that reached the application (or None), and the messages sent back."""
    reached, sent = [], []

    async def application(scope, receive, send):
        reached.append(scope)
        await send({"type": "http.response.start", "headers": [(b"Set-Cookie", COOKIE)]})

    async def receive():
        return {"type": "websocket.connect"}

    async def send(message):
        sent.append(message)

    raw = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": kind, "scheme": "http", "headers": raw}
    await Gate(application, public_url)(scope, receive, send)
    return (reached[0] if reached else None), sent


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize("public_url", ["", PUBLIC])
@pytest.mark.parametrize(
    "host",
    ["localhost:8000", "127.0.0.1", "[::1]:8000", "192.168.1.5:8000", "den:8000", "Den.local."],
)
async def test_this_computer_answers_to_its_own_names(monkeypatch, kind, public_url, host):
    monkeypatch.setattr(socket, "gethostname", lambda: "DEN.home")
    reached, _ = await through_gate(kind, {"host": host}, public_url)
    assert reached


@pytest.mark.parametrize("host", ["other.test", "table.test.other.test", "", "a b", "localhost:x"])
async def test_another_host_is_told_about_the_flag(host):
    reached, sent = await through_gate("http", {"host": host}, PUBLIC)
    assert not reached
    assert sent[0]["status"] == 400
    assert b"--public-url" in sent[1]["body"]


@pytest.mark.parametrize(
    ("host", "origin", "allowed"),
    [
        ("127.0.0.1:8000", None, True),
        ("127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("192.168.1.5", "http://192.168.1.5", True),
        ("127.0.0.1:8000", PUBLIC, True),
        ("table.test", PUBLIC, True),
        ("127.0.0.1:8000", "http://127.0.0.1:8001", False),
        ("127.0.0.1:8000", "http://other.test:8000", False),
        ("127.0.0.1:8000", "null", False),
        ("127.0.0.1:8000", "", False),
        ("table.test", "http://table.test", False),
        ("table.test", "https://table.test:8443", False),
        ("other.test", "http://other.test", False),
    ],
)
async def test_a_socket_opens_only_from_our_own_pages(host, origin, allowed):
    headers = {"host": host} | ({} if origin is None else {"origin": origin})
    reached, sent = await through_gate("websocket", headers, PUBLIC)
    assert bool(reached) == allowed
    assert (sent == [{"type": "websocket.close"}]) != allowed


@pytest.mark.parametrize(
    "sign",
    [
        {"host": "table.test"},
        {"x-forwarded-proto": "https"},
        {"x-forwarded-for": "192.0.2.7"},
        {"origin": PUBLIC},
        {"referer": f"{PUBLIC}/join/abc"},
    ],
)
async def test_any_sign_of_the_proxy_makes_a_request_secure(sign):
    reached, sent = await through_gate("http", {"host": "127.0.0.1:8000"} | sign, PUBLIC)
    assert reached["scheme"] == "https"
    assert sent[0]["headers"] == [(b"Set-Cookie", COOKIE)]


async def test_a_visit_that_skips_the_proxy_gets_cookies_that_it_can_keep():
    reached, sent = await through_gate("http", {"host": "192.168.1.5:8000"}, PUBLIC)
    assert reached["scheme"] == "http"
    assert sent[0]["headers"] == [(b"Set-Cookie", b"seat=secure; HttpOnly; Path=/")]


async def test_proxy_headers_mean_nothing_without_a_public_url():
    reached, _ = await through_gate("http", {"host": "localhost", "x-forwarded-proto": "https"})
    assert reached["scheme"] == "http"
