"""Changing a sheet, and merging that with what others have changed meanwhile."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from combat.rules.commands.combatants import leave_fight, misspellings
from combat.rules.commands.recent_rolls import rename_recent_traits
from combat.rules.engine.command import OwnCommand, Preview, require_gm
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import fold, read
from combat.rules.engine.numbering import renumber_hidden
from combat.rules.engine.pending_edits import (
    FREE_FIELDS,
    chained,
    follow_renames,
    needs_approval,
    pending_edit,
    working_copy,
)
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.sheet import Sheet, renamed
from combat.rules.engine.sheet_changes import Change, changes_between
from combat.rules.engine.sheet_merge import Choice, Merge, Renames, split_labels
from combat.rules.engine.viewer import is_sheet_known
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.editing import with_effects_kept
from combat.rules.powers.sheet_words import shown_in_words
from combat.rules.powers.uses import with_uses_refitted
from combat.rules.refusal import Refusal
from combat.rules.tracks.chases import rename_chase_traits
from combat.rules.words import listed

MOST_CHANGES_TOLD = 30


class Edited(Event, kind="edited"):
    fields: tuple[str, ...]
    by: str
    approved_by: str = ""
    changes: tuple[Change, ...] = ()
    more: int = 0  # changes, beyond those

    def line(self, ladder: Ladder) -> Line:
        changed = listed(field.replace("_", " ") for field in self.fields)
        values = [*map(str, self.changes), *([f"{self.more} more"] if self.more else [])]
        approval = f", as {self.approved_by} approves" if self.approved_by else ""
        detail = " · ".join(values) or f"Changed: {changed}"
        return self.saying(f"is edited by {self.by}{approval}", detail=detail)


class EditAsked(Event, kind="edit_asked"):
    says = "has an edit waiting for approval"


class EditWithdrawn(Event, kind="edit_withdrawn"):
    says = "stays as before: the edit is withdrawn"


def _rename_rolls_due(play: AnyPlay, who: str, traits: Mapping[str, str]) -> None:
    asks = tuple(
        replace(ask, trait=renamed(ask.trait, traits)) if ask.who == who else ask
        for ask in play.setting.asks
    )
    play.setting = replace(play.setting, asks=asks)
    rename_chase_traits(play, lambda trait: renamed(trait, traits), who)
    rename_recent_traits(play, who, traits)


def _changed_fields(before: Sheet, after: Sheet) -> tuple[str, ...]:
    was = before.model_dump()
    return tuple(field for field, value in after.model_dump().items() if value != was[field])


def apply_edit(
    play: AnyPlay, who: str, sheet: Sheet, renames: Renames, by: str, approved_by: str = ""
) -> bool:
    """Give the combatant this sheet, and tell of it. False if nothing differs."""
    combatant = play.combatants[who]
    before = combatant.sheet
    if not (changed := _changed_fields(before, sheet)):
        return False
    edited = with_uses_refitted(replace(combatant, sheet=sheet), before, renames.get("powers", {}))
    if edited.is_hero:
        edited = replace(edited, hidden=False, mysterious=False)
    play.put(play.game.upkeep.fit_to_sheet(edited, before))
    if "side" in changed and edited.is_bystander:
        leave_fight(play, {who})
    if any(renames.values()):
        _rename_rolls_due(play, who, sheet.renamed_traits(renames))
        play.game.upkeep.follow_renames(play, combatant, renames)
    bare = Edited(who=sheet.name, fields=changed, by=by, approved_by=approved_by)
    was, now = shown_in_words(play.game, before), shown_in_words(play.game, sheet)
    changes = [each.shortened() for each in changes_between(was, now, renames)]
    told, more = changes[:MOST_CHANGES_TOLD], len(changes[MOST_CHANGES_TOLD:])
    event = bare.model_copy(update={"changes": tuple(told), "more": more})
    if changed == ("private_notes",):
        play.confide(event, combatant)
    elif is_sheet_known(combatant) and not is_sheet_known(edited):
        play.confide(event, combatant, cover=bare)
    else:
        play.tell_of_sheet(event, combatant)
    renumber_hidden(play)
    return True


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
        return follow_renames(current, merge.sheet, renames), renames

    def as_typed(self, play: AnyPlay) -> dict[str, Any]:
        current: Sheet = play.combatants[self.who].sheet
        return current.shown | split_labels(self.sheet)[0]

    def _take_up_pending(self, play: AnyPlay) -> Renames:
        """Where edits are approved, a player's next one goes on from the one that waits."""
        one = play.combatants[self.who]
        if not needs_approval(play.setting.options, play.sender):
            return {}
        sheet, renames, _ = working_copy(one.pending_edit, one.sheet)
        play.put(replace(one, sheet=sheet))
        return renames

    def preview(self, play: AnyPlay) -> Preview:
        self._take_up_pending(play)
        try:
            sheet, _ = self.revised(play)
        except Refusal:
            return misspellings(play, self.as_typed(play))
        return misspellings(play, sheet.shown)

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        earlier = self._take_up_pending(play)
        sheet, renames = self.revised(play)
        changed = set(_changed_fields(play.combatants[self.who].sheet, sheet))
        play.put(one)
        if "side" in changed:
            require_gm(play, "change a side", "sheet.side")
        if play.is_fighting(self.who) and changed - FREE_FIELDS:
            require_gm(play, "change more than the notes during a fight")
        if not needs_approval(play.setting.options, play.sender):
            apply_edit(play, self.who, sheet, renames, play.sender.name)
            return
        free = {field: getattr(sheet, field) for field in changed & FREE_FIELDS}
        apply_edit(play, self.who, one.sheet.edited(free), {}, play.sender.name)
        if changed - FREE_FIELDS:
            self._ask(play, sheet, chained(earlier, renames))

    def _ask(self, play: AnyPlay, wanted: Sheet, renames: Renames) -> None:
        one = play.combatants[self.who]
        pending = pending_edit(one.sheet, wanted, renames)
        play.put(replace(one, pending_edit=pending if pending.sheet else None))
        play.confide((EditAsked if pending.sheet else EditWithdrawn)(who=one.name), one)
