"""Finding and starting Chromium, and watching its pages for errors."""

import os
import re
import shutil
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Page, Playwright, sync_playwright

# Not localhost, which browsers trust more than they trust a laptop on a home network.
HOST = "table.test"
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
ZOOMED = {"viewport": {"width": 640, "height": 360}}  # the laptop at 200%
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
HOW_TO_GET_CHROMIUM = (
    "Install Chromium (sudo apt install chromium), or set PHUDGE_CHROMIUM to a Chrome or Chromium."
)

WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# The first is the same engine with no window round it, and a third quicker.
_NAMES = ("chromium-headless-shell", *WHOLE_BROWSERS)
# No other name resolves, so a page that loads anything from elsewhere fails its test.
_HOSTS = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",  # Playwright adds the 2nd
    "--in-process-gpu",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules={_HOSTS}",
]
# Once it is running, an AudioContext takes a twentieth of a core to play silence.
_NO_PLAYBACK = """window.AudioContext = class extends AudioContext {
  constructor(...options) { super(...options); this.suspend(); }
  async resume() {}
}"""
_LOST_CONNECTION = re.compile(
    r"net::ERR_(CONNECTION_\w+|EMPTY_RESPONSE|INTERNET_DISCONNECTED|NETWORK_CHANGED"
    r"|SOCKET_NOT_CONNECTED)"
    r"|WebSocket connection to .* failed"
    r"|^htmx:(afterRequest|sendError|sendAbort)"
)


def find_chromium(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("PHUDGE_CHROMIUM"):
        return shutil.which(chosen)
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, _NAMES)), own if Path(own).exists() else None)


def has_chromium() -> bool:
    with sync_playwright() as playwright:
        return find_chromium(playwright) is not None


def launch_beside(browser: Browser, executable: str) -> Browser:
    return browser.browser_type.launch(executable_path=executable, args=_FLAGS)


def launch(playwright: Playwright, executable: str) -> Browser:
    return playwright.chromium.launch(executable_path=executable, args=_FLAGS)


class Visitors:
    """Opens pages that share no cookies, and gathers what goes wrong in them."""

    def __init__(self, browser: Browser, base_url: str) -> None:
        self._browser = browser
        self._base_url = base_url
        self._pages: list[Page] = []
        self.errors: list[str] = []

    def open(self, **options: Any) -> Page:
        """A blank page in a new context; the options are those of Playwright's `new_context`."""
        context = self._browser.new_context(**{"base_url": self._base_url, **options})
        context.add_init_script(_NO_PLAYBACK)
        context.on("console", self._note)
        context.on("weberror", lambda error: self.errors.append(f"uncaught: {error.error}"))
        self._pages.append(context.new_page())
        return self._pages[-1]

    def close(self) -> None:
        for page in self._pages:
            page.context.close()

    def _note(self, message: ConsoleMessage) -> None:
        url = message.location.get("url", "")
        if message.type == "error" and not _is_excused(message.text, url):
            self.errors.append(f"{message.text} ({url})")


def _is_excused(text: str, url: str) -> bool:
    if "responded with a status of 4" in text:
        return "/static/" not in url  # a visitor may be refused, but no file may be missing
    return text.startswith("Response Status Error Code 4") or bool(_LOST_CONNECTION.search(text))
