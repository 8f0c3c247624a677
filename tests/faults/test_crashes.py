"""kill -9, while commands are in flight."""

import random

import pytest

from tests.faults.playing import Fight
from tests.support.client import Api

pytestmark = pytest.mark.soak


def kill_in_mid_play(server, apis, rules, kills, measured):
    fight, cut_off = Fight(apis[0], rules), 0
    for _ in range(kills):
        with fight.going_on(*apis):
            fight.wait_for(random.randint(5, 25))
            server.kill()
        server.start()
        cut_off += len(fight.unanswered)
        fight.send_again(apis[0])
    assert set(fight.check(server, *dict.fromkeys(apis))) == fight.done
    measured("kills", kills)
    measured("commands answered as done, and all found in the log", len(fight.done))
    measured("commands cut off, then sent again", cut_off)


def test_killed_on_sqlite_it_loses_no_answered_command_and_half_applies_none(
    server, size, measured
):
    with Api(server.url) as api:
        kill_in_mid_play(server, [api] * 3, "toys", size(2, 20), measured)


def test_one_of_two_killed_on_postgresql_loses_nothing_either(cluster, size, measured):
    doomed, other = cluster.apis
    kill_in_mid_play(cluster.servers[0], [doomed, doomed, other], "fudge", size(1, 20), measured)
