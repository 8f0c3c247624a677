"""A disk that takes no more. The kernel refuses the server's writes, whoever runs the tests."""

import contextlib
import sqlite3
from itertools import chain

import pytest

from tests.faults.playing import Fight, ask
from tests.support.backends import Redis
from tests.support.client import Api
from tests.support.servers import Server

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.soak
REFUSAL = "The disk may be full"


@pytest.fixture(scope="module")
def server():
    with Redis() as redis, Server(env={"REDIS_URL": redis.url}) as server:
        yield server


@contextlib.contextmanager
def files_limited_to(size, server):
    was = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, was[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, was)


def empty_the_log(server):
    """The write-ahead log, so that it has to grow."""
    with contextlib.closing(sqlite3.connect(server.data / "phudge.sqlite3")) as database:
        assert database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)


def test_a_disk_that_fills_in_mid_command_refuses_clearly_and_is_not_damaged(
    server, start, size, measured
):
    """A second process shares the file, and has room."""
    other = start(Server(server.data, env=server.env))
    with Api(server.url) as api, Api(other.url) as roomy:
        fight = Fight(api)
        for filling in range(size(1, 20)):
            empty_the_log(server)
            # Not a whole number of pages, so that the last write is torn.
            room = 200_000 + 1111 * filling
            with files_limited_to(room, server), fight.gm.socket() as socket:
                answers = chain.from_iterable(fight.steps(api, socket) for _ in range(100))
                assert any(REFUSAL in answer for answer in answers)
                list(fight.steps(api, socket))  # every kind of step meets the full disk
                assert fight.served(api) == fight.served(roomy)
            fight.send_again(api)
        assert set(fight.check(server, api, roomy)) == fight.done
    measured("times filled", filling + 1)
    measured("commands done", len(fight.done))


def test_a_disk_that_takes_no_writes_can_still_be_read(server):
    with Api(server.url) as api:
        fight = Fight(api, "toys")
        gm, before, resist = fight.gm, fight.served(api), {"do": "resist", "who": "bear"}
        with files_limited_to(0, server):
            refused = gm.send(resist)
            assert (refused.status_code, refused.json()["ok"]) == (503, False)
            assert REFUSAL in refused.json()["error"]
            opening = api.http.post("/api/v1/campaigns", json={"name": "New", "rules": "toys"})
            assert REFUSAL in opening.json()["error"]
            assert REFUSAL in fight.type(api)
            assert REFUSAL in fight.paste_a_picture(api)
            with gm.socket() as socket:
                assert REFUSAL in ask(socket, resist)
            assert fight.served(api) == before
        server.kill()
        server.start()
        assert fight.served(api) == before
        assert gm.send(resist).is_success
        assert fight.saved_autosaves(api) == []
