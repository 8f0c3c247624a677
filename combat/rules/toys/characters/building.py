"""Building a toy: the shared commands, which can also give the usual skills their parts."""

import typing
from collections.abc import Mapping
from typing import Any

from combat.rules.commands import combatants, editing
from combat.rules.engine.command import Preview
from combat.rules.engine.fields import read
from combat.rules.engine.sheet_merge import Renames
from combat.rules.toys.characters.sheet import Sheet, renamed_parts
from combat.rules.toys.characters.skills import advice
from combat.rules.toys.state import Play


def _with_count(preview: Preview, written: Mapping[str, Any]) -> Preview:
    """Only the skills are read, since the rest of the form may be half filled in."""
    if written.get("side") in ("foes", "bystanders"):  # who have as many skills as they need
        return preview
    sheet = read(Sheet, {"name": "?", "skills": written.get("skills", {})}, "sheet")
    return Preview(note=f"{preview.note} {advice(sheet.skills)}".lstrip())


class Add(combatants.Add):
    usual_parts: bool = False  # for the pages' builder

    def written_sheet(self, play: Play) -> Sheet:
        sheet = typing.cast("Sheet", super().written_sheet(play))
        return sheet.linked() if self.usual_parts else sheet

    def preview(self, play: Play) -> Preview:
        preview = super().preview(play)
        return preview if self.ready_made else _with_count(preview, self.sheet or {})


class Edit(editing.Edit):
    usual_parts: bool = False  # for the pages' builder

    def revised(self, play: Play) -> tuple[Sheet, Renames]:
        before = play.combatants[self.who].sheet
        sheet, renames = typing.cast("tuple[Sheet, Renames]", super().revised(play))
        if self.usual_parts:
            sheet = sheet.linked(sparing=before.skill_parts)  # a link just removed stays so
        return sheet, renames | {"parts": renamed_parts(before.parts, sheet.parts)}

    def preview(self, play: Play) -> Preview:
        return _with_count(super().preview(play), self.as_typed(play))
