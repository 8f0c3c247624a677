"""Between fights the screen offers little, and the rest comes when it is wanted."""

from playwright.sync_api import expect

from tests.support.pages import button, show_tab, sit, site, starting  # noqa: F401
from tests.support.party import Party


def test_an_evening_with_one_thing_to_do(api, laptop, phone):
    party = Party(api)
    for number in range(20):
        party.bob.do("say", text=f"Line {number}")
    gm, ann = sit(laptop(), party.gm), sit(phone(), party.ann)
    expect(gm.locator(".chores button:visible")).to_have_text(["Open a session"])
    expect(ann.locator("main button:visible", has_text="oll")).to_have_text(["Make a roll"])

    for key, title in (("j", "Journal"), ("c", "Ask for a roll")):
        gm.keyboard.press(key)
        expect(gm.locator("#dialog[open] #dialog-title")).to_have_text(title)
        gm.keyboard.press("Escape")
        expect(gm.locator("#dialog")).to_be_hidden()

    # The chat grows as it is used, and the log that it shortens still follows the table.
    expect(button(gm, "Send")).to_be_hidden()
    expect(gm.get_by_label("Who hears it")).to_be_hidden()
    button(gm, "Speak as…").click()
    button(gm.locator("#voices"), "Rat").click()
    gm.get_by_label("Say something").fill("Squeak")
    expect(gm.get_by_label("Who hears it")).to_be_visible()
    party.bob.do("say", text="Who goes there?")
    expect(gm.locator("#log").get_by_text("Who goes there?")).to_be_in_viewport()

    show_tab(ann, "story")
    party.gm.do("write", id="poster", title="Poster", text="# Wanted")
    party.gm.do("show_page", id="poster", to="all")
    expect(ann.locator("#handout")).to_contain_text("Wanted")
    party.gm.do("ask_roll", combatants=["ace"], trait="Strength", difficulty="Fair")
    button(ann.locator("#handout"), starting("▶")).tap()
    expect(button(ann, starting("Roll Strength"))).to_be_in_viewport()
    expect(button(ann, "Make a roll")).to_be_hidden()

    ann.route("**/js/journal/index.js", lambda route: route.abort("internetdisconnected"))
    button(ann, "Journal").tap()
    expect(ann.locator("#toast")).to_contain_text("The journal could not be loaded")
    expect(ann.locator("#dialog")).to_be_hidden()

    party.gm.do("show_scene", scene=party.prepare().scene)
    party.gm.do("add", sheet={"id": "keep", "name": "Barkeep", "side": "bystanders"})
    party.gm.do("start")
    gm.locator("#token-keep").focus()
    gm.keyboard.press("o")
    button(gm, "Join the fight").click()
    expect(gm.locator("#log")).to_contain_text("Barkeep joins the fight")
