"""Remake the README's picture from a real trial: .venv/bin/python scripts/screenshot.py"""

import io
import os
import shutil

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmark.processes import ROOT, table_server

PICTURE = ROOT / "docs" / "table.webp"
GAP = 16
HEIGHT = 800
MOST_PRESSES = 8
_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]


def _photograph(page: Page) -> Image.Image:
    page.locator("#connection[data-state=live]").wait_for(state="attached")
    page.wait_for_timeout(3000)  # until the scene is in view and the odds have come
    return Image.open(io.BytesIO(page.screenshot()))


def _open_trial(browser: Browser, url: str) -> tuple[Image.Image, Image.Image]:
    """The visitor about to shoot on a laptop, and choosing a card on a phone."""
    laptop = browser.new_page(viewport={"width": 1280, "height": HEIGHT})
    laptop.goto(url)
    laptop.get_by_role("button", name="Showdown on Main Street").click()
    laptop.wait_for_url("**/t/**")
    phone = browser.new_page(
        viewport={"width": 360, "height": HEIGHT},
        has_touch=True,
        storage_state=laptop.context.storage_state(),
    )
    phone.goto(laptop.url)
    narrow = _photograph(phone)
    phone.close()
    for _ in range(MOST_PRESSES):
        laptop.keyboard.press("g")
        laptop.wait_for_timeout(2000)
        if laptop.locator("#now .go", has_text="Fire").first.is_visible():
            laptop.reload()  # so that the view fits round the action bar afresh
            return _photograph(laptop), narrow
    raise SystemExit("The dice gave the visitor no shot. Run it again.")


def main() -> None:
    chromium = shutil.which(os.environ.get("PHUDGE_CHROMIUM", "chromium"))
    with table_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        laptop, phone = _open_trial(browser, server.url)
    both = Image.new("RGB", (laptop.width + GAP + phone.width, HEIGHT))
    both.paste(laptop, (0, 0))
    both.paste(phone, (laptop.width + GAP, 0))
    both.save(PICTURE, quality=88, method=6)


if __name__ == "__main__":
    main()
