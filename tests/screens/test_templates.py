"""Templates hold layout and words, and each is in use."""

import re

from tests.support.servers import ROOT

FOLDER = ROOT / "templates"
TEMPLATES = {
    file.relative_to(FOLDER).as_posix(): file.read_text("utf-8") for file in FOLDER.rglob("*.html")
}


def having(pattern):
    return [name for name, text in TEMPLATES.items() if re.search(pattern, text)]


def test_no_template_builds_a_command():
    assert having(r"data-command=")
    assert having(r"""["']do["']\s*:|\bdo=|data-(command|with)='{{[^']*tojson""") == []


def test_no_template_builds_a_list_or_writes_out_a_tables_route():
    assert having(r"""\.append\(|(hx-get|hx-post|action)=["'](?!{{)""") == []


def test_every_template_is_named_somewhere():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "combat").rglob("*.py"))
    text = source + "".join(TEMPLATES.values())
    unused = [name for name in TEMPLATES if name not in text]
    assert [name for name in unused if not name.endswith("/rules.html")] == []
