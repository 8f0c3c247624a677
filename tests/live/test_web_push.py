"""Web Push, against a service on loopback: the only host that these tests allow."""

import json
import re
import ssl
import subprocess
import sys
from types import SimpleNamespace

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.http import urlsafe_base64_decode

from combat import models
from combat.live import heartbeat, open_sockets, outbound
from combat.live.web_push import calling, keys
from combat.table import push_address
from combat.table.seats.push_subscriptions import MOST_A_SEAT
from combat.table.storage import store
from tests.support.party import Party, Tab
from tests.support.push_service import Device, decrypt, push_service
from tests.support.servers import ROOT, wait_until


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with push_service(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(autouse=True)
def service(running, monkeypatch):
    tls = ssl.create_default_context(cafile=running.authority)
    monkeypatch.setattr(outbound, "_tls", lambda: tls)
    monkeypatch.setattr(push_address, "HOSTS", re.compile(re.escape(running.host)))
    running.posts, running.script = [], []
    return running


@pytest.fixture
def later(monkeypatch):
    """`later()` does what the tables' threads would, at once. It returns the seconds they took."""
    threads, sleeps = [], []

    def thread(target, args, daemon):
        return SimpleNamespace(start=lambda: threads.append(lambda: target(*args)))

    def run():
        start = sum(sleeps)
        while threads:
            threads.pop()()
        return sum(sleeps) - start

    clock = SimpleNamespace(monotonic=lambda: sum(sleeps), sleep=sleeps.append)
    monkeypatch.setattr(calling, "time", clock)
    monkeypatch.setattr(calling, "threading", SimpleNamespace(Thread=thread))
    monkeypatch.setattr(calling, "connection", SimpleNamespace(close=lambda: None))
    monkeypatch.setattr(calling, "_waiting", {})
    return run


@pytest.fixture
def subscribe(service):
    def subscribe(seat, device=None):
        device = device or Device(service)
        response = Tab.of(seat).post("push", data=device.form)
        assert response.status_code == 204, response.text
        return device

    return subscribe


def ask(party, trait="Strength"):
    return party.gm.do("ask_roll", combatants=["ace"], trait=trait, difficulty="Good")["version"]


def show(party, title="Wanted", to="all"):
    party.gm.do("write", id="poster", title=title, text="Dead or alive")
    party.gm.do("show_page", id="poster", to=to)


def test_the_stand_in_decrypts_the_example_in_rfc_8291():
    private = urlsafe_base64_decode("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")
    auth = urlsafe_base64_decode("BTBZMqHH6r4Tts7J_aSIgg")
    message = urlsafe_base64_decode(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLoc"
        "InmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLV"
        "WGNWQexSgSxsj_Qulcy4a-fN"
    )
    key = ec.derive_private_key(int.from_bytes(private), ec.SECP256R1())
    assert decrypt(message, key, auth) == b"When I grow up, I want to be a watermelon"


def test_a_closed_phone_hears_of_its_turn_once_and_of_nothing_else(either, subscribe, later):
    either.to_turn_of("bo")
    ann, bob = subscribe(either.ann), subscribe(either.bob)
    either.to_turn_of("ace")
    either.bob.do("say", text="Hurry up")
    either.gm.do("wound", who="bo", level="scratch")
    later()
    assert [json.loads(text) for text in ann.received] == [
        {
            "title": "Your turn, Ace",
            "body": "Coffin Creek is waiting for you.",
            "url": f"/t/{either.id}/",
        }
    ]
    assert bob.received == []


def test_a_push_is_signed_with_the_key_that_the_page_was_given(
    party, subscribe, later, service, settings
):
    settings.PHUDGE_PUBLIC_URL = "https://table.example.net"
    subscribe(party.ann)
    ask(party)
    later()
    ((_, headers, _),) = service.posts
    token, key = re.fullmatch(r"vapid t=(.+), k=(.+)", headers["Authorization"]).groups()
    assert key == Tab.of(party.ann).get("push").json()["key"]
    public = ec.EllipticCurvePublicKey.from_encoded_point(
        ec.SECP256R1(), urlsafe_base64_decode(key)
    )
    claims = jwt.decode(token, public, ["ES256"], audience="https://127.0.0.1")
    assert claims["sub"] == "mailto:phudge-table@table.example.net"
    sent = [headers[name] for name in ("Content-Encoding", "TTL", "Urgency")]
    assert sent == ["aes128gcm", "900", "high"]
    assert party.ann.token.rpartition("-")[2] not in f"{headers}{claims}"


def test_the_key_follows_from_the_secret_key_alone(settings):
    """So it is in every backup and every process. A change here ends every subscription."""
    settings.SECRET_KEY = "a" * 50
    assert keys.public_key().startswith("BAT_7KKO-vogfU8u")
    settings.SECRET_KEY = "b" * 50
    assert not keys.public_key().startswith("BAT_7KKO-vogfU8u")


def test_an_asked_roll_and_a_resistance_roll_are_called(either, subscribe, later):
    ann = subscribe(either.ann)
    ask(either)
    later()
    either.gm.do("set_options", options={"own_resistance": True})
    effect = {"condition": {"name": "Dazed"}, "resist": {"trait": "Strength", "difficulty": "Good"}}
    either.gm.do("edit", who="rat", sheet={"powers": [{"name": "Glare", "effects": [effect]}]})
    either.gm.do("use", who="rat", power="Glare", targets=["ace"])
    later()
    assert ann.titles == ["Ace, roll Strength against Good", "Ace, resist Glare"]


def test_a_holder_hears_of_a_chance_to_interrupt(party, subscribe, later):
    party.to_turn_of("ace")
    party.ann.do("hold", who="ace")
    if party.gm.view()["current"] != "rat":
        party.gm.do("give_turn", who="rat")
    ann, bob = subscribe(party.ann), subscribe(party.bob)
    party.gm.do("strike", who="rat", target="bo")
    later()
    assert (ann.titles, bob.titles) == (["Rat lunges at Bo"], [])


def test_a_push_holds_no_hidden_foe_and_no_token(either, subscribe, later):
    either.gm.do("add", sheet={"id": "lurker", "name": "Lurker", "side": "foes"}, hidden=True)
    other_gm = either.add_seat("Cy", "gm")
    ann, cy = subscribe(either.ann), subscribe(other_gm)
    for who in ("lurker", "ace"):
        either.to_turn_of(who)
        later()
    assert "Lurker's turn" in cy.titles
    assert "Your turn, Ace" in ann.titles
    assert b"lurker" not in b"".join(ann.received).lower()
    for seat in (either.ann, other_gm):
        assert seat.token.rpartition("-")[2].encode() not in b"".join(ann.received + cy.received)


def test_a_handout_goes_only_to_those_who_are_shown_it(either, subscribe, later):
    ann, bob, gm = map(subscribe, (either.ann, either.bob, either.gm))
    show(either, "<b>Tom & “Jerry”</b> 🐭", [either.ann.id])
    either.bob.do("say", text="What does it say?")
    later()
    (text,) = ann.received
    assert json.loads(text) == {
        "title": "<b>Tom & “Jerry”</b> 🐭",
        "body": "A handout from Coffin Creek.",
        "url": f"/t/{either.id}/",
    }
    assert bob.received == gm.received == []


def test_a_name_arrives_as_it_was_typed(party, subscribe, later):
    party.ann.do("edit", who="ace", sheet={"name": "<i>Ace</p> & Co"})
    ann = subscribe(party.ann)
    ask(party)
    later()
    assert ann.titles == ["<i>Ace</p> & Co, roll Strength against Good"]


def test_the_gm_hears_of_someone_at_the_door(party, subscribe, later):
    gm, ann = subscribe(party.gm), subscribe(party.ann)
    with party.api.new_browser() as browser:
        browser.post(f"/join/{party.gm.invite}/knock", data={"seat": party.bob.id})
    later()
    assert [title.partition(",")[0] for title in gm.titles] == ["Bob asks to come back"]
    assert ann.received == []


def test_what_is_taken_back_at_once_is_not_sent(party, subscribe, later):
    ann = subscribe(party.ann)
    ask(party)
    party.gm.do("undo")
    show(party)
    party.gm.do("put_page_away", id="poster")
    later()
    assert ann.received == []


@pytest.mark.parametrize("line", ["socket", "polling"])
def test_a_seat_that_is_looking_is_not_bothered(party, subscribe, later, monkeypatch, line):
    monkeypatch.setattr(heartbeat.pulse, "_seen", {})
    ann, version = subscribe(party.ann), ask(party)
    if line == "socket":
        heartbeat.pulse.confirm(party.id, party.ann.id, version)
    else:
        Tab.of(party.ann).read(f"poll?version={version}&seen={version}")
    assert later() == calling.GRACE
    assert ann.received == []
    show(party)
    later()
    assert ann.titles == ["Wanted"]


@pytest.mark.parametrize("is_connected", [False, True])
def test_a_page_in_another_process_is_given_time_to_say_what_it_saw(
    party, subscribe, later, monkeypatch, is_connected
):
    ann, here = subscribe(party.ann), frozenset([party.ann.id] if is_connected else [])
    monkeypatch.setattr(calling, "settings", SimpleNamespace(REDIS_URL="set"))
    monkeypatch.setattr(open_sockets, "connected_seats", lambda _: here)
    ask(party)
    assert later() == calling.GRACE + (heartbeat.EVERY if is_connected else 0)
    assert len(ann.received) == 1


def test_turning_it_off_stops_that_device_alone(party, subscribe, later):
    phone, laptop = subscribe(party.ann), subscribe(party.ann)
    Tab.of(party.ann).post("push", data={"endpoint": phone.form["endpoint"], "off": "1"})
    Tab.of(party.bob).post("push", data={"endpoint": laptop.form["endpoint"], "off": "1"})
    ask(party)
    later()
    assert (len(phone.received), len(laptop.received)) == (0, 1)


@pytest.mark.parametrize("action", ["reissue", "remove"])
def test_a_revoked_link_loses_its_subscriptions_and_what_was_on_its_way(
    party, subscribe, later, action
):
    ann, bob = subscribe(party.ann), subscribe(party.bob)
    show(party)
    Tab.of(party.gm).manage(action, seat=party.ann.id)
    later()
    assert (ann.titles, bob.titles) == ([], ["Wanted"])
    assert models.PushSubscription.objects.get().seat.name == "Bob"


def test_a_deleted_campaign_keeps_none(party, subscribe, later, caplog):
    ann = subscribe(party.ann)
    ask(party)
    Tab.of(party.gm).post("delete", data={"name": "Coffin Creek"})
    later()
    assert (ann.received, caplog.text) == ([], "")
    assert not models.PushSubscription.objects.exists()


@pytest.mark.parametrize(
    ("answers", "sent", "is_kept"),
    [
        ([(404, {})], 1, False),
        ([(410, {})], 1, False),
        ([(403, {})], 1, False),
        ([(307, {"Location": "/elsewhere"})], 1, True),
        ([(429, {"Retry-After": "600"})], 1, True),
        ([(None, {})], 2, True),
        ([(503, {})] * 5, calling.TRIES, True),
    ],
)
def test_the_dead_are_dropped_the_unlucky_are_retried_and_no_redirect_is_followed(
    party, subscribe, later, service, answers, sent, is_kept
):
    ann, service.script = subscribe(party.ann), list(answers)
    ask(party)
    later()
    assert len(service.posts) == len(ann.received) == sent
    assert models.PushSubscription.objects.exists() is is_kept
    assert bool(store.current(party.id).subscribed) is is_kept


def test_a_saved_address_is_checked_again_before_each_push(party, subscribe, later, service):
    subscribe(party.ann)
    models.PushSubscription.objects.update(endpoint=f"http://{service.host}/plain")
    ask(party)
    later()
    assert not models.PushSubscription.objects.exists()


def test_a_seat_keeps_its_newest_few_and_a_browser_has_one_seat(party, subscribe, later):
    devices = [subscribe(party.ann) for _ in range(MOST_A_SEAT + 1)]
    version = party.gm.view()["version"]
    subscribe(party.ann, devices[-1])
    assert party.gm.view()["version"] == version
    subscribe(party.bob, devices[-1])
    ask(party)
    later()
    assert [len(one.received) for one in devices] == [0, *[1] * (MOST_A_SEAT - 1), 0]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("endpoint", "https://127.0.0.1/other-port", "push service"),
        ("endpoint", "", "push service"),
        ("p256dh", "B" + "A" * 86, "keys"),
        ("p256dh", "é", "keys"),
        ("p256dh", "", "keys"),
        ("auth", "c2hvcnQ", "keys"),
    ],
)
def test_a_bad_subscription_is_refused_with_its_cause(party, service, field, value, cause):
    response = Tab.of(party.ann).post("push", data=Device(service).form | {field: value})
    assert response.status_code == 400
    assert cause in response.text
    assert not models.PushSubscription.objects.exists()


