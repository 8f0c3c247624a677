"""The scene has the screen, and what to do is in view on it."""

import logging

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, show_tab, sit, site, starting  # noqa: F401
from tests.support.party import Party

logger = logging.getLogger(__name__)  # --log-cli-level=INFO prints the figures

LAPTOPS = ((1280, 720), (1366, 768), (1440, 900))
PHONES = ((360, 640), (390, 844))
GAMES = ("deadlands", "toys")

# Shares of the window: the scene's box, and the points in it that no control or panel covers.
MEASURE = """() => {
    const scene = document.querySelector(".scene");
    const box = scene.getBoundingClientRect();
    const covers = [...document.querySelectorAll(
        "#felt, .centre, .scene [data-over-scene], .scene button"
    )].map((cover) => cover.getBoundingClientRect());
    let bare = 0;
    for (let x = box.left + 1; x < box.right; x += 2) {
        for (let y = box.top + 1; y < box.bottom; y += 2) {
            bare += !covers.some((c) => x > c.left && x < c.right && y > c.top && y < c.bottom);
        }
    }
    const scrolls = [document.documentElement, document.querySelector("main")].some(
        (one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 1
    );
    const area = innerWidth * innerHeight;
    return { whole: (box.width * box.height) / area, bare: (4 * bare) / area, scrolls };
}"""

ROOM_BESIDE_MENU = """() => {
    const latest = document.getElementById("latest");
    latest.append("A long result, whether or not the last one has faded away by now");
    const menu = document.querySelector(".top > button:last-child");
    return menu.getBoundingClientRect().left - latest.getBoundingClientRect().right;
}"""


def on_a_floor(api, rules):
    party = Party(api, rules)
    party.gm.do("add_scene", id="street", name="Main Street", width=40, height=30)
    party.gm.do("show_scene", scene="street")
    for who, to in {"ace": [12, 20], "bo": [24, 22], "rat": [13, 20]}.items():
        party.gm.do("place", who=who, to=to)
    return party


def seated(page, seat):
    sit(page, seat)
    if (dismiss := page.locator("[data-dismiss=missed]")).count():
        offer = page.locator("#missed").bounding_box()
        assert offer["y"] + offer["height"] <= page.locator("main").bounding_box()["y"]
        dismiss.click()
    return page


def measure(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    expect(page.locator(".centre .go:visible").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#felt")).to_be_in_viewport(ratio=1)
    shares = page.evaluate(MEASURE)
    logger.info("The scene's share of %sx%s: %s", width, height, shares)
    assert not shares["scrolls"]
    return shares


@pytest.mark.parametrize("rules", GAMES)
def test_the_scene_takes_its_share_of_each_screen(api, laptop, phone, rules):
    party = on_a_floor(api, rules)
    party.to_turn_of("rat")
    gm = seated(laptop(), party.gm)
    for size in LAPTOPS:
        assert measure(gm, *size)["whole"] >= 0.55
    party.to_turn_of("ace")
    ann = seated(phone(), party.ann)
    for size in PHONES:
        assert measure(ann, *size)["bare"] >= 0.45
    for size in ((740, 360), (768, 1024)):  # the phone on its side, and a tablet
        assert measure(ann, *size)["bare"] >= 0.3


def test_the_scene_keeps_its_place_as_the_turn_moves_on(api, phone):
    party = on_a_floor(api, "toys")
    party.to_turn_of("ace")
    ann = seated(phone(), party.ann)
    before = ann.locator(".scene").bounding_box()
    party.gm.do("end_turn", who="ace")
    expect(ann.locator("#prompt.hot")).to_have_count(0)
    assert ann.locator(".scene").bounding_box() == before


@pytest.mark.parametrize("rules", GAMES)
def test_a_players_first_load_is_light(api, phone, rules):
    party = on_a_floor(api, rules)
    party.to_turn_of("ace")
    earlier = sit(phone(), party.ann)
    ann = phone(storage_state=earlier.context.storage_state())
    ann.goto(earlier.url, wait_until="networkidle")
    expect(ann.locator("#prompt.hot")).to_be_visible()
    sizes = {one.url: one.sizes() for one in ann.requests() if one.resource_type != "image"}
    weights = {url: s["responseHeadersSize"] + s["responseBodySize"] for url, s in sizes.items()}
    logger.info("A first load is %s bytes: %s", sum(weights.values()), weights)
    assert 50_000 < sum(weights.values()) < 120_000, sorted(weights.items(), key=lambda x: -x[1])


def test_a_result_and_a_new_scene_reach_those_who_cannot_see_the_log(api, laptop, phone):
    party = on_a_floor(api, "deadlands")
    tv, ann = sit(laptop(), party.add_seat("TV", "spectator")), seated(phone(), party.ann)
    assert tv.evaluate(MEASURE)["bare"] > 0.85
    party.gm.do("wound", who="rat", level="dead")
    for page in (tv, ann):
        expect(page.locator("#latest")).to_contain_text("Rat")
        expect(page.locator("#latest")).to_be_in_viewport(ratio=1)
    assert ann.evaluate(ROOM_BESIDE_MENU) > 0
    party.gm.do("add_scene", id="jail", name="The jail", has_floor=False)
    party.gm.do("show_scene", scene="jail")
    expect(ann.locator("#announcer")).to_contain_text("The scene is now The jail")


def test_with_no_floor_the_faces_have_the_room_and_open_the_sheets(api, phone):
    party = Party(api)
    ann = seated(phone(), party.ann)
    for name in ("Ace", "Bo", "Rat"):
        expect(button(ann.locator("#tableau"), starting(name))).to_be_in_viewport(ratio=1)
    button(ann.locator("#tableau"), "Bo").tap()
    expect(ann.locator("#dialog-title")).to_have_text("Bo")


def test_only_the_latest_bookkeeping_is_in_the_log(api, laptop):
    party = Party(api, "toys")
    for _ in range(3):
        party.gm.do("end_turn", who=party.to_turns()["current"])
    log = sit(laptop(), party.gm).locator("#log")
    assert log.text_content().count("ends the turn") == 3
    assert log.inner_text().count("ends the turn") == 1
