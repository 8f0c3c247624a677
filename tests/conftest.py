"""Points Django at a throwaway data folder, and offers real servers as fixtures."""

import atexit
import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import django
import hypothesis
import pytest

from phudge_site.server import memory
from tests.support.backends import PostgreSQL, Redis
from tests.support.client import Api
from tests.support.proxies import HttpsProxy
from tests.support.servers import SEEDED, Server, free_port
from tests.support.templates import keep_compiled_templates

# Before the settings load, so that no test can reach the data of whoever runs it.
_data = tempfile.mkdtemp(prefix="phudge-test-data-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in list(os.environ):
    if _name.startswith(("PHUDGE_", "DATABASE_URL", "REDIS_URL")) and _name != "PHUDGE_CHROMIUM":
        del os.environ[_name]
os.environ.update(
    DJANGO_SETTINGS_MODULE="phudge_site.settings", PHUDGE_DATA=_data, PHUDGE_RATE_LIMITS="off"
)
memory.prepare()
django.setup()
keep_compiled_templates()

pytest.register_assert_rewrite("tests.faults.playing")

_untimed = hypothesis.settings(
    deadline=None, database=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.register_profile("quick", _untimed, max_examples=50, derandomize=True)
hypothesis.settings.register_profile("thorough", _untimed, max_examples=2000, derandomize=False)
hypothesis.settings.load_profile("quick")  # or: pytest --hypothesis-profile=thorough


def pytest_addoption(parser):
    parser.addoption("--full-size", action="store_true", help="as scripts/soak runs the tests")


def pytest_configure(config):
    config.addinivalue_line("markers", "soak: small by default, and at full size in scripts/soak")
    config.addinivalue_line("markers", "usually_in(rules): and in every game in scripts/soak")


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("--full-size"):
        return
    terminalreporter.section("measured")
    for outcome in ("passed", "failed"):
        for report in terminalreporter.getreports(outcome):
            terminalreporter.line(f"{report.head_line}: {outcome} in {report.duration:.0f} s")
            for name, value in report.user_properties:
                terminalreporter.line(f"    {name}: {value}")


@pytest.fixture(scope="session")
def size(pytestconfig):
    """For a test marked `soak`: `size(3, 20)` is 3 in CI, and 20 in scripts/soak."""
    return lambda small, full: full if pytestconfig.getoption("--full-size") else small


@pytest.fixture
def measured(request):
    """`measured("kills", 20)` is printed at the end of scripts/soak."""
    return lambda name, value: request.node.user_properties.append((name, value))


def _choose_games(config, items):
    """A long journey through what all games share is made in one of them, unless at full size."""
    repeats = []
    for item in items:
        if usual := item.get_closest_marker("usually_in"):
            item.add_marker("soak")
            if item.callspec.params["rules"] not in usual.args:
                repeats.append(item)
    if repeats and not config.getoption("--full-size"):
        config.hook.pytest_deselected(items=repeats)
        items[:] = [item for item in items if item not in repeats]


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Browser tests go last, however the rest are shuffled: no async test can follow one."""
    _choose_games(config, items)
    yield
    browser_tests = Path(__file__).parent / "browser"
    items.sort(key=lambda item: item.path.is_relative_to(browser_tests))


def pytest_collection_finish():
    memory.settle()


@pytest.fixture
def start():
    """Starts any service, and stops it when the test ends: `start(Server(env=...))`."""
    with contextlib.ExitStack() as services:
        yield services.enter_context


@pytest.fixture
def server(start):
    return start(Server())


@pytest.fixture(scope="session")
def shared_server():
    """Quicker than `server`, for tests that neither stop it nor mind other campaigns on it."""
    with Server(executable=SEEDED) as server:
        yield server


@pytest.fixture
def api(shared_server):
    with Api(shared_server.url) as api:
        yield api


@pytest.fixture
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server():
    """Shared between tests: one that stops it must start it again."""
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def database_url(postgres_server):
    return postgres_server.new_database()


@pytest.fixture
def behind_proxy(start):
    """Starts a server behind nginx, and returns both. The options are those of HttpsProxy."""

    def behind_proxy(**options):
        port = free_port()
        proxy = start(HttpsProxy(port, **options))
        return start(Server(port=port, public_url=proxy.url)), proxy

    return behind_proxy
