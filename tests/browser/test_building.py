"""The GM builds a scene: its picture, scale, grid, entrance, labels, obstacles and notes."""

import time
from io import BytesIO

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.support.pages import button, sit, site  # noqa: F401

WIDE, HIGH, SQUARE, FIRST = 1000, 600, 50, (20, 10)  # in the picture's pixels
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DROP = """(bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "street.png", { type: "image/png" }));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.getElementById("dialog").dispatchEvent(drop);
}"""


def printed_grid():
    picture, file = Image.new("RGB", (WIDE, HIGH), "tan"), BytesIO()
    pen = ImageDraw.Draw(picture)
    for x in range(FIRST[0], WIDE, SQUARE):
        pen.line([(x, 0), (x, HIGH)], "saddlebrown", 2)
    for y in range(FIRST[1], HIGH, SQUARE):
        pen.line([(0, y), (WIDE, y)], "saddlebrown", 2)
    picture.save(file, "PNG")
    return file.getvalue()


def pick(page, raw):
    chosen = {"name": "street.png", "mimeType": "image/png", "buffer": raw}
    page.locator("#scene-upload [type=file]").set_input_files(chosen)


def spot(page, x, y):
    """Where a place is on the screen, given in thousandths of the floor's width."""
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    floor = page.locator("#scene-floor").bounding_box()
    return floor["x"] + x * floor["width"] / WIDE, floor["y"] + y * floor["width"] / WIDE


