import re

from playwright.sync_api import expect


def test_a_lone_visitor_plays_against_the_autopilot_and_looks_from_the_gms_seat(laptop):
    page = laptop()
    page.goto("/")
    page.get_by_role("button", name="Trouble under the bed").click()
    expect(page.locator("#trial")).to_contain_text("You have two actions")
    expect(page.locator("#connection")).to_have_text("live")
    expect(page.locator(".centre .go:visible")).to_be_in_viewport()

    page.get_by_role("button", name="Invite a friend").click()
    expect(page.get_by_label("Invite link")).to_be_visible()
    page.get_by_role("button", name="Close").click()

    page.get_by_role("button", name="Look from the GM's seat").click()
    expect(page.locator("body.gm #connection")).to_have_text("live")
    page.get_by_role("button", name="Autopilot…").click()
    page.locator("dialog").get_by_role("button", name="Forecast").click()
    expect(page.locator("#forecast .verdict")).to_contain_text("The heroes win")
    expect(page.locator("#forecast").get_by_role("img")).to_be_visible()
    page.get_by_role("button", name="Close").click()

    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#autopilot")).to_contain_text("Autopilot is paused")
    page.get_by_role("button", name="Play this turn").click()
    expect(page.locator("#log")).to_contain_text(re.compile(r"Zoomer Rex (moves|attacks)"))
    page.get_by_role("button", name="Back to your character").click()
    expect(page.get_by_role("button", name="Invite a friend")).to_be_visible()
