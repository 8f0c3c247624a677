"""The form that builds and changes a toy."""

from collections.abc import Sequence

from combat.rules.toys.attacks.reactions import DAMAGE_TYPES, REACTIONS
from combat.rules.toys.characters.sheet import BUMP, Attack, Sheet
from combat.rules.toys.characters.skills import SUGGESTED
from combat.screens.dialog import Builders
from combat.screens.shared.dialogs import edit


class SheetForm(edit.SheetForm[Sheet]):
    template = "toys/dialogs/edit.html"
    damage_types = DAMAGE_TYPES
    reactions = REACTIONS
    new_attack = BUMP.model_copy(update={"name": ""})

    @property
    def suggested_levels(self) -> Sequence[int]:
        """A row for each skill that the game suggests. A foe has as many as it needs."""
        if self.sheet.side != "heroes":
            return ()
        return [level for level, count in SUGGESTED.items() for _ in range(count)]

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return (self.new_attack,) if self.is_new else self.sheet.attacks

    @property
    def gives_usual_parts(self) -> bool:
        """Not at first for a toy that has been left without some."""
        return self.is_new or not self.sheet.missing_links()


DIALOGS: Builders = {"edit": SheetForm.requested}
