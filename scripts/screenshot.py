"""Remake the manual's pictures by playing: .venv/bin/python scripts/screenshot.py

The steps are those of docs/first-evening.md, so a renamed button stops this script.
"""

import io
import os
import re
import shutil

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmark.processes import ROOT, table_server

PICTURES = ROOT / "docs" / "pictures"
GAP = 16
HEIGHT = 800
MOST_PRESSES = 8
AMBUSH = [(28.5, 13), (31.3, 11.5), (31, 14.8)]  # in the chapel, where no window shows them
CHAPEL_DOOR = (27.5, 17)
BLAST = (30.5, 12)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]


def _settle(page: Page, seconds: float = 1) -> None:
    page.locator("#connection[data-state=live]").wait_for(state="attached")
    page.wait_for_timeout(seconds * 1000)


def _photograph(page: Page) -> Image.Image:
    _settle(page, 3)  # until the scene is in view and the odds have come
    return Image.open(io.BytesIO(page.screenshot()))


def _save(name: str, *shots: Image.Image, quality: int = 72) -> None:
    """Side by side."""
    row = Image.new("RGB", (sum(shot.width + GAP for shot in shots) - GAP, shots[0].height))
    left = 0
    for shot in shots:
        row.paste(shot, (left, 0))
        left += shot.width + GAP
    row.save(PICTURES / f"{name}.webp", quality=quality, method=6)


def _button(page: Page, start: str) -> Locator:
    return page.get_by_role("button", name=re.compile("^" + re.escape(start)))


def _press(page: Page, *buttons: str) -> None:
    for start in buttons:
        _button(page, start).last.click()  # a dialog comes after the page behind it
        _settle(page)


def _spot(page: Page, x: float, y: float) -> tuple[float, float]:
    """Where a place on the floor is on the screen."""
    floor = page.locator("#scene-floor")
    box, size = floor.bounding_box(), floor.get_attribute("data-size")
    if not (box and size):
        raise SystemExit("No floor is shown.")
    unit = box["width"] / float(size.split()[0])
    return box["x"] + x * unit, box["y"] + y * unit


def _tap_floor(phone: Page, x: float, y: float) -> None:
    """Pan sideways until the place is in view, and tap it."""
    for _ in range(MOST_PRESSES):
        if _spot(phone, x, y)[0] < 240:
            break
        phone.mouse.move(120, 220)
        phone.mouse.down()
        phone.mouse.move(40, 220, steps=3)
        phone.mouse.up()
        _settle(phone)
    phone.touchscreen.tap(*_spot(phone, x, y))


def _take_trial(browser: Browser, url: str) -> None:
    """The visitor about to shoot on a laptop, and a moment earlier on a phone."""
    laptop = browser.new_page(viewport={"width": 1280, "height": HEIGHT})
    laptop.goto(url)
    laptop.get_by_role("button", name="Showdown on Main Street").click()
    laptop.wait_for_url("**/t/**")
    phone = browser.new_page(
        viewport={"width": 360, "height": HEIGHT},
        has_touch=True,
        storage_state=laptop.context.storage_state(),
    )
    _settle(laptop, 3)  # so that the phone has nothing to catch up on
    phone.goto(laptop.url)
    narrow = _photograph(phone)
    phone.close()
    for _ in range(MOST_PRESSES):
        laptop.keyboard.press("g")
        _settle(laptop, 2)
        if laptop.locator("#now .go", has_text="Fire").first.is_visible():
            laptop.reload()  # so that the view fits round the action bar afresh
            _save("table", _photograph(laptop), narrow, quality=85)
            laptop.close()
            return
    raise SystemExit("The dice gave the visitor no shot. Run it again.")


def _sit_down(gm: Page, player: Page, url: str) -> None:
    gm.goto(url)
    gm.get_by_label("Campaign name").fill("Coffin Creek")
    _press(gm, "Open the table")
    player.goto(gm.get_by_label("Invite link").input_value())
    _press(gm, "To the table")
    player.get_by_label("Your name").fill("Ann")
    _press(player, "Big Ingrid Dahl")
    _press(gm, "Open a session")


def _lay_ambush(gm: Page) -> None:
    _press(gm, "Show a scene", "Boot Hill", "+ Add")
    gm.get_by_label("How many").fill(str(len(AMBUSH)))
    _press(gm, "Dry Drover")
    for token, place in zip(gm.locator(".token .disc").all(), AMBUSH, strict=True):
        token.hover()
        gm.mouse.down()
        gm.mouse.move(*_spot(gm, *place), steps=3)
        gm.mouse.up()
        _settle(gm)
    _save("ambush", _photograph(gm))
    _press(gm, "Show it")


def _frighten(gm: Page, player: Page) -> None:
    _press(gm, "Journal", "New page")
    gm.get_by_label("Title").fill("A letter")
    gm.get_by_label("The page").fill("Come to the chapel at dusk.\n\n**Bring dynamite.**")
    _press(gm, "Done", "Show…", "Show it")
    handout = _photograph(player)
    _press(gm, "Put it away", "Ask for a roll", "Fear check")
    _settle(player, 5)  # until the notice has left the header
    _save("handout", handout, _photograph(player))
    _press(player, "Roll Guts")


def _spring_ambush(gm: Page, player: Page) -> None:
    _tap_floor(player, *CHAPEL_DOOR)
    opened = _photograph(player)
    _press(gm, "Start the fight and deal")
    dynamite = player.locator(".ways > .choice", has_text="Dynamite")
    for _ in range(MOST_PRESSES):
        if dynamite.is_visible():
            break
        if _button(player, "Keep the").is_visible():
            _press(player, "Keep the")
        else:
            _press(gm, "End turn")
    dynamite.tap()
    _settle(player)
    _tap_floor(player, *BLAST)
    aimed = _photograph(player)
    player.locator("#prompt .go:visible").tap()
    _settle(player)
    _save("blast", opened, aimed)


def _award(gm: Page, player: Page) -> None:
    _press(gm, "Menu")
    _press(gm, "End the fight")
    _press(gm, "Close the session…")
    gm.get_by_role("radio", name="4", exact=True).click()
    _press(gm, "Award and close")
    _press(player, "Spend")


def _take_first_evening(browser: Browser, url: str) -> None:
    gm = browser.new_page(viewport={"width": 1280, "height": 720})
    player = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    _sit_down(gm, player, url)
    _lay_ambush(gm)
    _frighten(gm, player)
    _spring_ambush(gm, player)
    _award(gm, player)


def main() -> None:
    chromium = shutil.which(os.environ.get("PHUDGE_CHROMIUM", "chromium"))
    with table_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        _take_trial(browser, server.url)
        _take_first_evening(browser, server.url)


if __name__ == "__main__":
    main()
