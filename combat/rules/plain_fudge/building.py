"""Making a character: the shared commands, which here also count the starting limits."""

from collections.abc import Mapping
from typing import Any

from combat.rules.commands import combatants, editing
from combat.rules.engine.command import Preview
from combat.rules.engine.fields import fold, read
from combat.rules.plain_fudge.growth import starting_allowances
from combat.rules.plain_fudge.sheet import Sheet, Weapon
from combat.rules.plain_fudge.state import Play
from combat.rules.words import counted, listed

STARTING_POINTS = 2  # Fudge points, for a hero who is made on the pages
_COUNTED = ("side", "attributes", "skills", "gifts", "faults")
# Each with its damage, its range, and the skills that a campaign may have for it.
_USUAL_WEAPONS = (
    ("Knife", 1, None, ("Knife", "Knives", "Dagger", "Blades")),
    ("Club", 1, None, ("Club", "Clubs", "Mace", "Staff", "Baton")),
    ("Spear", 2, None, ("Spear", "Spears", "Polearms")),
    ("Sword", 3, None, ("Sword", "Swords", "Blades")),
    ("Axe", 3, None, ("Axe", "Axes")),
    ("Bow", 3, 20, ("Bow", "Bows", "Archery")),
    ("Pistol", 3, 15, ("Pistol", "Handgun", "Firearms", "Guns")),
    ("Shotgun", 4, 10, ("Shotgun",)),
    ("Rifle", 4, 50, ("Rifle", "Firearms", "Guns")),
)


def usual_weapons(skills: tuple[str, ...]) -> tuple[Weapon, ...]:
    """Those for which the campaign lists a skill."""
    named = {fold(skill): skill for skill in skills}
    return tuple(
        Weapon(name=name, skill=named[found[0]], damage=damage, range=yards)
        for name, damage, yards, choices in _USUAL_WEAPONS
        if (found := [key for key in map(fold, choices) if key in named])
    )


def count_in_words(sheet: Sheet) -> str:
    """It is a guide, so nothing is ever refused for it."""
    allowances = starting_allowances(sheet)
    count = " · ".join(f"{one.taken} of {one.free} {one.of}" for one in allowances)
    over = listed(
        counted(one.taken - one.free, one.of.removesuffix("s"))
        for one in allowances
        if one.taken > one.free
    )
    return f"{count}. That is {over} more than a new character has." if over else f"{count}."


def _with_count(play: Play, preview: Preview, written: Mapping[str, Any]) -> Preview:
    """Only what is counted is read, since the rest of the form may be half filled in."""
    fields = {field: written[field] for field in _COUNTED if field in written}
    sheet = read(play.game.types.sheet, {"name": "?", **fields}, "sheet")
    if not isinstance(sheet, Sheet) or sheet.side != "heroes":  # others have what they need
        return preview
    return Preview(note=f"{count_in_words(sheet)} {preview.note}".rstrip())


class Add(combatants.Add):
    other_skills: tuple[dict[str, Any], ...] = ()  # for the pages' builder: rows that were typed

    def _whole(self) -> combatants.Add:
        sheet = self.sheet
        if sheet is not None and self.other_skills:
            picked = sheet.get("skills", {})
            if isinstance(picked, Mapping):
                picked = [{"name": name, "level": level} for name, level in picked.items()]
            if isinstance(picked, list):
                sheet = sheet | {"skills": [*picked, *self.other_skills]}
        return self.model_copy(update={"sheet": sheet})

    def written_sheet(self, play: Play) -> Any:
        return combatants.Add.written_sheet(self._whole(), play)

    def preview(self, play: Play) -> Preview:
        whole = self._whole()
        preview = combatants.Add.preview(whole, play)
        return preview if self.ready_made else _with_count(play, preview, whole.sheet or {})


class Edit(editing.Edit):
    def preview(self, play: Play) -> Preview:
        return _with_count(play, super().preview(play), self.as_typed(play))