def drag(page, start, end):
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end), steps=2)
    page.mouse.up()


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    (x, y), (to_x, to_y) = spot(page, *start), spot(page, *end)
    now = time.time()  # it rests before it lifts, since a browser drops the tap after a flick
    for step in range(4):
        points = [{"x": x + (to_x - x) * step / 3, "y": y + (to_y - y) * step / 3}]
        event = {"type": "touchMove" if step else "touchStart", "timestamp": now - 1 + step / 10}
        touch.send("Input.dispatchTouchEvent", event | {"touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def middle(locator):
    locator.evaluate("(one) => Promise.allSettled(one.getAnimations().map((a) => a.finished))")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def build(page, tool):
    if page.locator("#build").is_hidden():
        button(page, "Build").click()
    button(page.locator("#build"), tool).click()


def saved(gm):
    return gm.export()["setting"]["mat"]


@pytest.fixture
def gm(api):
    seat = api.open_campaign()
    seat.do("lay_mat", width=50, height=50)
    seat.do("add", sheet={"name": "Ada"}, at=[12.25, 9.25])
    seat.do("add", sheet={"name": "Bart", "side": "foes"}, at=[40, 45])
    return seat


def test_a_picture_gets_its_scale_and_its_grid(gm, visitors):
    page = sit(visitors.open(), gm)
    build(page, "Settings")
    pick(page, printed_grid()[:60])
    expect(page.locator("#scene-upload .problem")).to_contain_text("cut short")
    page.route("**/next-picture", lambda route: route.fulfill(status=502, body="<html>"), times=1)
    pick(page, printed_grid())
    expect(page.locator("#scene-upload .problem")).to_contain_text("cannot be reached")
    page.evaluate(DROP, list(printed_grid()))
    expect(page.locator("#scene-next-picture")).to_contain_text("nearest edge: Bart")
    button(page, "Use this picture").click()
    expect(page.locator("#toast")).to_contain_text("nearest edge: Bart")

    build(page, "Scale")
    button(page, "Show the whole floor").click()
    drag(page, (220, 110), (720, 110))  # ten squares
    page.get_by_label("How long is that?").fill("1,500")
    page.keyboard.press("Enter")
    expect(page.locator("#build .problem")).to_contain_text("1500 or 1.5")
    page.get_by_label("How long is that?").fill("60 ft")
    page.keyboard.press("Enter")
    expect(page.locator("#build-hint")).to_contain_text("The scale is set")
    assert saved(gm)["width"] == pytest.approx(40, abs=0.2)
    ada = page.locator(".token[data-who=ada]")
    assert middle(ada) == pytest.approx(spot(page, 245, 185), abs=2)

    build(page, "Grid")
    drag(page, (220, 60), (720, 310))
    page.get_by_label("Squares wide").fill("10")
    lines = page.locator(".grid-line")
    expect(lines).to_have_count(20 + 12)
    assert middle(lines.nth(19))[0] == pytest.approx(spot(page, 970, 0)[0], abs=3)
    was = middle(lines.first)[0]
    button(page, "Nudge right").click()
    assert middle(lines.first)[0] == pytest.approx(was + 1, abs=0.1)
    button(page, "Nudge left").click()
    page.locator("#build").get_by_label("A square is").fill("3")
    page.locator("#build").get_by_label("Snap").check()
    button(page, "Done").click()  # which saves what is open
    expect(page.locator("#build")).to_be_hidden()
    scene = saved(gm)
    assert (scene["width"], scene["grid"]["snap"]) == (pytest.approx(60, abs=0.3), True)
    assert scene["grid"]["size"] == pytest.approx(3)
    assert scene["grid"]["corner"] == pytest.approx([1.2, 0.6], abs=0.1)
    assert middle(ada) == pytest.approx(spot(page, 245, 185), abs=2)
    expect(page.locator("#scene-floor .grid")).to_be_visible()
    visitors.errors[:] = [error for error in visitors.errors if "next-picture" not in error]


def test_a_phone_builds_in_private_by_touch(gm, visitors):
    gm.do("add_scene", id="barn", name="Barn", width=20, height=20)
    page = sit(visitors.open(**PHONE), gm)
    page.goto(page.url + "scene/barn/#build-scale")
    expect(page.locator("#build-hint")).to_contain_text("Drag along something")
    swipe(page, (300, 300), (550, 300))
    page.get_by_label("How long is that?").fill("10")
    button(page, "Set the scale").tap()
    expect(page.locator("#build-hint")).to_contain_text("The scale is set")

    build(page, "Entrance")
    page.touchscreen.tap(*spot(page, 200, 200))
    expect(button(page, "Remove the entrance")).to_be_visible()

    build(page, "Label")
    page.touchscreen.tap(*spot(page, 500, 250))
    page.get_by_label("Label, which").fill("<i>Trapdoor")
    page.keyboard.press("Enter")
    label = page.locator("[data-label-id]")
    expect(label).to_have_text("<i>Trapdoor")
    was = label.get_attribute("data-at")
    swipe(page, (500, 250), (750, 250))
    expect(label).not_to_have_attribute("data-at", was)

    build(page, "Obstacle")
    swipe(page, (250, 350), (500, 500))
    expect(button(page, "Rename")).to_be_visible()
    page.locator("#build").get_by_label("Name").fill("Hay")
    page.locator("#build").get_by_label("Round").check()
    hay = page.locator("[data-obstacle]")
    expect(hay).to_have_attribute("data-shape", "round")
    was = hay.get_attribute("data-size")
    swipe(page, (500, 500), (750, 500))
    expect(hay).not_to_have_attribute("data-size", was)
    button(page, "Done").tap()
    expect(page.locator("#build")).to_be_hidden()

    assert saved(gm)["width"] == 50
    gm.do("show_scene", scene="barn")
    barn = saved(gm)
    ((hay,), (label,)) = barn["obstacles"], barn["labels"]
    found = [barn["width"], *barn["entrance"], *label["at"], hay["x"], hay["y"], hay["width"]]
    assert found == pytest.approx([40, 8, 8, 30, 10, 10, 14, 20], abs=0.7)
    assert hay["label"] == "Hay"


def test_the_keyboard_draws_and_erases(gm, visitors):
    page = sit(visitors.open(), gm)
    button(page, "Build").press("Enter")
    button(page, "Obstacle").press("Enter")
    for key in ("Enter", "Shift+ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Rename")).to_be_visible()
    (drawn,) = saved(gm)["obstacles"]
    assert (drawn["width"], drawn["height"]) == (5, 2)
    page.keyboard.press("Delete")
    expect(page.locator("[data-obstacle]")).to_have_count(0)
    button(page, "Obstacle").focus()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(button(page, "Build")).to_be_focused()


def test_settings_lose_no_notes_and_move_nothing_unsaid(gm, visitors):
    page = sit(visitors.open(), gm)
    build(page, "Settings")
    page.get_by_label("Notes, which").fill("Rain")
    gm.do("set_scene", notes="A dog barks")
    page.get_by_label("Height, in yards").fill("90 ft")
    page.keyboard.press("Enter")
    expect(page.locator("#scene-size")).to_contain_text("nearest edge: Bart")
    assert saved(gm)["height"] == 50
    page.keyboard.press("Enter")
    expect(page.locator("dialog .toast")).to_contain_text("nearest edge: Bart")
    expect(page.get_by_label("Notes, which")).to_have_value("Rain")
    button(page.locator("dialog"), "Save").click()
    button(page, "Keep both").click()
    expect(page.locator("dialog")).to_be_hidden()
    assert (saved(gm)["notes"], saved(gm)["height"]) == ("A dog barks\nRain", 30)

    build(page, "Settings")
    button(page, "Make it a backdrop").click()
    expect(button(page, "Give it a floor")).to_be_visible()
    button(page, "Close").click()
    button(page, "Build").click()
    button(page, "Give it a floor").click()
    expect(page.locator(".token[data-who=ada]")).to_have_attribute("data-at", "12.25 9.25")
