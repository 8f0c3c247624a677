"""Dialogs and previews, when answers come late, or not at all."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, catch_up, open_dialog, sit, site  # noqa: F401
from tests.support.party import Party


@pytest.fixture
def table(api, laptop):
    party = Party(api)
    return party, sit(laptop(), party.gm)


def held_back(page, address, press):
    """The request that a press makes, which gets no answer until it is let through."""
    held = []

    def hold(route):
        held.append(route)

    page.route(address, hold, times=1)
    with page.expect_request(address):
        press()
    while not held:
        page.evaluate("0")
    return held[0]


def test_a_later_dialog_overtakes_an_earlier(table):
    _, gm = table
    late = held_back(gm, "**/dialog/menu", button(gm, "Menu").click)
    with gm.expect_event("requestfailed", lambda request: request == late.request):
        gm.locator("#row-rat .name").click()
    late.continue_()
    expect(gm.locator("#dialog-title")).to_contain_text("Rat")
    expect(gm.locator("dialog .toast")).to_be_empty()


def test_a_dialog_opens_though_its_opener_has_gone(table):
    party, gm = table
    gm.locator("#row-rat .name").evaluate(
        "(opener) => opener.setAttribute('hx-get', 'dialog/menu')"
    )
    gm.evaluate("htmx.process(document.body)")
    late = held_back(gm, "**/dialog/menu", gm.locator("#row-rat .name").click)
    party.gm.do("remove", who="rat")
    expect(gm.locator("#row-rat")).to_have_count(0)
    late.continue_()
    expect(gm.locator("dialog")).to_be_visible()


def test_a_live_dialog_follows_its_subject_and_closes_when_it_leaves(table):
    party, gm = table
    gm.locator("#row-rat .name").click()
    expect(gm.locator("#dialog-title")).to_contain_text("Rat")
    party.gm.do("edit", who="rat", sheet={"name": "Mouse"})
    expect(gm.locator("#dialog-title")).to_contain_text("Mouse")
    party.gm.do("remove", who="rat")
    expect(gm.locator("dialog")).to_be_hidden()
    expect(gm.locator("#toast")).not_to_be_empty()


def test_an_opener_that_is_redrawn_as_another_button_opens_nothing(table):
    _, gm = table
    is_fetching = gm.evaluate(
        """async () => {
            const script = document.querySelector("script[src$='/table.js']");
            const { morph } = await import(new URL("regions.js", script.src));
            const tools = document.querySelector(".tools");
            morph(tools, '<button type="button">Other</button>');
            tools.firstElementChild.click();
            return document.querySelector(".htmx-request") !== null;
        }"""
    )
    assert not is_fetching


def test_a_lost_dialog_says_so_and_a_lost_preview_only_empties(table):
    _, gm = table
    gm.route("**/dialog/menu", lambda route: route.abort("connectionreset"))
    button(gm, "Menu").click()
    expect(gm.locator("#toast")).to_have_text("The table cannot be reached just now.")

    open_dialog(gm, "check?who=ace")
    odds = gm.locator("dialog .preview")
    expect(odds).to_contain_text("%")
    gm.route("**/preview", lambda route: route.abort("connectionreset"))
    gm.locator("dialog [name=difficulty]").select_option("Great")
    expect(odds).to_be_empty()
    expect(gm.locator("dialog .toast")).to_be_empty()


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_a_page_that_opens_on_its_turn_shows_the_odds(api, phone, rules):
    party = Party(api, rules)
    party.to_turn_of("ace")
    expect(sit(phone(), party.ann).locator("#now .odds:visible").first).to_contain_text("%")
