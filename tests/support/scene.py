"""Touching the scene in a browser. Places are in the game's unit."""

from playwright.sync_api import Page

ON_SCREEN = """([x, y]) => {
  const floor = document.getElementById("scene-floor");
  const [box, [width, height]] = [floor.getBoundingClientRect(), floor.dataset.size.split(" ")];
  return [box.left + (x / width) * box.width, box.top + (y / height) * box.height];
}"""

_AT_REST = """async () => {
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const moving = document.getAnimations().filter((one) => !(one instanceof CSSAnimation));
  await Promise.allSettled(moving.map((one) => one.finished));
}"""


def wait_for_rest(page: Page) -> None:
    """Until the view has stopped gliding, and tokens sliding."""
    page.evaluate(_AT_REST)


def spot(page: Page, x: float, y: float) -> list[float]:
    """Where a place on the floor is on the screen."""
    wait_for_rest(page)
    return page.evaluate(ON_SCREEN, [x, y])


def zoom_of(page: Page) -> float:
    return spot(page, 1, 0)[0] - spot(page, 0, 0)[0]


def expect_at(page: Page, who: str, x: float, y: float) -> None:
    """That it is drawn there, to within a fingertip's error."""
    page.wait_for_function(
        f"""([who, place]) => {{
          const box = document.getElementById(`token-${{who}}`)?.getBoundingClientRect();
          const [[x, y], [further]] = [place, [place[0] + 0.5, 0]].map({ON_SCREEN});
          const middle = box && [box.left + box.width / 2, box.top + box.height / 2];
          return box && Math.hypot(middle[0] - x, middle[1] - y) < Math.max(further - x, 2);
        }}""",
        arg=[who, [x, y]],
    )


def swipe(page: Page, *paths) -> None:
    """One finger for each path, which is a start and an end on the screen."""
    touch = page.context.new_cdp_session(page)
    for step in range(6):
        points = [
            {"id": finger, "x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
            for finger, ((x, y), (to_x, to_y)) in enumerate(paths)
        ]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(page: Page, start, end, *, release: bool = True) -> None:
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end), steps=2)
    if release:
        page.mouse.up()
