"""Remake each ready-made floor's WebP from its SVG: .venv/bin/python scripts/draw_floors.py"""

import io
import os
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

RULES = Path(__file__).resolve().parent.parent / "combat" / "rules"
QUALITY = 80
_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]


def main() -> None:
    chromium = shutil.which(os.environ.get("PHUDGE_CHROMIUM", "chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        page = browser.new_page(viewport={"width": 3000, "height": 3000})
        for drawing in sorted(RULES.glob("*/floors/*.svg")):
            page.set_content(drawing.read_text("utf-8"))
            picture = Image.open(io.BytesIO(page.locator("svg").screenshot()))
            webp = drawing.with_suffix(".webp")
            picture.convert("RGB").save(webp, quality=QUALITY, method=6)
            print(f"{webp.name}: {picture.width} by {picture.height}, {webp.stat().st_size} bytes")
        browser.close()


if __name__ == "__main__":
    main()
