import json
import socket

import pytest

from combat.exchange.campaign import shape
from combat.exchange.roster import grid
from combat.table.library import picture_decoding
from phudge_site.server.body_limits import LARGEST_BODY, largest_body
from tests.support.servers import PATIENCE


def answer_to(server, path, header, body=b""):
    """The request is never finished, so an answer shows that the server did not wait for it."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode() + body)
        return line.recv(4096).decode()


@pytest.mark.parametrize("path", ["/api/v1/join", "/api/v1/campaigns/import", "/t/a/mat/picture"])
def test_a_body_past_its_limit_is_refused_unread(shared_server, path):
    length = f"Content-Length: {largest_body(path.encode()) + 1}\r\nExpect: 100-continue"
    answer = answer_to(shared_server, path, length)
    assert answer.startswith("HTTP/1.1 413")
    assert "the most is" in answer


def test_a_body_with_no_length_is_refused_as_it_passes_the_limit(shared_server):
    chunk = b"%x\r\n%s\r\n" % (LARGEST_BODY + 1, b"x" * (LARGEST_BODY + 1))
    answer = answer_to(shared_server, "/api/v1/join", "Transfer-Encoding: chunked", chunk)
    assert json.loads(answer.partition("\r\n\r\n")[2]) == {
        "ok": False,
        "error": "That is too large: the most is 4 MB.",
    }


def test_a_client_that_sends_it_all_anyway_gets_the_answer(api):
    assert api.http.post("/api/v1/join", content=b"x" * (LARGEST_BODY + 1)).status_code == 413
    assert api.open_campaign().view()


@pytest.mark.parametrize(
    ("path", "size"),
    [
        ("/import", shape.LARGEST_FILE),
        ("/api/v1/campaigns/import", shape.LARGEST_FILE),
        ("/t/a/mat/picture", picture_decoding.MOST_BYTES),
        ("/t/a/pin-picture", picture_decoding.MOST_BYTES),
        ("/t/a/roster/preview", grid.LARGEST_FILE),
    ],
)
def test_the_largest_file_fits_with_its_form(path, size):
    assert largest_body(path.encode()) > size + 100_000


def test_a_large_campaign_file_gets_through(api):
    padded = api.open_campaign().request("GET", "/export").content + b" " * 12_000_000
    assert api.http.post("/api/v1/campaigns/import", content=padded).status_code == 200
