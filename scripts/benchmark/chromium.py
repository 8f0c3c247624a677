"""The browser for the cases that need one. Each runs in a process of its own."""

import json
from collections.abc import Callable

from playwright.sync_api import Browser, expect, sync_playwright

from tests.support.browser import HOW_TO_GET_CHROMIUM, find_chromium, launch

SLOWED = 4


def print_figures(measure: Callable[[Browser], dict[str, float]]) -> None:
    """As JSON. Without Chromium, it is the reason in their place."""
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        if (chromium := find_chromium(playwright)) is None:
            print(json.dumps(f"It needs Chromium. {HOW_TO_GET_CHROMIUM}"))
            return
        with launch(playwright, chromium) as browser:
            print(json.dumps(measure(browser)))
