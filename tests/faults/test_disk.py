"""A disk that takes no more. The kernel refuses the server's writes, whoever runs the tests."""

import contextlib

import pytest

from tests.faults.playing import Fight, ask, state_of
from tests.support.client import Api
from tests.support.servers import Server

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.soak
REFUSAL = "The disk may be full"


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


@contextlib.contextmanager
def files_limited_to(size, server):
    was = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, was[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, was)


def test_a_disk_that_fills_in_mid_command_refuses_clearly_and_is_not_damaged(
    server, size, measured
):
    with Api(server.url) as api:
        fight = Fight(api)
        for filling in range(size(1, 20)):
            server.restart()  # which empties the write-ahead log, so that it has to grow
            # Not a whole number of pages, so that the last write is torn.
            room = (server.data / "phudge.sqlite3-wal").stat().st_size + 100_000 + 1111 * filling
            with files_limited_to(room, server), fight.gm.socket() as socket:
                assert any(REFUSAL in fight.play(socket) for _ in range(2000))
                assert fight.gm.view()["name"]
            assert fight.gm.do("say", text="Room again")["ok"]
        assert set(fight.check(server, api)) == fight.done
    measured("times filled", filling + 1)
    measured("commands done", len(fight.done))


def test_a_disk_that_takes_no_writes_can_still_be_read(server):
    with Api(server.url) as api:
        gm = Fight(api).gm
        before = state_of(gm)
        with files_limited_to(0, server):
            refused = gm.send({"do": "end_turn", "who": before["current"]})
            assert (refused.status_code, refused.json()["ok"]) == (503, False)
            assert REFUSAL in refused.json()["error"]
            opening = api.http.post("/api/v1/campaigns", json={"name": "New", "rules": "toys"})
            assert REFUSAL in opening.json()["error"]
            with gm.socket() as socket:
                assert REFUSAL in ask(socket, {"do": "end_turn", "who": before["current"]})
            assert state_of(gm) == before
        server.kill()
        server.start()
        assert state_of(gm) == before
        assert gm.do("end_turn", who=before["current"])["ok"]
