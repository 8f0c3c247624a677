"""What Chromium would let pass, and the oldest browsers in the README would drop."""

import re

import pytest

from tests.support.servers import ROOT

TOO_NEW = {
    # Write `& canvas`. Safari before 17.2 and Chrome before 120 drop the rule otherwise.
    "a nested selector that starts with a tag": r"^(?: {2})+[a-z][^;{}]*\{",
    # Write `content: "x" var(--unspoken)`.
    "alternative text in content": r'(?<![(-])content:[^;{}]* / "',
}


def outside_at_rules(styles):
    """The rules within a top-level @media and its like, moved out to the margin."""
    at_rule = re.compile(r"^@[^\n]*\{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
    while at_rule.search(styles):
        styles = at_rule.sub(lambda found: re.sub(r"(?m)^  ", "", found[1]), styles)
    return styles


@pytest.mark.parametrize("fault", TOO_NEW)
def test_no_stylesheet_has(fault):
    pattern = re.compile(TOO_NEW[fault], re.MULTILINE)
    assert pattern.search('.a {\n  b {\n    content: "x" / "";\n  }\n}')
    sheets = {path: path.read_text("utf-8") for path in (ROOT / "static").rglob("*.css")}
    assert sheets
    plain = {path: re.sub(r"(?s)/\*.*?\*/", "", text) for path, text in sheets.items()}
    found = {path: pattern.findall(outside_at_rules(text)) for path, text in plain.items()}
    assert {path.name: lines for path, lines in found.items() if lines} == {}
