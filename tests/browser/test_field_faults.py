"""What has gone wrong at other online tables, in each game."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import Api
from tests.support.pages import button, catch_up, expect_live, sit, site  # noqa: F401
from tests.support.party import Party, Tab, rules, story  # noqa: F401


@pytest.fixture
def party(api, rules):  # noqa: F811
    return Party(api, rules)


def count(party, words):
    return sum(words in line for line in story(party.gm))


def say(page, text):
    page.get_by_label("Say something").fill(text)
    page.get_by_label("Say something").press("Enter")


@pytest.mark.usually_in("toys")
def test_a_double_tap_ends_one_turn_even_if_the_next_is_already_shown(party, laptop):
    party.gm.do("add", sheet={"id": "cat", "name": "Cat", "side": "foes"})
    party.gm.do("start", combatants=["rat", "cat"])
    party.to_turns()
    gm = sit(laptop(), party.gm)
    gm.evaluate(
        """async () => {
            const timeStamp = { value: performance.now() };
            const tap = (detail) => {
                const click = new MouseEvent("click", { bubbles: true, detail });
                Object.defineProperty(click, "timeStamp", timeStamp);
                document.querySelector("[data-key=e]").dispatchEvent(click);
            };
            tap(1);
            tap(1);
            await new Promise((shown) => document.addEventListener("table:changed", shown));
            tap(2);
        }"""
    )
    say(gm, "Done")
    expect(gm.locator("#log")).to_contain_text("Done")
    assert count(party, "ends the turn") == 1
    expect(gm.locator("#toast")).to_be_empty()


@pytest.mark.usually_in("deadlands")
def test_typing_focus_and_a_half_made_choice_outlast_other_peoples_moves(party, laptop):
    party.gm.do("add", sheet={"id": "cat", "name": "Cat", "side": "foes"})
    party.to_turn_of("ace")
    ann = sit(laptop(), party.ann)
    chat, target = ann.get_by_label("Say something"), ann.get_by_role("radio", name="Cat")
    target.check()
    chat.fill("Cover me")
    ann.get_by_label("Who hears it").select_option(party.bob.id)
    chat.press("ArrowLeft")
    party.gm.do("add", sheet={"name": "Bat", "side": "foes"})
    party.api.join(party.gm.invite, "Cy")
    catch_up(ann, party.gm.do("wound", who="ace", level="scratch")["version"])
    expect(ann.get_by_role("radio", name="Bat")).to_be_attached()
    expect(target).to_be_checked()
    party.gm.do("wound", who="cat", level="scratch")
    expect(target).to_have_accessible_name(re.compile(r"Cat \d+% · Scratch"))
    ann.keyboard.type("yself and m")
    expect(chat).to_have_value("Cover myself and me")
    ann.keyboard.press("Enter")
    expect(ann.locator("#log")).to_contain_text("Ann whispers to Bob")

    button(ann.locator("#own"), "Roll").click()
    button(ann, "With options…").click()
    ann.locator("dialog").get_by_label("Difficulty").select_option("Great")
    ann.locator("dialog summary", has_text="More").click()
    skill = ann.locator("dialog").get_by_label("Another skill")
    skill.fill("Whist")
    party.gm.do("set_options", options={"typed_dice": True})
    expect(ann.locator("dialog").get_by_label("Real dice")).to_be_visible()
    ann.keyboard.type("ling")
    ann.locator("dialog").get_by_label("Real dice").fill("-2")
    expect(ann.locator("dialog").get_by_label("Difficulty")).to_have_value("Great")
    button(ann.locator("dialog"), "Roll the dice").click()
    expect(ann.locator("#log .entry").last).to_contain_text(re.compile(r"Whistling[\s\S]*typed"))


def test_a_whisper_is_not_said_aloud_because_its_listener_has_left(api, laptop):
    party = Party(api)
    ann = sit(laptop(), party.ann)
    ann.get_by_label("Say something").fill("I")
    ann.get_by_label("Who hears it").select_option(party.bob.id)
    Tab.of(party.gm).manage("remove", seat=party.bob.id)
    expect(ann.locator("#company")).to_contain_text("of 2 here")
    say(ann, "I cheat")
    expect(ann.locator("#chat .problem")).to_contain_text("Nobody who can be whispered to")
    assert count(party, "I cheat") == 0


class Line:
    """Stands between a page and its socket, and can go silent without closing."""

    def __init__(self, page):
        self.deaf = False
        page.clock.install()
        page.route_web_socket(re.compile("/ws/"), self._connect)

    def _connect(self, page_end):
        server_end = page_end.connect_to_server()
        server_end.on_message(lambda message: self.deaf or page_end.send(message))


@pytest.mark.usually_in("fudge")
def test_a_phone_that_slept_shows_the_present_without_a_reload(party, phone):
    ann = phone()
    line = Line(ann)
    sit(ann, party.ann)
    ann.evaluate("window.neverReloaded = true")
    with party.bob.socket() as bob:
        line.deaf = True
        party.to_turn_of("ace")
        party.gm.do("wound", who="ace", level="scratch")
        party.bob.do("say", text="Wake up")
        bob.until("Wake up")
    expect(ann.locator("#between")).to_contain_text("No fight")
    ann.clock.fast_forward("10:00")
    line.deaf = False
    ann.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ann.locator("#prompt")).to_contain_text("Your turn, Ace")
    expect(ann.locator("#log .entry", has_text="Wake up")).to_have_count(1)
    expect(ann.locator("#own").get_by_role("img", name="Scratch: 1 of")).to_be_visible()
    expect_live(ann)
    assert ann.evaluate("window.neverReloaded")


def test_a_command_whose_answer_is_lost_is_sent_again_and_counts_once(api, laptop):
    party, gm = Party(api), laptop()
    line = Line(gm)
    sit(gm, party.gm)
    line.deaf = True
    wound = button(gm, "Give Ace a Scratch wound")
    with party.ann.socket() as ann, gm.expect_response("**/command"):
        wound.click()
        ann.until("Scratch: 1 of")
        gm.clock.fast_forward(6000)
    expect(wound).not_to_have_attribute("aria-busy", "true")
    assert party.gm.view()["combatants"]["ace"]["wounds"]["scratch"] == 1


def test_behind_a_proxy_without_websockets_the_page_says_so_and_plays_on(behind_proxy, phone):
    _, proxy = behind_proxy(passes_sockets=False)
    with Api(proxy.url, tls=proxy.tls) as api:
        # Both at once, since each has to wait for its socket to fail.
        parties = [Party(api, game) for game in ("deadlands", "toys")]
        pages = [sit(phone(ignore_https_errors=True), one.ann, re.compile(".")) for one in parties]
        for party, ann in zip(parties, pages, strict=True):
            expect(ann.locator("#connection")).to_have_text("no WebSocket: polling")
            party.to_turn_of("ace")
        for party, ann in zip(parties, pages, strict=True):
            ended = count(party, "Ace ends the turn")
            button(ann, "End turn").tap()
            expect(ann.locator("#prompt")).not_to_contain_text("Your turn")
            assert count(party, "Ace ends the turn") == ended + 1


@pytest.mark.usually_in("deadlands")
def test_markup_in_a_name_or_message_stays_text_when_pushed_or_announced(party, laptop):
    nasty = '<img src=x hx-get="/gone" hx-trigger="load">'
    ann = sit(laptop(), party.ann)
    party.gm.do("edit", who="ace", sheet={"name": nasty})
    party.to_turn_of("ace")
    party.bob.do("say", text=f'</div><div id="now" hx-swap-oob="true">{nasty}')
    expect(ann.locator("#announcer")).to_contain_text("hx-swap-oob")
    expect(ann.locator("#prompt")).to_contain_text(f"Your turn, {nasty}")
    expect(ann.locator("img[src=x]")).to_have_count(0)
