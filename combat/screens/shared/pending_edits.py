"""A player's edit that waits for the GM, as both of them see it."""

from typing import cast

from msgspec.structs import replace

from combat.rules.commands.edit_approval import ApproveEdit, DeclineEdit, WithdrawEdit
from combat.rules.engine.game import AnyGame
from combat.rules.engine.pending_edits import merged, needs_approval, revision_of, working_copy
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen, Seen, SheetType
from combat.rules.engine.sheet_changes import Change, changes_between
from combat.rules.memo import memoized
from combat.rules.powers.sheet_words import shown_in_words
from combat.rules.refusal import Refusal
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command


class EditReview(Partial, kw_only=True):
    """What the edit would make of the sheet as that is now."""

    template = "table/edit_review.html"
    who: str
    revision: str
    changes: tuple[Change, ...] = ()
    clashes: tuple[str, ...] = ()
    problem: str = ""  # why it no longer fits the sheet
    is_declined: bool
    is_gm: bool
    gm_title: str

    def approve(self, on_clash: str | None = None) -> Payload:
        return command(ApproveEdit, who=self.who, revision=self.revision, on_clash=on_clash)

    @property
    def decline(self) -> Payload:
        return command(DeclineEdit, who=self.who, revision=self.revision)

    @property
    def withdraw(self) -> Payload:
        return command(WithdrawEdit, who=self.who)


@memoized
def _review(one: AnySeen, is_gm: bool, game: AnyGame) -> EditReview | None:
    pending = one.pending_edit
    if pending is None or one.sheet is None or (is_gm and pending.declined):
        return None
    review = EditReview(
        who=one.id,
        revision=revision_of(pending),
        is_declined=pending.declined,
        is_gm=is_gm,
        gm_title=game.wording.gm,
    )
    try:
        sheet, renames, clashes = merged(pending, one.sheet)
    except Refusal as refusal:
        asked = changes_between(pending.baseline, pending.sheet, pending.renames)
        return replace(review, changes=tuple(asked), problem=refusal.reason)
    changes = changes_between(shown_in_words(game, one.sheet), shown_in_words(game, sheet), renames)
    return replace(review, changes=tuple(changes), clashes=clashes)


def edit_review(seen: AnyPerception, one: AnySeen) -> EditReview | None:
    return _review(one, seen.viewer.is_gm, seen.game) if one.pending_edit else None


def sheet_to_edit(seen: AnyPerception, one: Seen[SheetType]) -> SheetType:
    """What a form starts from: for a player, the sheet with the edit that still waits."""
    sheet = cast("SheetType", one.sheet)
    if needs_approval(seen.options, seen.viewer):
        return cast("SheetType", working_copy(one.pending_edit, sheet).sheet)
    return sheet


def edit_warning(seen: AnyPerception, one: AnySeen) -> str:
    if not needs_approval(seen.options, seen.viewer):
        return ""
    earlier = " The changes that you asked for are filled in." if one.pending_edit else ""
    return f"The {seen.game.wording.gm} approves all but the notes.{earlier}"
