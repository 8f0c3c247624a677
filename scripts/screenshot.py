"""Remake the README's picture by playing a real table: .venv/bin/python scripts/screenshot.py"""

import io
import os
import shutil
from typing import Any

import httpx
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmark.processes import ROOT, table_server

PICTURE = ROOT / "docs" / "table.png"
GAP = 16
HAND = 3
_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
Json = dict[str, Any]


class Table:
    def __init__(self, url: str) -> None:
        self.url = url
        self.gm = self.post("campaigns", name="Trouble at Coffin Creek", rules="deadlands")

    def post(self, path: str, token: str | None = None, **body: Any) -> Json:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = httpx.post(
            f"{self.url}/api/v1/{path}", json=body, headers=headers, trust_env=False
        )
        answer: Json = response.raise_for_status().json()
        return answer

    def do(self, do: str, **arguments: Any) -> Json:
        path = f"campaigns/{self.gm['id']}/commands"
        return self.post(path, self.gm["token"], do=do, **arguments)

    def sit(self, browser: Browser, seat: Json, width: int) -> Page:
        page = browser.new_page(viewport={"width": width, "height": 720}, has_touch=width < 900)
        page.goto(f"{self.url}/seat/{seat['token']}")
        page.get_by_role("button").click()
        page.locator("#connection[data-state=live]").wait_for()
        return page


def _play(table: Table, browser: Browser) -> list[Page]:
    """A foe about to shoot, while a late arrival picks a card."""
    ann = table.post("join", invite=table.gm["invite"], name="Ann")
    pages = [table.sit(browser, table.gm, 1280), table.sit(browser, ann, 360)]
    table.do("add", ready_made="Lucius Fenn")
    table.do("add", ready_made="Teo Arriaga")
    table.do("add", ready_made="Bandit Boss")
    table.do("add", ready_made="Bandit", count=3, grouped=True)
    table.do("add", ready_made="Bushwhacker", hidden=True)
    table.do("wound", who="teo-arriaga", level="hurt")
    table.do("start", deal=True)
    pages[0].get_by_text("Round 1").first.wait_for()
    while not pages[0].get_by_label("Aimed shot").is_visible():
        pages[0].keyboard.press("g" if pages[0].get_by_text("Keep one card").count() else "e")
        pages[0].wait_for_timeout(300)
    _deal_three_cards(table, pages[1], ann["seat"])
    table.do("check", who="lucius-fenn", trait="Guts", difficulty="Fair")
    table.do("check", who="teo-arriaga", trait="Perception", difficulty="Fair")
    table.do("say", text="The piano stops.")
    pages[0].wait_for_timeout(6000)  # until the phone's notice of those rolls has gone
    return pages


def _deal_three_cards(table: Table, phone: Page, seat: str) -> None:
    while True:
        version = table.do("add", ready_made="Cora Vance", seat=seat)["version"]
        phone.locator(f'body[data-version="{version}"]').wait_for()
        if phone.locator("#prompt .pick").count() == HAND:
            return
        table.do("undo")


def main() -> None:
    chromium = shutil.which(os.environ.get("PHUDGE_CHROMIUM", "chromium"))
    with table_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        pages = _play(Table(server.url), browser)
        laptop, phone = (Image.open(io.BytesIO(page.screenshot())) for page in pages)
    both = Image.new("RGB", (laptop.width + GAP + phone.width, laptop.height))
    both.paste(laptop, (0, 0))
    both.paste(phone, (laptop.width + GAP, 0))
    both.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
