"""The journal, from writing a poster to showing it, and two players in one page."""

from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.support.journal import texts
from tests.support.pages import button, open_dialog, sit, site, starting  # noqa: F401
from tests.support.party import Party


def test_the_gm_makes_a_poster_and_shows_it(api, laptop, phone, tmp_path):
    party = Party(api)
    gm, ann = sit(laptop(), party.gm), sit(phone(reduced_motion="reduce"), party.ann)
    tv = sit(laptop(), party.add_seat("TV", "spectator"))
    Image.new("RGB", (40, 30), "tan").save(tmp_path / "bart.png")
    loaded = "performance.getEntries().filter(({ name }) => name.includes('journal')).length"
    assert ann.evaluate(loaded) == 0

    button(gm, "Journal").click()
    button(gm, "New page").click()
    expect(gm.get_by_label("Title")).to_be_focused()
    gm.get_by_label("A picture").set_input_files(tmp_path / "bart.png")
    expect(gm.get_by_label("The page")).to_have_value(starting("![](picture:"))
    gm.keyboard.type("**Reward** for [[ra")
    button(gm, "Rat character").click()
    gm.get_by_label("Title").fill("Wanted")
    button(gm, "Done").click()
    button(gm, "Show…").click()
    button(ann, "Menu").tap()
    expect(ann.locator("#dialog-title")).to_be_visible()
    button(gm, "Show it").click()
    for page in (ann, tv):
        expect(page.locator("#handout")).to_contain_text("Reward for Rat")
        expect(page.locator("#handout img")).to_have_js_property("naturalWidth", 40)
    assert Axe().run(ann, "#handout").violations_count == 0

    ann.reload()
    expect(ann.locator("#handout")).to_contain_text("Kept in your journal, under Handouts")
    party.gm.do("ask_roll", combatants=["ace"], trait="Strength", difficulty="Fair")
    button(ann.locator("#handout"), starting("▶")).tap()
    expect(ann.locator("#handout")).to_be_hidden()
    ann.reload()
    button(ann, "Journal").tap()
    ann.get_by_label("Search the journal").fill("RÉWARD")
    expect(button(ann, starting("My notes"))).to_be_hidden()
    button(ann, starting("Wanted")).tap()
    picture = ann.locator("#dialog article img")  # it pushes the link down as it arrives
    expect(picture).to_have_js_property("naturalWidth", 40)
    button(ann.locator("article"), "Rat").tap()
    expect(ann.locator("#dialog-title")).to_have_text("Rat")
    expect(ann.locator("#handout")).to_be_hidden()

    button(gm, "Put it away").click()
    expect(tv.locator("#handout")).to_be_hidden()
    button(gm, "Journal").click()
    expect(button(gm, starting("Wanted"))).to_be_visible()
    assert Axe().run(gm, "#dialog").violations_count == 0
    button(gm, starting("Wanted")).click()
    button(gm, "Delete").click()
    button(gm, starting("Deleted pages")).click()
    button(gm, "Bring back Wanted").click()
    expect(gm.get_by_text("Every page is back")).to_be_visible()


def test_two_players_write_at_once_and_one_loses_the_network(api, phone):
    party = Party(api, "toys")
    ann, bob = sit(phone(), party.ann), sit(phone(), party.bob)
    for page in (ann, bob):
        button(page, "Journal").tap()
        button(page, starting("Party notes")).tap()
        expect(page.get_by_label("The page")).to_be_focused()
    ann.keyboard.type("Rope")
    expect(bob.get_by_label("The page")).to_have_value("Rope")

    bob.route("**/journal/save", lambda route: route.abort("internetdisconnected"))
    bob.keyboard.press("Control+End")
    bob.keyboard.type("\nOil")
    expect(bob.get_by_text("Kept on this device")).to_be_visible()
    ann.keyboard.type(" and hooks")
    expect(ann.get_by_text("Saved", exact=True)).to_be_visible()
    bob.reload()
    bob.unroute("**/journal/save")
    button(bob, "Journal").tap()
    expect(ann.get_by_label("The page")).to_have_value("Rope and hooks\nOil")
    ann.keyboard.type("!")
    ann.go_back()
    button(bob, starting("Party notes")).tap()
    expect(bob.locator("article")).to_contain_text("hooks!")
    assert texts(party.gm) == ["Rope and hooks!\nOil"]

    party.ann.do("write", id="_party", title="Party notes", text="Nothing")
    button(bob, "History").tap()
    expect(bob.get_by_text("Before Ann erased 4 words")).to_be_visible()
    assert Axe().run(bob, "#dialog").violations_count == 0
    button(bob, "Bring this back").tap()
    expect(button(bob, "Write")).to_be_visible()
    assert texts(party.gm) == ["Rope and hooks!\nOil"]

    party.ann.do("write", id="map", title="Map", text="North", to="all", writable=True)
    open_dialog(bob, "journal-edit?page=map")
    expect(bob.get_by_label("The page")).to_be_focused()
    party.ann.do("delete_page", id="map")
    bob.get_by_label("The page").fill("South")
    expect(bob.get_by_text("That page has been deleted")).to_be_visible()
    bob.reload()
    button(bob, "Journal").tap()
    expect(bob.locator("#page-state")).to_have_text("Only you · Saved")
    assert texts(party.bob)[-1] == "South"
