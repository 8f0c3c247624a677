from functools import partial

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.browser import (
    HOST,
    HOW_TO_GET_CHROMIUM,
    LAPTOP,
    PHONE,
    Visitors,
    find_chromium,
    launch,
)
from tests.support.servers import SEEDED, Server, free_port

expect.set_options(timeout=20_000)  # a busy machine must not fail a test


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        executable = find_chromium(playwright)
        if executable is None:
            pytest.skip(f"No browser was found. {HOW_TO_GET_CHROMIUM}")
        try:
            browser = launch(playwright, executable)
        except Error as error:
            reason = error.message.partition("\n")[0]
            pytest.skip(f"{executable} does not start ({reason}). {HOW_TO_GET_CHROMIUM}")
        yield browser
        browser.close()


@pytest.fixture
def site(chromium):
    """A server of this test's own. Browsers reach it at `.public_url`, and Python at `.url`."""
    port = free_port()
    with Server(executable=SEEDED, port=port, public_url=f"http://{HOST}:{port}") as server:
        yield server


@pytest.fixture
def visitors(chromium, site):
    visitors = Visitors(chromium, site.public_url)
    yield visitors
    visitors.close()
    assert visitors.errors == []


@pytest.fixture
def laptop(visitors):
    return partial(visitors.open, **LAPTOP)


@pytest.fixture
def phone(visitors):
    return partial(visitors.open, **PHONE)
