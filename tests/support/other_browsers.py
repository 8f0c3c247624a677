"""Firefox and WebKit, driven by Selenium, since Playwright drives only builds of its own."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.client import Seat
from tests.support.scene import ON_SCREEN
from tests.support.services import PATIENCE, find_program, free_port

_NO_GECKODRIVER = "geckodriver is not on PATH. Mozilla and conda-forge both offer it."
_OFFLINE = {  # geckodriver turns off updates and reports; with these, no name resolves either
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}
_NARROW_TOOLBAR = "button, entry { min-width: 0; padding: 0; }"  # or it holds the window at 447 px
_TOOLBAR = 38
_SHOWN = """const [selector, words] = arguments;
return [...document.querySelectorAll(selector)].find(
  (one) => one.getClientRects().length && one.innerText.includes(words));"""
_AT_REST = """return !document.querySelector(".tap-cover")
  && !document.getAnimations().some((one) => one instanceof CSSTransition)"""
_NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message ?? event.target.outerHTML), true);
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""
_NOT_YET = (  # each means that no click was made
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


class Window:
    """One page, in which every step waits for what it needs."""

    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        self._wait = WebDriverWait(driver, PATIENCE, 0.05, _NOT_YET)

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def until(self, script: str, *arguments: Any) -> Any:
        return self._wait.until(lambda _: self.run(script, *arguments), f"{script} {arguments}")

    def see(self, selector: str, words: str = "") -> Any:
        return self.until(_SHOWN, selector, words)

    def press(self, selector: str, words: str = "") -> None:
        self.until(_AT_REST)
        self._wait.until(lambda _: self.see(selector, words).click() or True, selector)

    def press_floor(self, x: float, y: float) -> None:
        self.until(_AT_REST)
        across, down = self.run(f"return ({ON_SCREEN})(arguments)", x, y)
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(across, down).click()
        actions.perform()

    def sit(self, seat: Seat, width: int, height: int) -> None:
        self._resize(width, height)
        self.driver.get(f"{seat.api.url}/seat/{seat.token}")
        self.press("button", "Sit down as")
        self.until("return document.querySelector('#connection[data-state=live]')")
        self.until("return innerWidth === arguments[0]", width)
        self.run(_NOTE_ERRORS)

    def _resize(self, width: int, height: int) -> None:
        self.driver.set_window_size(width, height + _TOOLBAR)


class _FirefoxWindow(Window):
    def _resize(self, width: int, height: int) -> None:
        """The window itself goes no narrower than 500 px."""
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )


@contextlib.contextmanager
def firefox() -> Iterator[Window]:
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox-esr")
    options.add_argument("--headless")
    options.enable_bidi = True
    for name, value in _OFFLINE.items():
        options.set_preference(name, value)
    program = shutil.which("geckodriver") or pytest.skip(_NO_GECKODRIVER)
    service = webdriver.FirefoxService(program, port=free_port())
    with webdriver.Firefox(options, service) as driver:
        yield _FirefoxWindow(driver)


@contextlib.contextmanager
def webkit() -> Iterator[Window]:
    program = find_program("WebKitWebDriver", "webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find_program(
        "MiniBrowser", "webkit2gtk-driver", sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*"))
    )
    options.add_argument("--automation")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, _screen() as display:
        Path(home, "gtk-3.0").mkdir()
        Path(home, "gtk-3.0", "gtk.css").write_text(_NARROW_TOOLBAR)
        env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        env |= {f"XDG_{kind}_HOME": home for kind in ("CACHE", "CONFIG", "DATA")}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # OpenGL in software doubles the cost
        service = webdriver.WebKitGTKService(program, port=free_port(), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield Window(driver)


@contextlib.contextmanager
def _screen() -> Iterator[str]:
    """Xvfb takes a free display, and prints its number once it is ready."""
    command = [find_program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
