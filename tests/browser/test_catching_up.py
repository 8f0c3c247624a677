"""A player whose phone was cut off is told what happened meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, catch_up, expect_live, show_tab, sit, site  # noqa: F401
from tests.support.party import Party

# A socket that can die without closing, and a screen that can be locked.
UNRELIABLE = """
    Object.assign(window, { isDead: false, isLocked: false, sent: [] });
    Object.defineProperty(document, "hidden", { get: () => window.isLocked });
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            this.addEventListener("message", (event) => isDead && event.stopImmediatePropagation());
            window.line = this;
        }
        send(message) {
            sent.push(JSON.parse(message));
            if (!isDead) super.send(message);
        }
    };
"""


@pytest.fixture
def party(api):
    party = Party(api)
    party.ann.do("say", text="Evening, all")
    return party


@pytest.fixture
def ann(party, phone):
    page = phone()
    page.add_init_script(UNRELIABLE)
    page.clock.install()
    sit(page, party.ann)
    catch_up(page, party.bob.do("say", text="Seen live")["version"])
    return page


def wound(party):
    party.gm.do("wound", who="ace", level="hurt")
    return [party.bob.do("say", text=f"Line {n}") for n in range(4)][-1]["version"]


def expect_to_catch_up(page):
    expect(button(page, "Catch up")).to_be_in_viewport(ratio=1)
    button(page, "Catch up").tap()
    entries = page.locator("dialog .entry:visible")
    expect(entries).to_have_count(5)
    expect(entries.first).to_contain_text("Hurt")
    expect(entries.first).to_be_in_viewport(ratio=1)
    button(page, "Back to the table").tap()
    expect(page.locator("#missed")).to_have_count(0)


def test_a_reload_after_a_silent_death_offers_it_all_until_it_is_taken(party, ann):
    ann.evaluate("isDead = true")
    wound(party)
    for _ in range(2):
        ann.reload()
        expect_live(ann)
    expect_to_catch_up(ann)
    ann.reload()
    expect_live(ann)
    expect(ann.locator("#missed")).to_have_count(0)


def test_a_page_that_reconnects_offers_it_in_view_on_every_tab(party, ann):
    ann.evaluate("isDead = true")
    wound(party)
    ann.clock.fast_forward(30_000)
    for tab in ("cast", "story", "table"):
        ann.locator(f"[data-show={tab}]").tap()
        ann.locator("main").evaluate("(main) => main.scrollTo(0, main.scrollHeight)")
        expect(button(ann, "Catch up")).to_be_in_viewport(ratio=1)
    expect_to_catch_up(ann)


def test_what_came_to_a_locked_phone_is_not_seen(party, ann):
    ann.evaluate("isLocked = true")
    catch_up(ann, wound(party))
    ann.evaluate("isLocked = false; line.close()")
    expect_to_catch_up(ann)


def test_a_page_that_polls_offers_it_only_after_it_was_cut_off(party, phone):
    ann = phone()
    ann.add_init_script("window.WebSocket = class { close() {} }")
    sit(ann, party.ann, "reconnecting")
    catch_up(ann, party.bob.do("say", text="Seen by polling")["version"])
    with ann.expect_event("requestfailed"):
        ann.context.set_offline(True)
    wound(party)
    ann.context.set_offline(False)
    expect_to_catch_up(ann)


def test_a_page_that_comes_back_to_an_upgraded_server_reloads_and_keeps_its_typing(
    party, ann, visitors
):
    show_tab(ann, "story")
    ann.locator("#chat [name=text]").fill("Half a")
    ann.route("**/connection.js", lambda route: route.fulfill(status=404), times=1)
    ann.context.set_offline(True)
    expect(ann.locator("#connection")).not_to_have_text("live")
    with ann.expect_event("load"):
        ann.context.set_offline(False)
    expect_live(ann)
    expect(ann.locator("#chat [name=text]")).to_have_value("Half a")
    assert len(visitors.errors) == 1  # the script that has moved
    visitors.errors.clear()


def test_a_run_of_commands_is_confirmed_in_one_message(party, ann):
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 3)
    catch_up(ann, party.bob.do("say", text="First")["version"])
    ann.evaluate("sent.length = 0")
    catch_up(ann, latest := wound(party))
    ann.clock.run_for(2000)
    assert ann.evaluate("sent") == [{"seen": latest}]
