"""The autopilot and the forecast on real servers."""

from dataclasses import replace

from combat.autopilot.forecast.queue import MOST_WAITING
from combat.live.credentials import cookie_name
from tests.support.client import Api
from tests.support.servers import Server, wait_until

# Nobody ever lands a hit, so every turn is two attacks.
DODGER = {
    "attributes": {"Dexterity": "Terrible", "Mobility": "Superb"},
    "skills": {"Dodge": "Legendary"},
}


def playroom(api, foes=1):
    gm = api.open_campaign(rules="toys")
    gm.do("add", sheet={"name": "Ted", **DODGER})
    gm.do("add", sheet={"name": "Moth", "side": "foes", **DODGER}, count=foes)
    gm.do("start")
    return gm


def attacks(gm):
    lines = (line["text"] for entry in gm.log()["entries"] for line in entry["lines"])
    return [text.partition(" attacks")[0] for text in lines if " attacks " in text]


def forecast_of(gm):
    return gm.request("GET", "/forecast").json()


def test_it_survives_a_restart_and_two_processes_act_once(start, redis_server, database_url):
    first = start(Server(env={"REDIS_URL": redis_server.url, "DATABASE_URL": database_url}))
    with Api(first.url) as api:
        gm = playroom(api, foes=3)
        gm.do("autopilot", foes=True, pace=0.05)
        first.kill()
        first.start()
        second = start(Server(first.data, env=first.env))
        with Api(second.url) as other_api:
            there = replace(gm, api=other_api)
            there.do("end_turn", who="ted")
            # Each look sets that process's own autopilot going too.
            wait_until(lambda: min(gm.view()["round"], there.view()["round"]) == 2, "round 2")
            assert attacks(gm) == [f"Moth {n}" for n in (1, 1, 2, 2, 3, 3)]

            gm.request("POST", "/forecast", json={"fights": 10_000})
            assert there.request("DELETE", "/forecast").json()["status"] == "cancelled"
            assert forecast_of(gm)["status"] == "cancelled"


def test_its_moves_reach_a_players_socket_unasked(api):
    gm = playroom(api)
    gm.do("autopilot", foes=True, pace=0)
    with api.join(gm.invite, "Ann").socket() as socket:
        gm.do("end_turn", who="ted")
        socket.until("attacks Ted")
        assert not any("Autopilot" in frame for frame in socket.received)


def test_a_command_over_a_socket_can_hand_it_the_turn(api):
    gm = playroom(api)
    gm.do("autopilot", foes=True, pace=0)
    with gm.socket() as socket:
        socket.send({"do": "end_turn", "who": "ted", "key": "mine"})
        assert 'data-ok="true"' in socket.until('data-key="mine"')
        socket.until("attacks Ted")


def test_a_forecast_of_a_scene_is_the_gms_alone_and_changes_nothing(api):
    gm = api.open_campaign()
    ann = api.join(gm.invite, "Ann")
    ann.do("add", ready_made="Cora Vance")
    assert "no foes" in gm.request("POST", "/forecast").json()["error"]
    gm.do("add_scene", id="ford", name="Ford")
    gm.do("add", ready_made="Bandit", scene="ford")
    before = gm.view(), gm.log()

    wanted = {"scene": "ford", "fights": 40, "seed": 1}
    wait_until(lambda: gm.request("POST", "/forecast", json=wanted).is_success, "a place")
    assert forecast_of(gm)["title"] == "Ford"
    wait_until(lambda: forecast_of(gm)["status"] == "done", "the forecast")
    report = forecast_of(gm)["report"]
    assert (report["fights"], list(report["risks"])) == (40, ["cora-vance"])
    assert 0 < report["heroes"] < 1
    assert (gm.view(), gm.log()) == before
    as_first_released = {"encounter": f"{gm.campaign}ford", "fights": 1}
    assert gm.request("POST", "/forecast", json=as_first_released).json()["title"] == "Ford"
    assert {ann.request(way, "/forecast").status_code for way in ("GET", "POST", "DELETE")} == {403}


def cookie(seat):
    return f"{cookie_name(seat.campaign)}={seat.token}"


def test_the_queue_is_bounded_and_cancelling_makes_room(api):
    gms = [playroom(api) for _ in range(MOST_WAITING + 2)]

    def ask(gm):
        return gm.request("POST", "/forecast", json={"fights": 10_000}).status_code

    try:
        for gm in gms[:-1]:
            wait_until(lambda gm=gm: ask(gm) == 200, "a place in the queue")
        assert ask(gms[-1]) == 429
        assert forecast_of(gms[1])["status"] == "waiting"
        gms[0].request("DELETE", "/forecast")
        wait_until(lambda: forecast_of(gms[1])["status"] == "running", "the next forecast")
        assert ask(gms[-1]) == 200
    finally:
        for gm in gms:
            gm.request("DELETE", "/forecast")
