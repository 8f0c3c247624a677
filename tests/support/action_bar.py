"""Driving the action bar, and the scene above it, by touch."""

import math

from playwright.sync_api import Locator, Page, expect

from tests.support.scene import wait_for_rest

_MOST_LOOKS = 50


def main_button(page: Page) -> Locator:
    return page.locator("#prompt .go:visible")


def token(page: Page, who: str) -> Locator:
    return page.locator(f'.token[data-who="{who}"] .disc')


def _middle(control: Locator) -> tuple[float, float]:
    """Once it is at rest: the view glides, tokens slide, and the bar is redrawn."""
    last = None
    for _ in range(_MOST_LOOKS):
        expect(control).to_be_visible()
        wait_for_rest(control.page)
        if (box := control.bounding_box()) and box == last:
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        last = box
    raise AssertionError(f"{control} never came to rest.")


def _wait_out_a_double_tap(page: Page) -> None:
    expect(page.locator(".tap-cover")).to_have_count(0)


def tap(control: Locator) -> None:
    """Where it is on the screen, with no scrolling to reach it."""
    _wait_out_a_double_tap(control.page)
    control.page.touchscreen.tap(*_middle(control))


def tap_floor(page: Page, who: str, other: str, *, across: float = 0, down: float = 0) -> None:
    """So far from a token, in the game's unit. The other token gives the scale."""
    _wait_out_a_double_tap(page)
    discs = [token(page, one) for one in (who, other)]
    places = [map(float, disc.locator("..").get_attribute("data-at").split()) for disc in discs]
    (x, y), there = map(_middle, discs)
    unit = math.dist((x, y), there) / math.dist(*map(tuple, places))
    page.touchscreen.tap(x + across * unit, y + down * unit)
