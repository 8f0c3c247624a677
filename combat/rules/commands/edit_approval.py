"""Answering a player's edit, at a table where the GM approves them."""

from dataclasses import replace

from combat.rules.commands.editing import EditWithdrawn, apply_edit
from combat.rules.engine.approvals import PendingEdit
from combat.rules.engine.command import Command, OwnCommand
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id
from combat.rules.engine.pending_edits import merged, revision_of
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.sheet_merge import Choice
from combat.rules.engine.state import Combatant
from combat.rules.refusal import Refusal
from combat.rules.words import listed


class EditDeclined(Event, kind="edit_declined"):
    says = "stays as before: the edit is not approved"


def _waiting(one: Combatant, revision: str | None) -> PendingEdit:
    pending = one.pending_edit
    if pending is None or pending.declined:
        raise Refusal(f"No edit of {one.name} is waiting.")
    if revision not in {None, revision_of(pending)}:
        raise Refusal(f"The edit of {one.name} has just changed. Look at it again.", "revision")
    return pending


class ApproveEdit(Command):
    do = "approve_edit"
    who: Id
    revision: str | None = None
    on_clash: Choice | None = None  # "mine" is the edit's side, and "theirs" the sheet's

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        sheet, renames, clashes = merged(
            _waiting(one, self.revision), one.sheet, self.on_clash or "mine"
        )
        if clashes and self.on_clash is None:
            cause = f"Since this was asked for, {listed(clashes)} changed too. Say which stands."
            raise Refusal(cause, "on_clash")
        play.put(replace(one, pending_edit=None))
        player = play.seats.get(one.seat or "")
        by = player.name if player else "its player"
        if not apply_edit(play, self.who, sheet, renames, by, approved_by=play.sender.name):
            play.confide(EditDeclined(who=one.name), one)


class DeclineEdit(Command):
    do = "decline_edit"
    who: Id
    revision: str | None = None

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        play.put(replace(one, pending_edit=replace(_waiting(one, self.revision), declined=True)))
        play.confide(EditDeclined(who=one.name), one)


class WithdrawEdit(OwnCommand):
    do = "withdraw_edit"

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        if one.pending_edit is None:
            raise Refusal(f"No edit of {one.name} is waiting.")
        play.put(replace(one, pending_edit=None))
        play.confide(EditWithdrawn(who=one.name), one)


COMMANDS = (ApproveEdit, DeclineEdit, WithdrawEdit)
