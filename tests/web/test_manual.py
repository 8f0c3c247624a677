"""The manual's examples run, and its lists are whole."""

import re
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.management import get_commands

from phudge_site.cli import COMMANDS
from tests.support.servers import PATIENCE, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
INTERNAL = {"PHUDGE_IN_CONTAINER"}  # the Dockerfile sets it, and whoever hosts does not


def test_the_bot_plays_a_gunfight_to_its_end(shared_server):
    command = [sys.executable, "-I", ROOT / "docs/examples/bot.py", shared_server.url]
    told = subprocess.check_output(command, encoding="utf-8", timeout=PATIENCE, env={})
    assert re.search(r"^(Doc|Bart) is the last one standing\.$", told, re.MULTILINE)
    assert "shoots at" in told


def test_every_command_and_setting_is_listed():
    surface = (ROOT / "docs/surface.md").read_text()
    ours = {
        name for name, app in get_commands().items() if app.startswith(("combat", "phudge_site"))
    }
    assert ours == set(re.findall(r"^  (\w+)", COMMANDS, re.MULTILINE))
    source = (ROOT / f"{settings.SETTINGS_MODULE.replace('.', '/')}.py").read_text()
    variables = set(re.findall(r'_(?:text|switch)\("(\w+)"', source))
    assert "REDIS_URL" in variables
    promised = set(re.findall(r"`(\w+)`", surface))
    assert (ours | variables) - promised == INTERNAL


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
