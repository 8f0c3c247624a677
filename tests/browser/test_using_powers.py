"""Using a power from the page: by touch on the scene, and by keyboard with none."""

import re

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.test_access import FAULTS, tab_to
from tests.support.action_bar import main_button, tap, tap_floor
from tests.support.pages import button, sit, site, starting  # noqa: F401
from tests.support.party import Party, story
from tests.support.powers import DYNAMITE, always, power

SURE_DYNAMITE = DYNAMITE | {"roll": None}
ROOM_UNDER_THE_ORDER = """() => {
    const latest = document.getElementById("latest");
    const order = document.querySelector("[aria-label='Order of play']");
    latest.append("A result, whether or not the last has faded");
    return latest.getBoundingClientRect().top - order.getBoundingClientRect().bottom;
}"""
NOTE_BLASTS = """() => new MutationObserver(() => {
    window.sawBlast ||= Boolean(document.querySelector("#scene-sketches .blast"));
}).observe(document.getElementById("scene-sketches"), { childList: true })"""


def test_a_flying_toy_moves_and_aims_dynamite_on_the_scene(api, phone):
    party = Party(api, "toys")
    gm, flight = party.gm, always("Flight", move=2)
    gm.do("edit", who="ace", sheet={"powers": [SURE_DYNAMITE, flight]})
    gm.do("add", sheet={"id": "bat", "name": "Bat", "side": "foes"})
    gm.do("add", sheet={"id": "owl", "name": "Owl", "side": "foes"}, hidden=True)
    gm.do("lay_mat", width=40, height=30)
    places = {"ace": [4, 15], "bo": [16, 7], "rat": [26, 19], "bat": [26, 12], "owl": [27, 15]}
    for who, at in places.items():
        gm.do("place", who=who, to=at)
    on_foot = party.to_turn_of("ace")["combatants"]["ace"]["inches"] / 2
    ann = sit(phone(), party.ann)

    tap_floor(ann, "ace", "rat", across=on_foot + 4)
    expect(main_button(ann)).to_have_text(starting("Move "))
    tap(main_button(ann))
    expect(ann.locator("#prompt")).to_contain_text("1 action left")
    assert gm.view()["combatants"]["ace"]["at"][0] > 4 + on_foot + 3

    tap(ann.locator(".ways > .choice", has_text="Dynamite ×2"))
    line = ann.locator("form:visible .aim-line")
    expect(line).to_have_text("Catches Rat and Bat")
    tap_floor(ann, "bo", "rat", down=1)
    expect(line).to_contain_text("It would hit Bo")
    tap_floor(ann, "bat", "rat", down=3.5)
    expect(line).to_have_text("Catches Rat and Bat")
    expect(ann.locator("#scene-sketches .area")).to_be_visible()
    expect(ann.locator(".sketch-words[data-sketch=caught]").first).to_have_text(re.compile(r"\d%"))
    ann.evaluate(NOTE_BLASTS)
    tap(main_button(ann))
    ann.wait_for_function("() => window.sawBlast")
    assert "Ace uses Dynamite on Rat and Bat" in story(party.ann)
    assert "Owl is caught by Dynamite, unseen" in story(gm)
    assert "Owl" not in ann.content()
    assert ann.evaluate(ROOM_UNDER_THE_ORDER) >= 0

    gm.do("end_fight")
    for who in ("rat", "bat"):
        gm.do("remove", who=who)
    tap(button(ann, starting("Dynamite")))
    tap(button(ann, "Use Dynamite"))
    unaimed = ann.locator("#power-panel").get_by_text("Aim the burst at a place.")
    expect(unaimed).to_have_class("refused")
    expect(unaimed).to_have_attribute("role", "alert")


def test_a_power_is_used_by_keyboard_between_fights_and_the_gm_judges_it(api, laptop):
    party = Party(api)
    glare = power(name="Glare", aim={"shape": "burst", "size": 3}, text="They quail.")
    party.gm.do("edit", who="ace", sheet={"powers": [glare]})
    party.gm.do("add", sheet={"id": "bat", "name": "Bat", "side": "foes"})
    gm, ann = (sit(laptop(reduced_motion="reduce"), seat) for seat in (party.gm, party.ann))

    tab_to(button(ann, "Skip to what to do now")).press("Enter")
    tab_to(button(ann, "Glare")).press("Enter")
    line = ann.locator("#power-panel .aim-line")
    expect(line).to_have_text("Catches Rat")
    tab_to(ann.locator("#power-panel").get_by_label("Bat")).press("Space")
    expect(line).to_have_text("Catches Rat and Bat")
    ann.evaluate(AXE_SCRIPT)
    assert ann.evaluate(FAULTS) == []
    tab_to(button(ann, "Use Glare")).press("Enter")
    expect(ann.locator("#power-panel")).to_be_empty()

    prompt = gm.locator("#to-judge")
    expect(prompt).to_contain_text("Ace's Glare: They quail.")
    prompt.get_by_text("Condition…").click()
    button(prompt, "Afraid").click()
    expect(prompt).to_have_count(0)
    cast = party.gm.view()["combatants"]
    assert [who for who, one in cast.items() if one["conditions"]] == ["rat", "bat"]
