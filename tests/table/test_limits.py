"""Rate limits, the host key, and how many seats a table holds."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from combat.table import limits
from combat.table.seats import seating

NEW = {"name": "Creek", "rules": "toys"}


@pytest.fixture
def clock(party, settings, monkeypatch):
    """Turns the limits on, at two a minute, in a minute that lasts until the test moves it on."""
    clock = SimpleNamespace(now=0, time=lambda: clock.now, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    for name in ("COMMANDS", "NEW_CAMPAIGNS", "ARRIVALS"):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), per_minute=2))
    settings.PHUDGE_RATE_LIMITS = True
    limits._tally.cache_clear()
    yield clock
    limits._tally.cache_clear()


def test_one_seat_going_too_fast_waits_a_minute_and_holds_up_nobody_else(party, clock):
    answers = [party.ann.send({"do": "say", "text": "Hi"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert "over 2 commands a minute" in answers[-1].json()["error"]
    party.bob.do("say", text="Still here")
    clock.now += 60
    party.ann.do("say", text="Back")


def test_a_wrong_token_does_not_use_up_a_seats_allowance(party, clock):
    mistyped = replace(party.ann, token=party.ann.token[:-26] + "a" * 26)
    assert {mistyped.send({"do": "say", "text": "Hi"}).status_code for _ in range(3)} == {401}
    party.ann.do("say", text="Hi")


def test_the_page_and_the_api_share_one_limit_on_new_campaigns(local, clock):
    statuses = [
        local.http.post("/api/v1/campaigns", json=NEW).status_code,
        local.http.post("/", data=NEW).status_code,
        local.http.post("/", data=NEW).status_code,
        local.http.post("/api/v1/campaigns", json=NEW).status_code,
    ]
    assert statuses == [200, 200, 429, 429]


def test_arrivals_at_one_table_are_limited(local, party, clock):
    joins = ({"invite": party.gm.invite, "name": name} for name in "XYZ")
    statuses = [local.http.post("/api/v1/join", json=body).status_code for body in joins]
    assert statuses == [200, 200, 429]


def test_a_full_table_says_so(local, party):
    for number in range(seating.MOST_SEATS - 3):
        local.join(party.gm.invite, f"Guest {number}")
    response = local.http.post("/api/v1/join", json={"invite": party.gm.invite, "name": "Late"})
    assert "full" in response.json()["error"]


@pytest.mark.parametrize(("key", "status"), [("", 403), ("wrong", 403), ("sesame", 200)])
def test_a_host_key_is_needed_to_open_a_campaign_but_not_to_join(
    local, party, settings, key, status
):
    settings.PHUDGE_HOST_KEY = "sesame"
    by_api = local.http.post("/api/v1/campaigns", json=NEW, headers={"Phudge-Host-Key": key})
    by_page = local.http.post("/", data=NEW | {"host_key": key})
    assert (by_api.status_code, by_page.status_code) == (status, status)
    assert 'name="host_key"' in local.http.get("/").text
    assert "sesame" not in by_page.text
    local.join(party.gm.invite, "Cy")
