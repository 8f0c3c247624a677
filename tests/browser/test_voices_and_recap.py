"""Speaking in character, adding to the recap, and being told it next week."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.pages import (  # noqa: F401
    button,
    catch_up,
    expect_live,
    show_tab,
    sit,
    site,
    starting,
)
from tests.support.party import Party


def say(page, words):
    page.get_by_label("Say something").fill(words)
    button(page, "Send").click()
    expect(page.get_by_label("Say something")).to_have_value("")


def test_an_evening_in_character_is_told_again_next_week(api, laptop, phone):
    party = Party(api)
    party.gm.do("mark", who="rat", hidden=True)
    party.gm.do("open_session")
    gm, ann = sit(laptop(), party.gm), sit(phone(), party.ann)
    tv = sit(laptop(), party.add_seat("TV", "spectator"))

    button(gm, "Speak as…").click()
    button(gm.locator("#voices"), starting("Rat")).click()
    expect(gm.locator("#speaking")).to_contain_text("As Rat heard as “A voice”")
    say(gm, "Turn back")
    show_tab(ann, "story")
    expect(ann.locator("#log .voiced")).to_have_text("A voice: Turn back")
    button(ann, "Speak as…").tap()
    button(ann.locator("#voices"), "Ace").tap()
    say(ann, "Never")
    ann.get_by_label("Say something").fill("Show yourself")
    ann.reload()
    show_tab(ann, "story")
    expect(ann.locator("#speaking img")).to_be_visible()
    button(ann, "Send").tap()
    expect(gm.locator("#log .voiced").last).to_have_text("Ace (Ann): Show yourself")
    assert Axe().run(ann, ".story").violations_count == 0
    button(ann, "Speak as yourself").tap()
    say(ann, "Pizza")
    expect(gm.locator("#log .line").last).to_have_text("Ann: Pizza")

    party.gm.do("close_session")
    gm.goto(f"{gm.url}recap/1")
    gm.get_by_role("link", name="Add your words").click()
    gm.get_by_label("Everyone reads this").fill("The well ran dry.")
    gm.reload()
    button(gm, "The recap").click()
    button(gm, "Add your words").click()
    button(gm, "Save it").click()
    expect(gm.locator("#dialog .gm-words")).to_contain_text("The well ran dry.")
    for page in (ann, tv):
        expect(page.locator("#last-time")).to_have_count(0)

    party.gm.do("open_session")
    expect(tv.locator("#last-time")).to_contain_text("The well ran dry.")
    assert Axe().run(tv, ".notices").violations_count == 0
    button(ann, "Read the recap").tap()
    expect(ann.locator("#dialog")).to_contain_text("Turn back")
    ann.reload()
    party.gm.do("start")
    expect(tv.locator("#last-time")).to_have_count(0)
    catch_up(ann, party.gm.view()["version"])
    expect(ann.locator("#last-time")).to_have_count(0)
    newcomer = sit(phone(), party.bob)
    expect(button(newcomer, "Read the recap")).to_be_visible()
    button(newcomer.locator("#last-time"), "Dismiss").tap()
    expect(newcomer.locator("#last-time")).to_have_count(0)
