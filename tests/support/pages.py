"""Driving the table's page."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import Locator, Page, expect

from combat.live.credentials import cookie_name
from tests.support.client import Seat


@pytest.fixture
def site(chromium, shared_server):
    """Import this where a test needs no server of its own. Browsers count it as secure."""
    return SimpleNamespace(url=shared_server.url, public_url=shared_server.url)


def button(within: Page | Locator, name: str | re.Pattern[str]) -> Locator:
    return within.get_by_role("button", name=name, exact=True)


def starting(words: str) -> re.Pattern[str]:
    return re.compile("^" + re.escape(words))


def expect_live(page: Page) -> None:
    expect(page.locator("#connection")).to_have_text("live")


def sit(page: Page, seat: Seat, state: str | re.Pattern[str] = "live") -> Page:
    """With the cookie that "Sit down" gives, so that the seat's link leads straight on."""
    if seat.view()["you"]["role"] != "spectator":
        cookie = {"name": cookie_name(seat.campaign), "value": seat.token, "url": seat.api.url}
        page.context.add_cookies([cookie])
    page.goto(f"{seat.api.url}/seat/{seat.token}")
    expect(page.locator("#connection")).to_have_attribute("data-state", state)
    return page


def catch_up(page: Page, version: object) -> None:
    page.locator(f'body[data-version="{version}"]').wait_for()


def show_tab(page: Page, name: str) -> None:
    """One of "table", "cast" and "story". A laptop has them all in view already."""
    if (tab := page.locator(f".tabs [data-show={name}]")).is_visible():
        tab.click()


def open_dialog(page: Page, name: str) -> None:
    """As any opener does, so that a test can reach a dialog in one step."""
    page.evaluate(
        """(name) => {
            const opener = document.body.appendChild(document.createElement("button"));
            opener.setAttribute("hx-get", `dialog/${name}`);
            htmx.process(opener);
            document.getElementById("dialog-body").replaceChildren();
            opener.click();
            opener.remove();
        }""",
        name,
    )
    expect(page.locator("#dialog-title")).to_be_visible()


class Evening:
    """A GM and players who use the pages alone, and keep in step."""

    def __init__(self, gm: Page, campaign: str) -> None:
        self.gm, self.players = gm, []
        gm.goto("/")
        gm.get_by_label("Campaign name").fill(campaign)
        button(gm, "Open the table").click()
        self.invite = gm.get_by_label("Invite link").input_value()
        button(gm, "To the table").click()

    def join(self, page: Page, name: str, character: str) -> Page:
        page.goto(self.invite)
        page.get_by_label("Your name").fill(name)
        button(page, starting(character)).tap()
        expect_live(page)
        self.players.append(page)
        catch_up(self.gm, page.locator("body").get_attribute("data-version"))
        return page

    def press(self, control: Locator) -> None:
        """Press what sends a command, and wait until every page shows it."""
        version = int(control.page.locator("body").get_attribute("data-version"))
        control.click()
        for page in (self.gm, *self.players):
            catch_up(page, version + 1)

    @property
    def round(self) -> int:
        return int(self.gm.locator("#status b").inner_text().split()[-1])

    @property
    def headline(self) -> str:
        return self.gm.locator("#prompt [data-headline]").text_content()

    def keep_cards(self) -> None:
        for page in self.players:
            if (keep := page.locator("button.go", has_text="Keep the")).count():
                self.press(keep)

    def end_turn(self) -> None:
        """By whoever's it is, which must be exactly one seat."""
        (page,) = [p for p in (self.gm, *self.players) if p.locator("#prompt.hot").count()]
        self.press(button(page, "End turn"))

    def play_until(self, name: str, round_: int = 1) -> None:
        for _ in range(40):
            self.keep_cards()
            if self.headline == f"{name}'s turn" and self.round >= round_:
                return
            if self.headline == "A deal is due":
                self.press(button(self.gm, "Deal the cards"))
            else:
                self.end_turn()
        raise AssertionError(f"The turn never came to {name}.")
