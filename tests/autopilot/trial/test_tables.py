"""Opening a trial table, playing it out, and clearing it away."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from combat import models
from combat.autopilot import sending
from combat.autopilot.orders import orders_at
from combat.autopilot.strategies.games import STRATEGIES, trial_of
from combat.autopilot.trial import tables as trials
from combat.live.credentials import cookie_name
from combat.rules.games import GAMES
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import tokens
from combat.table.storage import store

pytestmark = pytest.mark.django_db


def try_it(rules="toys", **form):
    browser = Client()
    response = browser.post("/try", {"rules": rules, **form})
    assert response.status_code == 302
    return browser, response.url.split("/")[2]


def seat_of(browser, campaign):
    return tokens.sit(browser.cookies[cookie_name(campaign)].value)[1]


@pytest.mark.parametrize("rules", [key for key, game in GAMES.items() if trial_of(game)])
def test_a_trial_waits_for_its_visitor_first_and_plays_to_an_ending(rules):
    browser, campaign = try_it(rules)
    while sending.step(store.current(campaign)):
        pass
    table, visitor = store.read(campaign), seat_of(browser, campaign)
    assert table.state.fight.round == 1
    waiting = [table.state.combatants[w] for w in STRATEGIES[rules].waiting_for(table.state)]
    (own,) = [one.id for one in waiting if one.seat == visitor.seat]
    gm = tokens.seat_token(table, trials.other_seat(table, visitor))
    submission.submit(campaign, gm, Envelope({"do": "autopilot", "who": own}))
    while sending.step(store.current(campaign)):
        pass
    assert store.read(campaign).state.fight is None
    assert "Fight again" in browser.get(f"/t/{campaign}/").text


def test_only_a_trials_own_visitor_can_take_the_gms_seat_and_go_back(room):
    browser, campaign = try_it()
    roles = []
    for _ in range(2):
        browser.post(f"/t/{campaign}/change-seat")
        roles.append(seat_of(browser, campaign).role)
    assert roles == ["gm", "player"]
    invite = tokens.invite_token(store.read(campaign))
    assert invite in browser.get(f"/t/{campaign}/dialog/friend").text

    friend, ann = Client(), Client()
    friend.post(f"/join/{invite}", {"name": "Bob", "character": "claim:patience-patch"})
    assert orders_at(store.read(campaign)).chosen == ()  # the autopilot hands the toy over
    ann.cookies[cookie_name(room.id)] = room.ann
    for player, table in ((friend, campaign), (ann, room.id)):
        assert player.post(f"/t/{table}/change-seat").status_code == 403
        assert player.get(f"/t/{table}/dialog/friend").status_code == 403


def test_a_trial_takes_the_host_key_if_there_is_one(settings):
    settings.PHUDGE_HOST_KEY = "sesame"
    assert Client().post("/try", {"rules": "toys"}).status_code == 403
    assert not models.Campaign.objects.exists()
    try_it(host_key="sesame")


def test_only_trials_that_were_left_alone_for_a_day_are_cleared_away(room):
    (_, left), (_, played) = try_it(), try_it()
    long_ago = timezone.now() - timedelta(hours=25)
    models.Campaign.objects.update(created=long_ago)
    models.Event.objects.exclude(campaign=played).update(at=long_ago)
    _, new = try_it()
    assert set(store.versions([room.id, left, played, new])) == {room.id, played, new}


def test_a_server_holds_only_so_many_trials(monkeypatch):
    monkeypatch.setattr(trials, "MOST_TRIALS", 1)
    try_it()
    assert Client().post("/try", {"rules": "toys"}).status_code == 429


def test_a_trial_waits_for_a_fallen_visitor_whom_a_fudge_point_would_save():
    browser, campaign = try_it("fudge")
    table = store.read(campaign)
    gm = tokens.seat_token(table, trials.other_seat(table, seat_of(browser, campaign)))
    smite = {"name": "Smite", "aim": {"shape": "enemies"}, "effects": [{"damage": 9}]}
    for command in (
        {"do": "edit", "who": "brigand", "sheet": {"powers": [smite]}},
        {"do": "give_turn", "who": "brigand"},
        {"do": "use", "who": "brigand", "power": "Smite"},
    ):
        submission.submit(campaign, gm, Envelope(command))
    assert not any(one.is_up for one in store.read(campaign).state.fighters() if one.is_hero)
    sending.step(store.current(campaign))
    assert store.read(campaign).state.combatants["hedge-wizard"].is_up  # by her own points
    submission.submit(campaign, gm, Envelope({"do": "remove", "who": "hedge-wizard"}))
    assert sending.step(store.current(campaign)) is None
    assert "Fudge points can save you" in browser.get(f"/t/{campaign}/").text
