"""What a frame costs the browser's main thread, with 100 tokens on a picture, slowed four times.

Its argument is the server's address.

Times are the thread's CPU time, from Chromium's trace, from the press to the release. Chromium
slows a thread by keeping it busy, which goes by the clock and is uneven on a busy machine, so the
steadier figure is the one at full speed, to be taken four times. A smooth frame has 16.7 ms.
"""

import json
import math
import statistics
import sys
from collections.abc import Callable
from functools import partial
from io import BytesIO
from itertools import pairwise

from PIL import Image
from playwright.sync_api import Browser, Page

from benchmark.chromium import SLOWED, print_figures
from tests.support.client import Api, Seat
from tests.support.pages import sit
from tests.support.party import Tab
from tests.support.scene import spot

TOKENS = 100
STEPS = 40
_NEXT_FRAME = "() => new Promise(requestAnimationFrame)"


def crowded_table(api: Api) -> Seat:
    gm, picture = api.open_campaign(), BytesIO()
    Image.effect_mandelbrot((2400, 1600), (-2, -1, 1, 1), 60).convert("RGB").save(picture, "JPEG")
    upload = {"picture": ("floor.jpg", picture.getvalue())}
    Tab.of(gm).request("POST", "mat/picture", files=upload, data={"width": 60}).raise_for_status()
    for name in ("Bandit", "Wolf") * 2:
        gm.do("add", ready_made=name, count=TOKENS // 4)
    for number, who in enumerate(gm.view()["combatants"]):
        gm.do("place", who=who, to=[12 + number % 10 * 4, 6 + number // 10 * 3])
    return gm


def add_fog(gm: Seat) -> None:
    """A hero's sight among 2,000 short walls."""
    corners = [(0.6 + column * 1.18, 0.5 + row * 0.98) for column in range(50) for row in range(40)]
    gm.do("add_walls", walls=[{"from": [x, y], "to": [x + 0.1, y]} for x, y in corners])
    gm.do("add", sheet={"id": "ace", "name": "Ace"})
    gm.do("place", who="ace", to=[6, 20])
    gm.do("set_scene", fog="sight")


def frame_times(browser: Browser, page: Page, steps: list[Callable[[], None]]) -> list[float]:
    """In milliseconds: all that the main thread did from one frame to the next."""
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(_NEXT_FRAME)
    for step in steps:
        step()
        page.evaluate(_NEXT_FRAME)
    page.evaluate(_NEXT_FRAME)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    starts = sorted(one["ts"] for one in events if one["name"] == "FireAnimationFrame")
    thread = next((one["pid"], one["tid"]) for one in events if one["name"] == "FireAnimationFrame")
    work, until = [], 0  # only the outermost spans, since the others lie within them
    for one in sorted(events, key=lambda one: (one["ts"], -one.get("dur", 0))):
        if (one["pid"], one["tid"]) == thread and "tdur" in one and one["ts"] >= until:
            work.append(one)
            until = one["ts"] + one["dur"]
    return [
        sum(one["tdur"] for one in work if start <= one["ts"] < end) / 1000
        for start, end in pairwise(starts)
    ]


def gestures(browser: Browser, page: Page, floor: str) -> dict[str, float]:
    figures, tools = {}, page.context.new_cdp_session(page)
    for rate, speed in ((1, "full_speed"), (SLOWED, "slowed")):
        tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        for gesture, place in (("drag", (28, 18)), ("pan", (55, 20))):
            x, y = spot(page, *place)
            # It ends where it began, so that the next pass finds the same scene.
            turns = [math.tau * number / STEPS for number in range(1, STEPS + 1)]
            circle = [
                partial(page.mouse.move, x - 80 + 80 * math.cos(turn), y + 80 * math.sin(turn))
                for turn in turns
            ]
            page.mouse.move(x, y)
            times = frame_times(browser, page, [page.mouse.down, *circle, page.mouse.up])
            name = f"{floor}_{gesture}_{speed}"
            figures[f"{name}_p50_ms"] = round(statistics.median(times), 1)
            figures[f"{name}_p95_ms"] = round(statistics.quantiles(times, n=20)[-1], 1)
    return figures


def measure(url: str, browser: Browser) -> dict[str, float]:
    with Api(url) as api:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        sit(page, gm := crowded_table(api))
        clear = gestures(browser, page, "clear")
        add_fog(gm)
        page.locator("#scene-fog canvas").first.wait_for()
        return clear | gestures(browser, page, "fog")


if __name__ == "__main__":
    print_figures(partial(measure, sys.argv[1]))
