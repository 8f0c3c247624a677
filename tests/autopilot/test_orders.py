"""The autopilot at a saved table, one step at a time, and trial tables."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from combat import models
from combat.autopilot import playing, sending
from combat.autopilot.trial import tables as trials
from combat.live import frames
from combat.live.credentials import cookie_name
from combat.rules.games import GAMES
from combat.rules.refusal import Forbidden, Refusal
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import absence, seating, tokens
from combat.table.storage import store

pytestmark = pytest.mark.django_db
UNHARMED = {"reactions": {"Crushing": "immune"}, "skills": {"Dodge": "Superb"}}


class Playroom:
    """Two foes go first, then Ann's toy. Nobody can hurt anybody."""

    def __init__(self):
        table, gm = seating.open_campaign("Playroom", "toys")
        self.id, self.gm = table.id, tokens.seat_token(table, gm)
        _, ann = seating.add_player(self.id, "Ann")
        self.ann = tokens.seat_token(table, ann)
        for name in ("Moth", "Mite"):
            self.do("add", sheet={"name": name, "side": "foes", **UNHARMED})
        self.do("add", sheet={"name": "Ted", **UNHARMED}, seat=ann.seat)
        self.do("start")

    @property
    def table(self):
        return store.read(self.id)

    def do(self, do, by=None, **arguments):
        return submission.submit(self.id, by or self.gm, Envelope({"do": do, **arguments}))

    def let_it_play(self):
        """Returns whose turn it stopped at."""
        for _ in range(20):
            if not sending.step(self.table):
                return self.table.state.fight.current
        raise AssertionError("it never stops")


@pytest.fixture
def room():
    return Playroom()


def test_with_no_orders_it_has_no_work(room):
    assert not playing.has_work(room.table)
    assert playing.with_orders([room.id]) == []


def test_play_this_turn_plays_that_turn_and_no_later_one(room):
    room.do("play_turn", who="moth")
    assert room.let_it_play() == "mite"
    room.do("end_turn", who="mite")
    room.do("play_turn", who="ted")
    assert room.let_it_play() == "moth"
    assert playing.with_orders([room.id]) == []


def test_only_someone_who_is_waited_for_can_be_played_and_only_by_the_gm(room):
    with pytest.raises(Refusal, match="not waiting for Ted"):
        room.do("play_turn", who="ted")
    for do in ("play_turn", "autopilot"):
        with pytest.raises(Forbidden):
            room.do(do, by=room.ann, who="ted")


def test_foes_left_on_autopilot_play_until_a_player_is_waited_for(room):
    room.do("autopilot", foes=True)
    assert playing.with_orders([room.id]) == [room.id]
    assert room.let_it_play() == "ted"
    room.do("autopilot", who="mite", on=False)
    room.do("end_turn", by=room.ann, who="ted")
    assert room.let_it_play() == "mite"


def test_undo_pauses_it_until_it_is_resumed(room):
    room.do("autopilot", foes=True)
    room.let_it_play()
    room.do("undo")
    assert room.let_it_play() == "mite"
    room.do("autopilot", paused=False)
    assert room.let_it_play() == "ted"


@pytest.mark.parametrize("between", ["the same step", "a pause"])
def test_a_step_worked_out_for_an_older_version_does_nothing(room, between):
    room.do("autopilot", foes=True)
    seen = room.table
    if between == "a pause":
        room.do("autopilot", paused=True)
    else:
        sending.step(seen)
    assert sending.step(seen) is None
    assert room.table.version == seen.version + 1


def test_a_refused_command_pauses_it_and_tells_the_gm(room, monkeypatch):
    wrong = {"do": "end_turn", "who": "ted"}
    monkeypatch.setattr(room.table.game.autopilot, "choose", lambda state, who: wrong)
    room.do("autopilot", foes=True)
    assert room.let_it_play() == "moth"
    assert "It is not Ted" in frames.snapshot(*tokens.sit(room.gm))


def test_a_gm_who_was_away_is_told_what_it_did(room):
    room.do("autopilot", foes=True)
    left_at = room.table.version
    room.let_it_play()
    missed = absence.missed(*tokens.sit(room.gm), since=left_at)
    assert "Moth" in {line.who for passage in missed for line in passage.lines}


def test_it_stops_when_one_side_is_down(room):
    room.do("autopilot", foes=True)
    room.do("wound", who="ted", level="incapacitating")
    assert not playing.has_work(room.table)


def test_a_newcomer_with_a_removed_foes_id_is_not_on_autopilot(room):
    room.do("autopilot", who="moth")
    room.do("remove", who="moth")
    room.do("add", sheet={"name": "Moth", "side": "foes"})
    assert not room.table.orders.cover(room.table.state.combatants["moth"])


def test_a_game_without_an_autopilot_offers_none(room, monkeypatch):
    monkeypatch.setattr(room.table.game, "autopilot", None)
    with pytest.raises(Refusal, match="has no autopilot"):
        room.do("autopilot", foes=True)
    assert "Play this turn" not in frames.snapshot(room.table, tokens.sit(room.gm)[1])
    assert 'value="toys"><b>' not in Client().get("/").text


def try_it(rules="toys", **form):
    browser = Client()
    response = browser.post("/try", {"rules": rules, **form})
    assert response.status_code == 302
    return browser, response.url.split("/")[2]


def seat_of(browser, campaign):
    return tokens.sit(browser.cookies[cookie_name(campaign)].value)[1]


@pytest.mark.parametrize("rules", GAMES)
def test_a_trial_waits_for_its_visitor_first_and_plays_to_an_ending(rules):
    browser, campaign = try_it(rules)
    while sending.step(store.current(campaign)):
        pass
    table, visitor = store.read(campaign), seat_of(browser, campaign)
    assert table.state.fight.round == 1
    waiting = [table.state.combatants[w] for w in table.game.autopilot.waiting_for(table.state)]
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
    assert store.read(campaign).orders.chosen == ()  # the autopilot hands the toy over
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
