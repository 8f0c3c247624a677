"""Building a toy: the shared commands, with the count of skills as their preview."""

from collections.abc import Mapping
from typing import Any

from combat.rules.core import cast
from combat.rules.core.command import Preview
from combat.rules.core.fields import read
from combat.rules.toys.sheet import Sheet
from combat.rules.toys.skills import advice
from combat.rules.toys.state import Play


def _count(written: Mapping[str, Any]) -> Preview:
    """Only the skills are read, since the rest of the form may be half filled in."""
    sheet = read(Sheet, {"name": "?", "skills": written.get("skills", {})}, "sheet")
    return Preview(note=advice(sheet.skills))


class Add(cast.Add):
    def preview(self, play: Play) -> Preview:
        return Preview() if self.ready_made else _count(self.sheet or {})


class Edit(cast.Edit):
    def preview(self, play: Play) -> Preview:
        return _count(play.combatants[self.who].sheet.shown | self.sheet)
