"""Redis and PostgreSQL go away and come back, and nobody at the table does anything about it."""

import time
from dataclasses import replace

import pytest

from tests.faults.playing import Fight, ask, is_ok, seats_here, version_in, wait_for_pushes

pytestmark = pytest.mark.soak


def test_sockets_catch_up_after_redis_restarts(cluster, size, measured):
    fight, waits = Fight(cluster.apis[0]), []
    gm, ann = fight.gm, replace(fight.ann, api=cluster.apis[1])
    with gm.socket() as gms, ann.socket() as anns:
        for outage in range(size(1, 5)):
            with fight.going_on(*cluster.apis):
                fight.wait_for(2)
                cluster.redis.kill()
                fight.wait_for(size(8, 50))
            assert is_ok(fight.play(gms, {"do": "say", "text": f"Outage {outage}"}))
            time.sleep(size(0, 3 * outage))  # at full size, up to more than a heartbeat
            cluster.redis.start()
            back = time.monotonic()
            anns.until(f"Outage {outage}")
            waits.append(time.monotonic() - back)
            wait_for_pushes(gm, anns)
            wait_for_pushes(ann, gms)
        with replace(gm, api=cluster.apis[1]).socket() as late:
            late.until(lambda frame: seats_here(frame) == {gm.id, ann.id})
    assert set(fight.replay(cluster.servers[0], *cluster.apis)) == fight.done
    measured("seconds to catch up after each restart", [round(wait, 1) for wait in waits])


def test_play_goes_on_after_postgresql_restarts(cluster, size, measured):
    fight, waits, cut_off = Fight(cluster.apis[0]), [], 0
    with replace(fight.gm, api=cluster.apis[1]).socket() as watcher:
        for _ in range(size(1, 5)):
            with fight.going_on(*cluster.apis):
                fight.wait_for(10)
                cluster.postgres.stop()
                time.sleep(size(0, 12))  # at full size, past the pool's patience
                cluster.postgres.start()
                back = time.monotonic()
                fight.wait_for(10)
                waits.append(time.monotonic() - back)
            cut_off += len(fight.unanswered)
            fight.send_again(cluster.apis[1])
        version = fight.gm.view()["version"]
        watcher.until(lambda frame: version_in(frame) == version)
    for api in cluster.apis:
        assert api.http.get("/healthz").is_success
    assert set(fight.check(cluster.servers[0], *cluster.apis)) == fight.done
    measured("seconds to ten more commands after each restart", [round(w, 1) for w in waits])
    measured("commands refused for want of a database", cut_off)


def test_an_idle_process_answers_its_first_command_after_postgresql_restarts(cluster):
    gm = cluster.apis[0].open_campaign()
    with gm.socket() as socket:
        socket.receive()
        cluster.postgres.restart()
        assert is_ok(ask(socket, {"do": "say", "text": "By socket"}))
    assert gm.do("say", text="By HTTP")["ok"]
