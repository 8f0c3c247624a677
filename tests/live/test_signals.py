"""Pings and rulers on the socket."""

import json

from tests.support.client import Api
from tests.support.fog import BACK_ROOM, CORNER, HALL, build_house
from tests.support.party import Party
from tests.support.servers import Server


def on_a_floor(api):
    party = Party(api)
    party.gm.do("add_scene", id="street", name="Street")
    party.gm.do("add_scene", id="cellar", name="Cellar")
    party.gm.do("show_scene", scene="street")
    return party


def ping(**changes):
    return {"signal": "ping", "scene": "street", "points": [[3, 4]], **changes}


def test_a_ping_reaches_the_others_with_its_senders_name_and_is_not_saved(api):
    party = on_a_floor(api)
    before = party.gm.view()["version"]
    with party.ann.socket() as ann, party.bob.socket() as bob:
        ann.send(ping())
        assert json.loads(bob.until('"signal"')) == ping(seat=party.ann.id, name="Ann")
        bob.send(ping(signal="ruler", points=[]))
        assert json.loads(ann.until('"signal"'))["name"] == "Bob"
    assert party.gm.view()["version"] == before


def test_what_a_gm_measures_in_the_fog_is_shown_to_gms_alone(api):
    party = Party(api)
    build_house(party.gm.do)
    party.gm.do("show_scene", scene="house")
    with party.gm.socket() as gm, party.gm.socket() as other, party.ann.socket() as ann:
        for end, shown in ((CORNER, [HALL, CORNER]), (BACK_ROOM, [])):
            gm.send({"signal": "ruler", "scene": "house", "points": [HALL, end]})
            assert json.loads(other.until('"signal"'))["points"] == [HALL, end]
            assert json.loads(ann.until('"signal"'))["points"] == shown


def test_a_bad_signal_is_refused_and_reaches_nobody(api):
    party = on_a_floor(api)
    refused = [
        (party.add_seat("TV", "spectator"), ping(), "only watch"),
        (party.gm, ping(scene="cellar"), "not the one that is shown"),
        (party.ann, ping(points=[[3, 4000]]), "off the floor"),
        (party.ann, ping(points=[]), "one point"),
        (party.ann, ping(signal="shout"), 'data-field="signal"'),
        (party.ann, ping(name="The Marshal"), "name"),
    ]
    with party.bob.socket() as bob:
        for seat, signal, cause in refused:
            with seat.socket() as socket:
                socket.send(signal)
                assert cause in socket.until('data-ok="false"')
        with party.ann.socket() as ann:
            ann.send(ping(points=[[9, 9]]))
            assert json.loads(bob.until('"signal"'))["points"] == [[9, 9]]


def test_pings_go_through_redis_up_to_a_limit(start, redis_server):
    server = start(Server(env={"REDIS_URL": redis_server.url, "PHUDGE_RATE_LIMITS": "on"}))
    with Api(server.url) as api:
        party = on_a_floor(api)
        with party.ann.socket() as ann, party.bob.socket() as bob:
            for _ in range(121):  # more than two minutes allow, should the minute turn
                ann.send(ping())
            bob.until('"signal"')
            assert "over 60 pings a minute" in ann.until('data-ok="false"')
