"""An evening of plain Fudge, under words and wounds of the campaign's own."""

import re

from playwright.sync_api import expect

from tests.support.action_bar import main_button, tap, token
from tests.support.pages import button, catch_up, sit, site, starting  # noqa: F401
from tests.support.party import story

RULES = {
    "ladder": "Awful, Bad, Meh, Okay, Nice, Super, Stellar",
    "wounds": [
        {"name": "Bruise", "from": 1, "boxes": 4},
        {"name": "Gash", "from": 4, "penalty": -1},
        {"name": "Out Cold", "from": 30, "down": True},
    ],
}


def build(page):
    def pick(trait, level):
        page.get_by_role("radiogroup", name=trait, exact=True).get_by_label(level).tap()

    count = page.locator("dialog .preview:visible")
    button(page, "Choose a character").tap()
    button(page, starting("Build your own")).tap()  # below the ready-made heroes
    page.get_by_label("Name", exact=True).fill("Ada")
    pick("Agility", "Stellar")
    pick("Strength", "Nice")
    expect(count).to_contain_text("That is 1 attribute level more than a new character has.")
    pick("Strength", "Okay")
    tap(button(page, "Next: skills"))
    pick("Bow", "Super")
    expect(count).to_have_text("3 of 3 attribute levels · 4 of 30 skill levels · 0 of 2 gifts.")
    tap(button(page, "Next: gear and gifts"))
    button(page, "+ Bow").tap()
    tap(button(page, "Bring to the table"))
    expect(page.locator("#own")).to_contain_text("2 Fudge points")


def test_a_hero_is_built_on_a_phone_shoots_in_two_taps_is_wounded_and_rests(api, laptop, phone):
    table = api.open_campaign("The Sunken Road", "fudge")
    table.do("set_rules", **RULES)
    ann, gm = sit(phone(), api.join(table.invite, "Ann")), sit(laptop(), table)
    build(ann)
    table.do("lay_mat", width=40, height=30)
    table.do("place", who="ada", to=[8, 15])
    for name, at in (("Rat", [18, 22]), ("Bat", [25, 10])):
        table.do("add", sheet={"name": name, "side": "foes"}, at=at)
    catch_up(gm, table.view()["version"])
    button(gm, "Start the fight").click()

    expect(main_button(ann)).to_have_text(re.compile(r"Shoot at Rat, and end turn · \d+%"))
    tap(token(ann, "bat"))
    expect(main_button(ann)).to_have_text("Shoot at Bat, and end turn · 94%")
    expect(ann.locator("#prompt .aim-line:visible")).to_have_text("Bat · 18 yards · within range")
    bands = ann.locator("#prompt svg:visible .band")
    colours = bands.evaluate_all("all => all.map(one => getComputedStyle(one).backgroundColor)")
    assert len(set(colours)) == len(colours) == 3  # a miss, a Bruise and a Gash
    tap(main_button(ann))
    expect(gm.locator("#prompt h2")).to_have_text("Rat's turn")
    assert story(table)[-1].startswith("Ada attacks Bat with Bow")

    button(gm, "Give Ada a Gash wound").click()
    expect(ann.locator("#own")).to_contain_text("−1 on rolls")
    tap(button(ann, "Ada: spend 1 Fudge point to turn Gash into Bruise"))
    expect(ann.locator("#own")).to_contain_text("1 Fudge point")
    table.do("wound", who="ada", level="gash")
    expect(ann.locator("#own")).to_contain_text("Wounds · Gash")
    table.do("end_fight")
    catch_up(gm, table.view()["version"])
    button(gm, "Rest").click()
    button(gm, "Rest until all are well: 2 weeks").click()
    expect(ann.locator("#own")).to_contain_text("Wounds · Unhurt")
