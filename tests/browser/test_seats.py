"""Coming and going, and being called back to the table."""

import json
import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.pages import button, catch_up, expect_live, sit, site, starting  # noqa: F401
from tests.support.party import Party, Tab

# A tab in the background, which notes its sounds.
ELSEWHERE = """
    window.tones = 0;
    document.hasFocus = () => false;
    OscillatorNode.prototype.start = () => { window.tones += 1; };
    OscillatorNode.prototype.stop = () => {};
"""


@pytest.fixture
def party(api):
    return Party(api)


@pytest.mark.parametrize("form", ["front", "invite"])
def test_a_plain_form_tapped_twice_is_sent_once(party, phone, form):
    page = phone()
    page.goto("/" if form == "front" else f"/join/{party.gm.invite}")
    page.locator("[name=name]").fill("Cy")
    went = page.locator("form.hot").evaluate(
        """(form) => [1, 2].map(
            () => form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true })))"""
    )
    assert went == [True, False]


def test_a_player_knocks_is_let_in_catches_up_and_is_later_removed(party, laptop, phone):
    gm, ann = sit(laptop(), party.gm), phone()
    party.bob.do("say", text="I take the gold")
    ann.goto(f"/join/{party.gm.invite}")
    button(ann, "I am Ann").tap()
    expect(gm).to_have_title(starting("▶ Ann asks to come back"))
    button(gm, "Let them in").click()
    expect_live(ann)
    button(ann, "Catch up").tap()
    expect(ann.locator("dialog")).to_contain_text("I take the gold")
    expect(gm.locator("#company")).to_have_text("2 of 3 here")

    gm.on("dialog", lambda question: question.accept())
    gm.locator("#company").click()
    gm.get_by_text("Ann's link and seat").click()
    button(gm, "Remove the seat").click()
    expect(ann.locator("main")).to_contain_text("That link opens no seat here")
    expect(gm.locator("#company")).to_have_text("1 of 2 here")


def test_a_gm_who_reissues_their_own_link_plays_on(party, laptop):
    gm = sit(laptop(), party.gm)
    gm.on("dialog", lambda question: question.accept())
    gm.locator("#company").click()
    gm.get_by_text("Your link, for another device").click()
    button(gm, "Reissue the link").click()
    expect(gm.locator(f"#link-{party.gm.id}")).not_to_have_value(re.compile(party.gm.token))
    party.ann.do("say", text="Still there?")
    expect(gm.locator("#log")).to_contain_text("Still there?")
    expect_live(gm)


def test_a_turn_reaches_someone_looking_elsewhere_by_title_and_sound(api, phone):
    party, ann = Party(api, "toys"), phone()
    ann.add_init_script(ELSEWHERE)
    party.to_turn_of("bo")
    sit(ann, party.ann)

    def tones_for_a_turn():
        catch_up(ann, party.to_turn_of("bo")["version"])
        expect(ann).to_have_title("Coffin Creek · Phudge Table")
        ann.evaluate("window.tones = 0")
        party.to_turn_of("ace")
        catch_up(ann, party.bob.do("say", text="No second alert for this")["version"])
        expect(ann).to_have_title(starting("▶ Your turn, Ace"))
        return ann.evaluate("tones")

    button(ann, "Menu").tap()
    assert tones_for_a_turn() == 2
    toggle = ann.get_by_role("button", name="Play a sound")
    toggle.tap()
    expect(toggle).to_have_attribute("aria-pressed", "false")
    assert tones_for_a_turn() == 0


def test_a_home_screen_icon_opens_the_seat_even_without_the_browsers_cookies(party, phone):
    def manifest_of(page):
        answer = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert answer["errors"] == []
        return json.loads(answer["data"])

    ann, app = sit(phone(), party.ann), phone()
    manifest = manifest_of(ann)
    icons = {icon["sizes"]: icon["src"] for icon in manifest["icons"]}
    icons["180x180"] = ann.locator("[rel=apple-touch-icon]").get_attribute("href")
    for sizes, address in icons.items():
        assert "{}x{}".format(*Image.open(BytesIO(ann.request.get(address).body())).size) == sizes
    app.goto(manifest["start_url"])
    button(app, "Sit down as Ann").tap()
    expect_live(app)
    app.goto(manifest["start_url"])
    expect(app.locator("#own")).to_contain_text("Ace")

    on_android = party.api.http.get(
        f"/t/{party.id}/manifest.webmanifest",
        headers={"User-Agent": "Android", "Cookie": Tab.of(party.ann).cookie},
    )
    assert on_android.json()["start_url"] == f"/t/{party.id}/"
    tv = party.add_seat("TV", "spectator")
    assert Tab.watching(tv).get("manifest.webmanifest").json()["start_url"] == f"/watch/{tv.token}/"


def test_a_spectator_follows_the_fight_and_an_overlay_is_see_through(party, laptop):
    tv = sit(laptop(), party.add_seat("TV", "spectator"))
    party.to_turn_of("ace")
    expect(tv.locator("#prompt")).to_contain_text("Ace's turn")
    expect(tv.locator("#felt [data-card]")).to_have_count(3)
    expect(tv.locator("[data-command]")).to_have_count(0)
    tv.goto(tv.url + "?overlay")
    for layer in ("html", "body"):
        expect(tv.locator(layer)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        expect(tv.locator(layer)).to_have_css("background-image", "none")


def test_a_pinned_picture_and_note_appear_and_an_asked_roll_takes_one_tap(
    party, laptop, phone, tmp_path
):
    gm, ann = sit(laptop(), party.gm), sit(phone(), party.ann)
    Image.new("RGB", (40, 30)).save(tmp_path / "poster.png")
    button(gm, "Menu").click()
    button(gm, "Pin a note").click()
    gm.get_by_label("The note").fill("Wanted: Bart")
    gm.get_by_label("A picture").set_input_files(tmp_path / "poster.png")
    button(gm, "Pin it").click()
    expect(ann.locator("#pinned")).to_contain_text("Wanted: Bart")
    expect(ann.locator("#pinned img")).to_have_js_property("naturalWidth", 40)

    button(gm, "Ask for a roll").click()
    button(gm.locator("dialog"), "Strength").click()
    button(ann, starting("Roll Strength")).tap()
    expect(gm.locator("#log")).to_contain_text("Ace rolls Strength")
    expect(ann.locator("#asks")).to_be_empty()
