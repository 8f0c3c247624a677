import pytest
from django.test import Client

from combat.autopilot.trial import cookies as trial_cookies
from combat.live.credentials import COOKIE_PREFIX, cookie_name

pytestmark = pytest.mark.django_db
DAY = 24 * 60 * 60


def opened(browser, door="/try", **form):
    campaign = browser.post(door, {"rules": "toys", **form}).url.split("/")[2]
    for name in [name for name, cookie in browser.cookies.items() if not cookie.value]:
        del browser.cookies[name]
    return campaign


def held(browser):
    return {name for name in browser.cookies if name.startswith(COOKIE_PREFIX)}


def test_a_trials_cookie_lasts_two_days_from_either_seat_and_a_campaigns_lasts_on():
    browser = Client()
    campaign, trial = opened(browser, "/", name="Playroom"), opened(browser)
    assert browser.cookies[cookie_name(campaign)]["max-age"] == 400 * DAY
    assert browser.cookies[cookie_name(trial)]["max-age"] == 2 * DAY
    for response in (browser.get(f"/t/{trial}/"), browser.post(f"/t/{trial}/change-seat")):
        assert response.cookies[cookie_name(trial)]["max-age"] == 2 * DAY


def test_a_browser_keeps_its_campaigns_and_only_its_latest_trials():
    browser = Client()
    browser.cookies[cookie_name("elsewhere")] = "another server's"
    campaign = opened(browser, "/", name="Playroom")
    trials = [opened(browser) for _ in range(7)]
    assert held(browser) == set(map(cookie_name, ["elsewhere", campaign, *trials[-5:]]))


def test_cookies_of_tables_that_are_gone_make_room_when_there_are_many():
    browser = Client()
    campaign = opened(browser, "/", name="Playroom")
    for number in range(50):
        browser.cookies[cookie_name(f"gone{number}")] = "token"
    trial = opened(browser)
    assert len(held(browser)) == trial_cookies.MOST_SEATS_HELD
    assert {cookie_name(campaign), cookie_name(trial)} <= held(browser)
