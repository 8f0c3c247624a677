"""What players know is decided by `Viewer.sight`, so that a new secret is added in one place."""

import ast

from tests.support.servers import ROOT

# They set the marks, copy them, or show them to whoever controls the combatant.
MAY_READ_THE_MARKS = {
    "engine/viewer.py",
    "engine/seen.py",
    "engine/view.py",
    "commands/ownership.py",
    "engine/numbering.py",
    "scenes/looking.py",
}


def reads_a_mark(path):
    return any(
        isinstance(node, ast.Attribute)
        and node.attr in {"hidden", "mysterious", "sighting"}
        and ast.unparse(node.value) not in {"self", "member"}  # a command's own argument
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    )


def test_no_other_rule_reads_whether_a_combatant_is_hidden_or_mysterious():
    rules = ROOT / "combat" / "rules"
    readers = {p.relative_to(rules).as_posix() for p in rules.rglob("*.py") if reads_a_mark(p)}
    assert readers == MAY_READ_THE_MARKS
