from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.pages import sit, site  # noqa: F401

ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".world").getScreenCTM());
  return [point.x, point.y];
}"""


def spot(page, x, y):
    """Where a place on the mat is on the screen."""
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return page.evaluate(ON_SCREEN, [x, y])


def expect_at(page, who, x, y):
    """To within a fingertip's error."""
    page.wait_for_function(
        """([who, x, y]) => {
          const { e, f } = document.getElementById(`token-${who}`).transform.baseVal[0].matrix;
          return Math.hypot(e - x, f - y) < 0.5;
        }""",
        arg=[who, x, y],
    )


def swipe(page, *paths):
    """One finger for each path, which is a start and an end."""
    touch = page.context.new_cdp_session(page)
    for step in range(6):
        points = [
            {"id": finger, "x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
            for finger, ((x, y), (to_x, to_y)) in enumerate(paths)
        ]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(page, start, end):
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end), steps=2)


def zoom_of(page):
    return spot(page, 1, 0)[0] - spot(page, 0, 0)[0]


def middle_of_stage(page):
    """It depends on how tall the turn's panel is."""
    box = page.locator("#mat-stage").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def give_turn(gm, who):
    if gm.view()["current"] != who:
        gm.do("give_turn", who=who)


def test_a_player_moves_and_targets_by_touch_and_the_gm_sees_it(api, phone, laptop):
    gm = api.open_campaign(rules="toys")
    ann = api.join(gm.invite, "Ann")
    ann.do("add", ready_made="Old Marmalade")  # who moves 9 inches
    gm.do("add", ready_made="Dust Bunny", count=2)
    gm.do("lay_mat")
    page, watching = sit(phone(), ann), sit(laptop(), gm)

    page.locator("#mat-stage").scroll_into_view_if_needed()
    swipe(page, (spot(page, 36, 36), spot(page, 44, 30)))
    expect_at(watching, "old-marmalade", 44, 30)

    gm.do("start")
    give_turn(gm, "old-marmalade")
    expect(page.locator("#mat-reach")).to_have_attribute("r", "9")
    own = page.get_by_role("button", name="Old Marmalade, hero, yours")
    for mark in ("yours", "acting"):
        expect(own.locator(f"[href='#piece-{mark}']")).to_be_visible()
        expect(page.locator(f"#token-dust-bunny-2 [href='#piece-{mark}']")).to_be_hidden()
    expect(watching.locator("#token-old-marmalade [href='#piece-yours']")).to_be_hidden()
    page.get_by_role("button", name="Mat", exact=True).tap()
    page.touchscreen.tap(*spot(page, 44, 50))
    expect(page.locator("#toast")).to_contain_text("Old Marmalade can move 9")

    page.touchscreen.tap(*spot(page, *gm.view()["combatants"]["dust-bunny-2"]["at"]))
    expect(page.locator("[data-target][value=dust-bunny-2]")).to_be_checked()
    page.touchscreen.tap(*spot(page, 44, 37))
    expect_at(watching, "old-marmalade", 44, 37)
    assert gm.view()["combatants"]["old-marmalade"]["actions_left"] == 1

    expect(page.locator("#prompt")).to_contain_text("1 action left")
    zoom, (x, y) = zoom_of(page), middle_of_stage(page)
    swipe(page, ((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    assert zoom_of(page) == pytest.approx(2 * zoom, rel=0.05)

    page.get_by_role("button", name="▶ Table").tap()
    expect(page.get_by_role("button", name="Attack Dust Bunny 2")).to_be_in_viewport()
    page.locator("#mat-stage").scroll_into_view_if_needed()
    stage, scrolled = page.locator("#mat-stage").bounding_box(), "document.querySelector('main')"
    was = page.evaluate(f"{scrolled}.scrollTop")
    swipe(page, ((40, stage["y"] + 10), (40, stage["y"] + 110)))
    page.wait_for_function(f"(was) => {scrolled}.scrollTop < was", arg=was)


def test_after_the_move_tab_the_second_action_has_a_main_button(api, phone):
    gm = api.open_campaign(rules="toys")
    ann = api.join(gm.invite, "Ann")
    ann.do("add", ready_made="Old Marmalade")
    gm.do("add", ready_made="Dust Bunny")
    gm.do("lay_mat")
    gm.do("place", who="old-marmalade", to=[10, 10])
    gm.do("place", who="dust-bunny", to=[36, 10])
    gm.do("start")
    give_turn(gm, "old-marmalade")
    page = sit(phone(), ann)
    page.get_by_role("radio", name="Move").check()
    ann.do("move", who="old-marmalade", to=[12, 10])
    expect(page.locator("#prompt .go:visible")).to_have_text("Move towards Dust Bunny")
    page.get_by_role("radio", name="Attack", exact=True).check()
    expect(page.locator("#prompt .go:visible")).to_have_text("Attack Dust Bunny, 24 inches away")


def test_the_keyboard_moves_a_foe_and_the_mat_finds_the_range(api, laptop):
    gm = api.open_campaign(rules="deadlands")
    gm.do("add", ready_made="Bandit")  # who moves 8 yards, and whose revolver is drawn
    gm.do("add", ready_made="Wolf", count=2)
    gm.do("lay_mat")
    for who, to in {"bandit": [10, 10], "wolf-1": [30, 20], "wolf-2": [17, 10]}.items():
        gm.do("place", who=who, to=to)
    gm.do("start")
    gm.do("deal")
    give_turn(gm, "bandit")
    page = sit(laptop(), gm)
    expect(page.locator("#mat-stage")).to_be_in_viewport(ratio=1)

    for key in ("m", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_have_text("That is 10 yards, and Bandit can move 8.")

    # A push in the middle of aiming takes neither the aim, the focus nor the view.
    for key in ("+", "Shift+ArrowRight"):
        page.keyboard.press(key)
    view = spot(page, 10, 10)
    gm.do("place", who="wolf-1", to=[31, 21])
    expect_at(page, "wolf-1", 31, 21)
    assert spot(page, 10, 10) == view
    page.keyboard.press("Enter")
    expect_at(page, "bandit", 15, 10)

    page.get_by_role("button", name="Wolf 2, foe").press("Enter")
    fire = page.get_by_role("button", name="Fire at Wolf 2")
    expect(fire).to_be_in_viewport()
    fire.click()
    expect(page.locator("#log")).to_contain_text("point-blank", ignore_case=True)

    page.set_viewport_size({"width": 640, "height": 360})  # the laptop at 200%
    page.get_by_role("button", name="Mat", exact=True).click()
    expect(page.locator("#mat-stage")).to_be_in_viewport(ratio=0.99)
    assert page.locator("#mat-stage").bounding_box()["height"] > 150


def test_the_gm_places_draws_measures_and_uploads(api, laptop):
    gm = api.open_campaign(rules="deadlands")
    gm.do("add", ready_made="Wolf")
    page = sit(laptop(), gm)
    expect(page.locator("#mat-panel")).to_be_hidden()
    for name in ("Menu", "The mat", "Lay the mat"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("#dialog")).to_be_hidden()
    page.get_by_role("button", name="Show the whole mat").click()

    drag(page, gm.view()["combatants"]["wolf"]["at"], (5, 20))
    gm.do("add", ready_made="Grizzly")
    expect(page.locator("#token-grizzly")).to_be_visible()
    page.mouse.up()
    expect_at(page, "wolf", 5, 20)

    page.get_by_role("button", name="Draw", exact=True).click()
    page.get_by_label("Label of the next obstacle").fill("Wagon")
    drag(page, (20, 14), (10, 10))
    page.mouse.up()
    expect(page.locator("[data-obstacle]")).to_have_text("Wagon")
    wagon = gm.view()["mat"]["obstacles"][0]
    drawn = [wagon[side] for side in ("x", "y", "width", "height")]
    assert drawn == pytest.approx([10, 10, 10, 4], abs=0.2)
    page.mouse.click(*spot(page, 12, 12))
    drag(page, (12, 12), (14, 18))
    page.mouse.up()
    expect(page.locator("#log")).to_contain_text("moves Wagon")
    (moved,) = gm.view()["mat"]["obstacles"]
    assert moved == pytest.approx(wagon | {"x": 12, "y": 16}, abs=0.4)
    expect(page.locator("#mat-marks > *")).to_have_count(0)
    page.mouse.click(*spot(page, 20, 18))
    page.get_by_role("button", name="Remove Wagon").click()
    expect(page.locator("[data-obstacle]")).to_have_count(0)

    gm.do("place", who="wolf", to=[5, 5])
    gm.do("place", who="grizzly", to=[5.5, 5])
    expect(page.locator("#token-grizzly text").last).to_be_hidden()  # it would cover the wolf's
    gm.do("place", who="grizzly", to=[17, 21])
    expect(page.locator("#token-grizzly text").last).to_be_visible()
    page.get_by_role("button", name="Ruler").click()
    drag(page, (5, 5), (17, 21))
    page.mouse.up()
    expect(page.locator("#mat-hint")).to_have_text("That is 20 yards.")

    file = BytesIO()
    Image.new("RGB", (300, 100), "tan").save(file, "PNG")
    page.get_by_role("button", name="Set up").click()
    page.get_by_label("How wide it is").fill("60")

    def upload(raw):
        chosen = {"name": "street.png", "mimeType": "image/png", "buffer": raw}
        page.locator("#mat-upload [type=file]").set_input_files(chosen)
        page.get_by_role("button", name="Upload the picture").click()

    upload(file.getvalue()[:60])
    expect(page.locator("#mat-upload .problem")).to_contain_text("cut short")
    with page.expect_response(lambda response: "/picture/" in response.url) as served:
        upload(file.getvalue())
    assert served.value.ok
    expect(page.locator("#mat-floor image")).to_have_attribute("height", "20.0")
    expect(page.locator("#dialog")).to_be_hidden()
