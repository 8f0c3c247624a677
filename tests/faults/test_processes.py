"""One table, served by two processes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import redis

from tests.faults.playing import (
    Fight,
    ask,
    is_ok,
    seats_here,
    version_in,
    wait_for_pushes,
)

pytestmark = pytest.mark.soak


def test_one_table_plays_across_two_processes_and_knows_who_is_here(cluster):
    here, there = cluster.apis
    gm = here.open_campaign()
    ann = there.join(gm.invite, "Ann")
    gm.do("add", sheet={"id": "doc", "name": "Doc", "side": "heroes"}, seat=ann.id)
    with gm.socket() as gms:
        assert seats_here(gms.receive()) == {gm.id}
        with ann.socket() as anns:
            assert seats_here(anns.receive()) == {gm.id, ann.id}
            gms.until(lambda frame: seats_here(frame) == {gm.id, ann.id})
            assert is_ok(ask(gms, {"do": "start"}))
            assert is_ok(ask(gms, {"do": "deal"}))
            dealt = gm.view()["version"]
            anns.until(lambda frame: version_in(frame) == dealt)
            assert is_ok(ask(anns, {"do": "say", "text": "From the other process"}))
            gms.until("From the other process")
            wait_for_pushes(ann, gms)
        gms.until(lambda frame: seats_here(frame) == {gm.id})
    assert replace(gm, api=there).view() == gm.view()


def test_racing_commands_from_two_processes_give_one_legal_history(cluster, size, measured):
    fight = Fight(cluster.apis[0])
    with fight.going_on(*cluster.apis, *cluster.apis):
        fight.wait_for(size(50, 2000))
    assert not fight.unanswered, "A database that is up refused a command: a deadlock?"
    assert set(fight.check(cluster.servers[0], *cluster.apis)) == fight.done
    measured("commands done, refused", (len(fight.done), len(fight.refused)))


def test_a_turn_ends_once_and_a_key_is_spent_once_across_processes(cluster, size, measured):
    gm = Fight(cluster.apis[0], "toys").gm
    gm.do("resist", who="bear")
    seats = [replace(gm, api=api) for api in cluster.apis * 2]
    with ThreadPoolExecutor(len(seats)) as pool:
        for race in range(size(5, 100)):
            view = gm.view()
            ending = {"do": "end_turn", "who": view["current"]}
            answers = pool.map(type(gm).send, seats, [ending] * 4)
            assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
            saying = {"do": "say", "text": "Once", "key": f"race {race}"}
            answers = pool.map(type(gm).send, seats, [saying] * 4)
            assert {answer.json()["version"] for answer in answers} == {view["version"] + 2}
    measured("races of four", 2 * (race + 1))


def test_a_dropped_broadcast_is_healed_by_the_heartbeat(cluster):
    gm = cluster.apis[0].open_campaign()
    with (
        redis.Redis.from_url(cluster.redis.url) as client,
        replace(gm, api=cluster.apis[1]).socket() as socket,
    ):
        socket.receive()
        client.execute_command("ACL", "SETUSER", "default", "-publish")
        try:
            version = gm.do("say", text="Lost on the way")["version"]
            healing = socket.until("Lost on the way")
        finally:
            client.execute_command("ACL", "SETUSER", "default", "+publish")
    assert version_in(healing) == version
    assert 'id="log"' in healing  # a snapshot, so it was not the push
