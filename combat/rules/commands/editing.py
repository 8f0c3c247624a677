"""Changing a sheet, and merging that with what others have changed meanwhile."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from combat.rules.commands.combatants import leave_fight, misspellings
from combat.rules.engine.command import OwnCommand, Preview, require_gm
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import fold, read
from combat.rules.engine.numbering import renumber_hidden
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.sheet import LOOKS, Sheet, renamed
from combat.rules.engine.sheet_merge import Choice, Merge, Renames, split_labels
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.editing import rename_in_powers, with_effects_kept
from combat.rules.powers.uses import with_uses_refitted
from combat.rules.refusal import Refusal
from combat.rules.words import listed


class Edited(Event, kind="edited"):
    fields: tuple[str, ...]
    by: str

    def line(self, ladder: Ladder) -> Line:
        changed = listed(field.replace("_", " ") for field in self.fields)
        return self.saying(f"is edited by {self.by}", detail=f"Changed: {changed}")


def _rename_asks(play: AnyPlay, who: str, traits: Mapping[str, str]) -> None:
    asks = tuple(
        replace(ask, trait=renamed(ask.trait, traits)) if ask.who == who else ask
        for ask in play.setting.asks
    )
    play.setting = replace(play.setting, asks=asks)


class Edit(OwnCommand):
    """Replaces the fields of the sheet that it names, and leaves the others."""

    do = "edit"
    plays = "anywhere"
    sheet: dict[str, Any]
    # For the pages: the sheet when the form was opened, and the choices made between clashes.
    baseline: dict[str, Any] | None = None
    settled: dict[str, Choice] = {}

    def revised(self, play: AnyPlay) -> tuple[Sheet, Renames]:
        """The sheet as it will be, and what it calls the things that are renamed."""
        current: Sheet = play.combatants[self.who].sheet
        base = current
        if self.baseline is not None:
            base = read(type(current), current.model_dump() | self.baseline, "baseline")
        written, were = split_labels(self.sheet)
        written = with_effects_kept(written, base, were)
        merge = Merge(base, base.edited(written), current, were, self.settled)
        # One of the game's skills typed over another is a different skill, and takes nothing along.
        usual = set(map(fold, play.game.ruleset.skills))
        skills = {
            old: new
            for old, new in merge.renames.get("skills", {}).items()
            if fold(old) == fold(new) or not {fold(old), fold(new)} <= usual
        }
        renames = merge.renames | {"skills": skills}
        traits = current.renamed_traits(renames)
        current.rename_traits(merge.sheet, traits)
        rename_in_powers(merge.sheet, traits, renames.get(current.vocabulary.attacks, {}))
        return read(type(current), merge.sheet | {"id": current.id}, "sheet"), renames

    def as_typed(self, play: AnyPlay) -> dict[str, Any]:
        current: Sheet = play.combatants[self.who].sheet
        return current.shown | split_labels(self.sheet)[0]

    def preview(self, play: AnyPlay) -> Preview:
        try:
            sheet, _ = self.revised(play)
        except Refusal:
            return misspellings(play, self.as_typed(play))
        return misspellings(play, sheet.shown)

    def run(self, play: AnyPlay) -> None:
        combatant = play.combatants[self.who]
        before = combatant.sheet
        was = before.model_dump()
        sheet, renames = self.revised(play)
        changed = tuple(field for field, value in sheet.model_dump().items() if value != was[field])
        if not changed:
            return
        if "side" in changed:
            require_gm(play, "change a side", "sheet.side")
        if play.is_fighting(self.who) and set(changed) - {"notes", "private_notes"} - LOOKS:
            require_gm(play, "change more than the notes during a fight")
        edited = replace(combatant, sheet=sheet)
        edited = with_uses_refitted(edited, before, renames.get("powers", {}))
        if edited.is_hero:
            edited = replace(edited, hidden=False, mysterious=False)
        play.put(play.game.upkeep.fit_to_sheet(edited, before))
        if "side" in changed and edited.is_bystander:
            leave_fight(play, {self.who})
        if any(renames.values()):
            _rename_asks(play, self.who, sheet.renamed_traits(renames))
            play.game.upkeep.follow_renames(play, combatant, renames)
        event = Edited(who=sheet.name, fields=changed, by=play.sender.name)
        if changed == ("private_notes",):
            play.confide(event, combatant)
        else:
            play.tell_of_sheet(event, combatant)
        renumber_hidden(play)
