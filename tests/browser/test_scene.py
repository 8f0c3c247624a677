"""The scene, by finger, mouse and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, sit, site, starting  # noqa: F401
from tests.support.scene import drag, expect_at, spot, swipe, zoom_of

BEAR = "old-marmalade"  # who moves 9 inches


@pytest.fixture
def nursery(api):
    gm = api.open_campaign(rules="toys")
    ann = api.join(gm.invite, "Ann")
    ann.do("add", ready_made="Old Marmalade")
    gm.do("add", ready_made="Dust Bunny", count=3)
    gm.do("lay_mat")
    places = {BEAR: [40, 36], "dust-bunny-1": [56, 26], "dust-bunny-2": [60, 36]}
    for who, to in (places | {"dust-bunny-3": [56, 46]}).items():
        gm.do("place", who=who, to=to)
    return gm, ann


def start_with(gm, who):
    gm.do("start")
    if gm.view()["current"] != who:
        gm.do("give_turn", who=who)


def token(page, who):
    return page.locator(f"#token-{who}")


def sketched(page, name):
    return page.locator(f"[data-sketch^={name}].sketch-words")


def test_a_player_moves_and_aims_by_touch_and_the_gm_sees_it(nursery, phone, laptop):
    gm, ann = nursery
    page, watching = sit(phone(), ann), sit(laptop(), gm)
    for who in (BEAR, "dust-bunny-2"):
        expect(token(page, who)).to_be_in_viewport(ratio=1)
        assert token(page, who).bounding_box()["width"] >= 44
    swipe(page, (spot(page, 40, 36), spot(page, 44, 32)))
    expect_at(watching, BEAR, 44, 32)

    start_with(gm, BEAR)
    expect(page.locator(".sketch-ring.reach")).to_be_visible()
    expect(token(page, BEAR)).to_have_accessible_name("Old Marmalade, hero, yours")
    expect(button(page, starting("Move towards"))).to_be_visible()  # the view fits round the bar
    version, (x, y) = gm.view()["version"], spot(page, 44, 32)
    swipe(page, ((x, y), (x + 11, y)))  # a wobble
    swipe(page, ((x, y), spot(page, 60, 32)))
    expect(page.get_by_text("Old Marmalade can move 9").first).to_be_in_viewport()
    expect_at(page, BEAR, 44, 32)

    token(page, "dust-bunny-2").tap()
    expect(page.locator("[data-target][value=dust-bunny-2]:checked").first).to_be_attached()
    page.touchscreen.tap(*spot(page, 44, 39))
    expect(sketched(page, "way")).to_have_text(re.compile(r"(7|6\.9|7\.1) inches"))
    assert gm.view()["version"] == version
    button(page, re.compile(r"^Move [\d.]+ inches")).tap()
    expect_at(watching, BEAR, 44, 39)
    expect(sketched(page, "way")).to_have_count(0)
    assert gm.view()["combatants"][BEAR]["actions_left"] == 1

    zoom, (x, y) = zoom_of(page), spot(page, 50, 36)
    swipe(page, ((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    assert zoom_of(page) == pytest.approx(2 * zoom, rel=0.05)


def test_the_keyboard_reaches_moves_measures_and_selects(nursery, laptop):
    gm, _ = nursery
    start_with(gm, "dust-bunny-2")
    page = sit(laptop(), gm)
    expect(page.locator(".token[tabindex='0']")).to_have_count(1)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("m", "Shift+ArrowLeft", "ArrowRight")
    expect(sketched(page, "way")).to_have_text("4 inches")
    # A push in the middle of aiming takes neither the aim, the focus nor the view.
    press("+")
    view = spot(page, 10, 10)
    gm.do("wound", who="dust-bunny-2", level="scratch")
    gm.do("place", who="dust-bunny-1", to=[70, 36])
    expect_at(page, "dust-bunny-1", 70, 36)
    assert spot(page, 10, 10) == view
    expect_at(page, "dust-bunny-2", 56, 36)
    press("Enter")
    expect(button(page, starting("Move 4 inches"))).to_be_focused()
    press("Enter")
    expect(token(page, "dust-bunny-2")).to_have_attribute("data-at", "56.0 36.0")

    token(page, "dust-bunny-2").focus()
    press("ArrowLeft")
    expect(page.locator(":focus")).to_have_accessible_name(
        "Old Marmalade, hero, 16 inches from Dust Bunny 2"
    )
    press("r", "Shift+ArrowUp", "Shift+ArrowUp", "Enter")
    expect(page.locator("#scene-hint")).to_have_text("That is 10 inches.")
    press("Escape", "s", "ArrowLeft", "s", "m", "Shift+ArrowDown", "Enter")
    expect(token(page, BEAR)).to_have_attribute("data-at", "40.0 41.0")
    expect(token(page, "dust-bunny-1")).to_have_attribute("data-at", "70.0 41.0")
    press("Escape", "o", "ArrowDown", "ArrowDown", "ArrowDown", "Enter")
    expect(token(page, "dust-bunny-1")).to_have_accessible_name(re.compile("foe, hidden"))


def test_the_gm_picks_from_a_stack_and_moves_and_marks_several(nursery, laptop):
    gm, _ = nursery
    gm.do("place", who="dust-bunny-1", to=[60, 36])
    page = sit(laptop(), gm)
    page.mouse.click(*spot(page, 60, 36))
    button(page.get_by_role("group", name="Which one?"), "Dust Bunny 2").click()
    button(page.get_by_role("group", name="Dust Bunny 2"), "Sheet").click()
    expect(page.locator("#dialog-title")).to_contain_text("Dust Bunny 2")
    page.keyboard.press("Escape")

    drag(page, (40, 36), (20, 30), release=False)
    gm.do("wound", who=BEAR, level="light")  # the token is redrawn in the hand
    expect(token(page, BEAR).locator(".hurt i")).to_have_count(2)
    expect_at(page, BEAR, 20, 30)
    page.mouse.up()

    expect(page.locator("#scene-frame > [role=group] button:visible")).to_have_count(5)
    button(page, "Tools").click()
    button(page, "Select").click()
    drag(page, (48, 28), (68, 54))
    expect(page.get_by_role("group", name="3 selected")).to_be_visible()
    drag(page, (56, 46), (66, 46))
    expect(token(page, "dust-bunny-1")).to_have_attribute("data-at", re.compile(r"^(70|69\.9)"))
    button(page.get_by_role("group", name="3 selected"), "Condition").click()
    expect(page.locator("#dialog [name^=cast]:checked")).to_have_count(3)
    page.keyboard.press("Escape")
    gm.do("undo")
    expect_at(page, "dust-bunny-3", 56, 46)
    expect_at(page, "dust-bunny-1", 60, 36)


def test_pings_rulers_and_the_lock_reach_the_other_pages(nursery, phone, laptop):
    gm, ann = nursery
    page, marshal = sit(phone(), ann), sit(laptop(), gm)
    version = gm.view()["version"]
    page.locator("#missed [data-dismiss]").tap()
    button(page, "Ping").tap()
    page.touchscreen.tap(*spot(page, 60, 36))
    expect(marshal.locator("#scene-announcer")).to_have_text("Ping from Ann: Dust Bunny 2.")
    button(marshal, "Tools").click()
    button(marshal, "Ruler").click()
    drag(marshal, (40, 36), (60, 36))
    expect(sketched(page, "ruler")).to_have_text(re.compile(": 20 inches$"))
    assert gm.view()["version"] == version

    button(marshal, "Lock players' moves").click()
    expect(page.locator("#scene-lock p")).to_be_in_viewport()
    swipe(page, (spot(page, 40, 36), spot(page, 46, 30)))
    expect(page.locator("#toast")).to_contain_text("has locked the players' moves")
    assert gm.view()["combatants"][BEAR]["at"] == [40, 36]


def test_a_drop_snaps_to_the_grid_and_names_do_not_pile_up(api, laptop):
    gm = api.open_campaign(rules="deadlands")
    for name in ("Wolf", "Bandit"):
        gm.do("add", ready_made=name)
    gm.do("lay_mat")
    gm.do("set_scene", grid={"size": 4, "corner": [1, 0], "snap": True})
    gm.do("place", who="wolf", to=[20, 10])
    gm.do("place", who="bandit", to=[21.5, 10])
    page = sit(laptop(), gm)
    captions = page.locator(".token .caption:visible")
    expect(page.locator(".token:not([data-named=below])")).to_have_count(1)
    expect(captions).to_have_count(2)
    drag(page, (20, 10), (10.2, 16.9))
    expect(token(page, "wolf")).to_have_attribute("data-at", "11.0 18.0")
    expect(page.locator(".token[data-named=below]")).to_have_count(2)
    gm.do("add", ready_made="Dry Drover", count=4)
    expect(captions.filter(has_text="Dry Drover")).to_have_count(1)


def test_the_view_keeps_heroes_clear_of_the_tools_and_finds_the_foes_on_your_turn(
    nursery, phone, laptop
):
    gm, ann = nursery
    page, marshal = sit(phone(), ann), sit(laptop(), gm)
    button(marshal, "Tools").click()
    gm.do("place", who=BEAR, to=[2, 20])
    expect_at(marshal, BEAR, 2, 20)
    tools = marshal.locator("#scene-tools").bounding_box()
    assert spot(marshal, 2, 20)[0] > tools["x"] + tools["width"]

    gm.do("place", who=BEAR, to=[20, 20])
    start_with(gm, BEAR)
    for who in (BEAR, "dust-bunny-1"):
        expect(token(page, who)).to_be_in_viewport(ratio=1)
