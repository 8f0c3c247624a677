"""What a frame costs the browser's main thread, with 100 tokens on a picture, slowed four times.

Run it from the project's root: `python -m scripts.benchmark.frames`. It needs Chromium.

Times are the thread's CPU time, from Chromium's trace, from the press to the release. Chromium
slows a thread by keeping it busy, which goes by the clock and is uneven on a busy machine, so the
steadier figure is the time at full speed, times four. A smooth frame has 16.7 ms.
"""

import json
import math
import statistics
from collections.abc import Callable
from functools import partial
from io import BytesIO
from itertools import pairwise

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.support.browser import find_chromium, launch
from tests.support.client import Api, Seat
from tests.support.pages import sit
from tests.support.party import Tab
from tests.support.scene import spot
from tests.support.servers import Server

TOKENS = 100
SLOWED = 4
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


def report(name: str, times: list[float]) -> None:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"{name}: median {median:.1f} ms, 95th percentile {slow:.1f} ms, "
        f"longest {max(times):.1f} ms, of {len(times)} frames"
    )


def measure(browser: Browser, page: Page, rate: int) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
    for name, place in (("Dragging a token", (28, 18)), ("Panning", (55, 20))):
        x, y = spot(page, *place)
        # It ends where it began, so that the next pass finds the same scene.
        turns = [math.tau * number / STEPS for number in range(1, STEPS + 1)]
        circle = [
            partial(page.mouse.move, x - 80 + 80 * math.cos(turn), y + 80 * math.sin(turn))
            for turn in turns
        ]
        page.mouse.move(x, y)
        times = frame_times(browser, page, [page.mouse.down, *circle, page.mouse.up])
        if rate == 1:
            report(f"{name}, at full speed", times)
            report(f"{name}, at full speed, times {SLOWED}", [one * SLOWED for one in times])
        else:
            report(f"{name}, slowed {rate} times", times)


def main() -> None:
    expect.set_options(timeout=60_000)
    with Server() as server, Api(server.url) as api, sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            raise SystemExit("No Chromium was found.")
        browser = launch(playwright, chromium)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        sit(page, gm := crowded_table(api))
        for rate in (1, SLOWED):
            measure(browser, page, rate)
        print("With fog and 2,000 walls:")
        add_fog(gm)
        page.locator("#scene-fog canvas").first.wait_for()
        for rate in (1, SLOWED):
            measure(browser, page, rate)
        browser.close()


if __name__ == "__main__":
    main()
