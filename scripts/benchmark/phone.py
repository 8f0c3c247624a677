"""What a player waits for on a slow phone: the first load, and the result of a tap.

Its arguments are the server's address, and its address by way of the slow link.
"""

import statistics
import sys
from collections import defaultdict
from functools import partial
from typing import Any

from playwright.sync_api import Browser, Page, expect

from benchmark.chromium import SLOWED, print_figures
from benchmark.fights import FOE_HANDS, HEROES, gunhand, place_in_street
from tests.support.browser import PHONE
from tests.support.client import Api, Seat
from tests.support.pages import catch_up, sit

LOADS = 3
TAPS = 5  # fewer than the rounds in a gun
_HERO = gunhand(0, 0)["id"]
_FIRE = "#now form:visible .go"

# A message posted from an animation frame is handled once that frame has been painted.
_STOPWATCH = """
const painted = () => new Promise((resolve) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(performance.now());
  port2.postMessage("");
}));
window.usable = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (document.getElementById("connection")?.dataset.state !== "live") return;
    watcher.disconnect();
    resolve(painted());
  });
  watcher.observe(document, { subtree: true, attributeFilter: ["data-state"] });
});
addEventListener("pointerup", ({ timeStamp }) => {
  window.result = new Promise((resolve) => {
    document.addEventListener("table:changed", () => resolve(painted()), { once: true });
  }).then((at) => at - timeStamp);
}, true);
"""
_LOAD_FIGURES = """async () => {
  const usable_ms = await usable;
  for (let count = 0; count < (count = performance.getEntries().length); ) {
    await new Promise((resolve) => setTimeout(resolve, 2000));  // for the picture's tiles
  }
  const fetched = performance.getEntries().filter((one) => one.transferSize);
  return {
    first_paint_ms: performance.getEntriesByName("first-contentful-paint")[0].startTime,
    usable_ms,
    complete_ms: Math.max(...fetched.map((one) => one.responseEnd)),
    requests: fetched.length,
    kilobytes: fetched.reduce((sum, one) => sum + one.transferSize, 0) / 1000,
  };
}"""


def street_fight(api: Api) -> tuple[Seat, Seat]:
    """The GM and the player of one hero, with Main Street under its fog."""
    gm = api.open_campaign("Benchmark")
    player = api.join(gm.invite, "Player")
    gm.do("add_scene", id="street", ready_made="Main Street")
    gm.do("show_scene", scene="street")
    for number in range(HEROES + FOE_HANDS):
        sheet = gunhand(0, number)
        gm.do("add", sheet=sheet, at=place_in_street(number), seat=None if number else player.id)
    gm.do("start")
    return gm, player


def to_heros_turn(gm: Seat) -> int:
    """The version by then."""
    while (view := gm.view())["current"] != _HERO:
        if view["current"]:
            gm.do("end_turn", who=view["current"])
        else:
            gm.do("deal" if view["phase"] == "deal" else "keep_best_for_all")
    return int(view["version"])


def slow_phone(browser: Browser, cookies: Any) -> Page:
    """With an empty cache."""
    options: Any = PHONE
    page = browser.new_context(**options, storage_state=cookies).new_page()
    page.add_init_script(_STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    return page


def measure(url: str, slow_url: str, browser: Browser) -> dict[str, float]:
    samples: defaultdict[str, list[float]] = defaultdict(list)
    with Api(url) as api:
        gm, player = street_fight(api)
        with browser.new_context() as earlier:
            sit(earlier.new_page(), player)
            cookies = earlier.storage_state()
        to_heros_turn(gm)
        for _ in range(LOADS):
            page = slow_phone(browser, cookies)
            for load in ("first_load", "return"):
                page.goto(f"{slow_url}/t/{gm.campaign}/")
                for name, figure in page.evaluate(_LOAD_FIGURES).items():
                    samples[f"{load}_{name}"].append(figure)
            page.context.close()
        page = slow_phone(browser, cookies)
        page.goto(f"{slow_url}/t/{gm.campaign}/")
        for _ in range(TAPS):
            catch_up(page, to_heros_turn(gm))
            expect(page.locator(_FIRE)).to_contain_text("Fire at")
            page.wait_for_timeout(1500)  # a player reads the odds
            page.locator(_FIRE).tap()
            samples["tap_ms"].append(page.evaluate("result"))
    return {name: round(statistics.median(taken)) for name, taken in samples.items()}


if __name__ == "__main__":
    print_figures(partial(measure, sys.argv[1], sys.argv[2]))
