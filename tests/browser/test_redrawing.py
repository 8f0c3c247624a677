"""A push, or a whole catching up, takes nothing from under the user's hand."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import catch_up, sit, site  # noqa: F401
from tests.support.party import Party

LASTING = "#log, #felt, #roster, #row-ace, #chat select, #now"
OWN_FOLD = "#now details:visible"


@pytest.mark.parametrize(("rules", "is_pushed"), [("deadlands", True), ("toys", False)])
def test_a_redraw_keeps_what_the_user_is_doing(api, laptop, rules, is_pushed):
    party, page = Party(api, rules), laptop()
    for number in range(25):
        party.bob.do("say", text=f"Line {number}")
    party.to_turn_of("ace")
    if not is_pushed:  # a page that polls is sent everything each time
        page.route_web_socket("**/ws/**", lambda socket: socket.close())
    gm = sit(page, party.gm, "live" if is_pushed else "polling")
    gm.locator(OWN_FOLD).first.locator("summary").first.click()
    chat = gm.get_by_label("Say something")
    chat.fill("Psst, now")
    gm.get_by_label("Who hears it").select_option(label="Whisper to Bob")
    chat.press("ArrowLeft")
    gm.locator("#log").evaluate("(log) => { log.scrollTop = 200; }")
    being_read = gm.locator("#log .entry", has_text="Line 12")
    place = being_read.bounding_box()["y"]
    lasting = gm.locator(LASTING).element_handles()
    assert len(lasting) == 6

    api.join(party.gm.invite, "Abe")
    party.gm.do("add", sheet={"id": "cur", "name": "Cur", "side": "foes"})
    party.gm.do("edit", who="ace", sheet={"name": "Deuce"})
    catch_up(gm, party.gm.view()["version"])

    expect(gm.locator("#row-cur")).to_be_visible()
    expect(gm.locator("#row-ace")).to_contain_text("Deuce")
    expect(gm.locator("#chat option", has_text="Abe")).to_be_attached()
    assert all(element.evaluate("(one) => one.isConnected") for element in lasting)
    expect(gm.locator("#chat option:checked")).to_have_text("Whisper to Bob")
    expect(chat).to_be_focused()
    expect(chat).to_have_value("Psst, now")
    expect(chat).to_have_js_property("selectionStart", 8)
    assert being_read.bounding_box()["y"] == pytest.approx(place, abs=1)
    expect(gm.locator(OWN_FOLD).first).to_have_attribute("open", "")


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_the_marks_follow_the_turn(api, laptop, rules):
    party = Party(api, rules)
    party.to_turns()
    ann = sit(laptop(), party.ann)
    for who in ("bo", "ace"):
        catch_up(ann, party.to_turn_of(who)["version"])
        expect(ann.locator("#roster [aria-current]")).to_have_attribute("data-who", who)
        expect(ann.locator("#felt [data-mine]")).to_have_attribute("data-who", "ace")
        outlined = ann.locator(".place :is(.card, .block)").evaluate_all(
            """(pieces) => pieces.filter((one) => getComputedStyle(one).outlineStyle === "solid")
                .map((one) => one.closest(".place").dataset.who)"""
        )
        assert outlined == [who]