def test_they_are_not_in_the_campaign_file_and_undo_passes_over_them(party, subscribe, later):
    before = party.gm.export()
    subscribe(party.ann)
    assert party.gm.export() == before | {"table_version": before["table_version"] + 1}
    assert party.gm.send({"do": "undo"}).is_success
    assert models.PushSubscription.objects.count() == 1


def test_a_command_makes_no_query_for_pushes_and_starts_nothing_without_subscribers(
    party, subscribe, later
):
    def queries(trait):
        with CaptureQueriesContext(connection) as made:
            ask(party, trait)
        return [query["sql"] for query in made]

    without = queries("Strength")
    assert not calling._waiting
    assert "pushsubscription" not in str(without)
    subscribe(party.ann)
    assert len(queries("Agility")) == len(without)
    assert calling._waiting


def test_the_libraries_are_not_loaded_at_start_up():
    code = (
        "import sys, django; django.setup(); import phudge_site.urls, combat.live.web_push.calling;"
        "print(sorted({'webpush', 'jwt', 'email_validator', 'dns'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"


def test_a_service_that_hangs_holds_up_no_command(
    transactional_db, local, subscribe, service, monkeypatch
):
    monkeypatch.setattr(calling, "GRACE", 0)
    party = Party(local)
    ann = subscribe(party.ann)
    service.answering.clear()
    ask(party)
    wait_until(lambda: service.posts, "the first push")
    show(party)
    assert len(service.posts) == 1
    service.answering.set()
    wait_until(lambda: not calling._waiting, "the thread to end")
    assert ann.titles == ["Ace, roll Strength against Good", "Wanted"]
