"""The same faults, as a person with a browser meets them."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import HOW_TO_GET_CHROMIUM, Visitors, find_chromium, launch
from tests.support.client import Api
from tests.support.servers import PATIENCE

pytestmark = pytest.mark.soak


@pytest.fixture
def sit_down():
    """With a Playwright of its own, gone before any async test can follow."""
    with sync_playwright() as playwright:
        if (executable := find_chromium(playwright)) is None:
            pytest.skip(f"No browser was found. {HOW_TO_GET_CHROMIUM}")
        browser = launch(playwright, executable)

        def sit_down(seat, url):
            page = Visitors(browser, url).open(ignore_https_errors=True)
            cookie = {"name": f"phudge_seat_{seat.campaign}", "value": seat.token, "url": url}
            page.context.add_cookies([cookie])
            page.goto(f"/t/{seat.campaign}/")
            return page

        yield sit_down
        browser.close()


def shows(page, part, text):
    expect(page.locator(part)).to_contain_text(text, timeout=PATIENCE * 1000)


def say(page, text):
    page.get_by_label("Say something").fill(text)
    page.get_by_label("Say something").press("Enter")


def test_a_page_catches_up_by_itself_after_each_part_restarts(cluster, sit_down):
    gm = cluster.apis[0].open_campaign()
    page = sit_down(cluster.apis[1].join(gm.invite, "Ann"), cluster.servers[1].url)
    shows(page, "#connection", "live")
    cluster.redis.kill()
    cluster.servers[1].kill()
    gm.do("say", text="While they were away")
    cluster.postgres.restart()
    cluster.redis.start()
    cluster.servers[1].start()
    shows(page, "#log", "While they were away")
    shows(page, "#connection", "live")
    say(page, "Back again")
    shows(page, "#log", "Back again")


def test_without_websockets_the_page_says_so_and_plays_on(behind_proxy, sit_down):
    server, proxy = behind_proxy(passes_sockets=False)
    with Api(server.url) as api:
        gm = api.open_campaign()
        page = sit_down(api.join(gm.invite, "Ann"), proxy.url)
        shows(page, "#connection", "no WebSocket: polling")
        gm.do("say", text="Can you hear me?")
        shows(page, "#log", "Can you hear me?")
        say(page, "Loud and clear")
        shows(page, "#log", "Loud and clear")
        assert "Loud and clear" in str(gm.log())
