"""Making, building, showing, copying and deleting scenes, from the page."""

import base64
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.pages import (  # noqa: F401
    button,
    catch_up,
    expect_live,
    open_dialog,
    sit,
    site,
    starting,
)
from tests.support.party import Party, rules  # noqa: F401

_png = BytesIO()
Image.new("RGB", (90, 60), "teal").save(_png, "PNG")
PNG = _png.getvalue()


@pytest.fixture
def party(api, rules):  # noqa: F811
    party = Party(api, rules)
    party.gm.do("add_scene", id="yard", name="The yard")
    party.gm.do("show_scene", scene="yard")
    return party


def bring_picture(page, how, onto="body"):
    """Drop or paste one. Returns whether the page took it."""
    return page.evaluate(
        """([how, onto, encoded]) => {
            const data = new DataTransfer();
            const bytes = Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0));
            data.items.add(new File([bytes], "Old_mill.png", { type: "image/png" }));
            const options = { bubbles: true, cancelable: true };
            const event = how === "drop"
                ? new DragEvent(how, { ...options, dataTransfer: data })
                : new ClipboardEvent(how, { ...options, clipboardData: data });
            return !document.querySelector(onto).dispatchEvent(event);
        }""",
        [how, onto, base64.b64encode(PNG).decode()],
    )


def expect_builder(page):
    expect(page.get_by_role("heading", name="Only you see this scene")).to_be_visible()
    expect_live(page)


@pytest.mark.usually_in("toys")
def test_a_scene_is_made_and_built_in_mid_fight_while_a_phone_watches(party, laptop, phone):
    party.to_turn_of("ace")
    gm, ann = sit(laptop(), party.gm), sit(phone(), party.ann)
    watched = ann.locator("main").inner_text()
    gm.keyboard.press("s")
    button(gm, "New scene").click()
    gm.locator("#new-scene").get_by_label("Name", exact=True).fill("The attic")
    button(gm, starting("A plain floor")).click()
    expect_builder(gm)
    button(gm, "+ Add").click()
    gm.locator("dialog .tile").first.click()
    expect(button(gm, "Launch into the fight")).to_be_attached()
    gm.keyboard.press("Escape")
    catch_up(ann, party.gm.view()["version"])
    assert ann.locator("main").inner_text() == watched
    expect(gm.locator("#undo")).not_to_contain_text("at the table")

    party.to_turn_of("rat")
    expect(gm.get_by_role("heading", name="The table is waiting for you")).to_be_visible()
    with gm.expect_event("dialog", lambda asked: asked.dismiss() or True) as asking:
        button(gm, starting("↶ Undo at the table")).click(no_wait_after=True)
    assert "not in this scene" in asking.value.message

    button(gm, "Show it…").click()
    expect(gm.locator("dialog")).to_contain_text("without Rat")
    assert party.gm.view()["current"] == "rat"
    button(gm.locator("dialog"), "Show it").click()
    gm.wait_for_url(f"**/t/{party.id}/")
    expect(ann.locator("#status")).to_have_attribute("data-scene", "The attic")


@pytest.mark.usually_in("fudge")
def test_on_a_phone_a_scene_is_copied_deleted_brought_back_found_and_shown(party, phone):
    for number in range(9):
        party.gm.do("add_scene", name=f"Room {number}")
    party.gm.do("add_scene", name="Café")
    gm = sit(phone(), party.gm)
    button(gm, "The yard").tap()
    button(gm, "More for Café").click()
    button(gm, "Copy").click()
    button(gm, "More for Café (copy)").click()
    button(gm, "Delete").click()
    expect(button(gm, "More for Café")).to_be_attached()
    expect(button(gm, "More for Café (copy)")).to_have_count(0)
    gm.get_by_label("Find a scene").fill("cafe")
    button(gm.locator("dialog"), starting("↶ Undo")).click()
    expect(gm.locator("#scene-filter")).to_contain_text("2 of 12")
    expect(gm.locator(".scene-card:visible")).to_have_count(2)
    assert gm.evaluate("dialog.scrollWidth <= dialog.clientWidth")
    button(gm, starting("Café (copy)")).click()
    expect(gm.locator("dialog")).to_be_hidden()
    expect(gm.locator("#status")).to_have_attribute("data-scene", "Café (copy)")


def test_a_picture_is_offered_as_a_scene_unless_it_is_meant_for_something_else(api, laptop):
    party = Party(api)
    gm = sit(laptop(), party.gm)
    assert not bring_picture(gm, "paste", "#chat input")
    open_dialog(gm, "pin")
    assert not bring_picture(gm, "drop", "#pin [type=file]")
    gm.keyboard.press("Escape")
    version = party.gm.view()["version"]
    assert bring_picture(gm, "paste")
    expect(gm.locator("#new-scene").get_by_label("Name", exact=True)).to_have_value("Old mill")
    assert bring_picture(gm, "drop", "#new-scene")
    expect(gm.locator(".dropped-picture")).to_be_visible()
    assert party.gm.view()["version"] == version
    button(gm, starting("A backdrop")).click()
    expect_builder(gm)

    button(gm, "Old mill").click()
    button(gm, "New scene").click()
    with gm.expect_file_chooser() as choosing:
        button(gm, starting("A map")).click()
    choosing.value.set_files({"name": "Cellar.png", "mimeType": "image/png", "buffer": PNG})
    expect(gm.locator("#status")).to_have_attribute("data-scene", "Cellar")
    expect_live(gm)
    gm.keyboard.press("s")
    expect(gm.locator(".scene-thumbnail img").last).to_have_js_property("naturalWidth", 90)


def test_the_builder_works_by_polling(api, laptop):
    party = Party(api)
    party.gm.do("add_scene", id="attic", name="The attic")
    gm = sit(laptop(), party.gm)
    gm.route_web_socket("**/ws/**", lambda socket: socket.close())
    gm.goto(f"/t/{party.id}/scene/attic/")
    button(gm, "Bring here…").click()
    gm.locator("dialog").get_by_label("Rat").check()
    button(gm, "Bring them here").click()
    expect(gm.locator("#roster")).to_contain_text("Rat")
    open_dialog(gm, "send?who=rat")
    button(gm, "Travels with the heroes").click()
    expect(button(gm, "Travels with the heroes")).to_have_attribute("aria-pressed", "true")
    gm.keyboard.press("Escape")
    button(gm, "Launch").click()
    gm.wait_for_url(f"**/t/{party.id}/")
    assert party.gm.view()["phase"] != "idle"
