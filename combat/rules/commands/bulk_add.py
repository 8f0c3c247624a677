"""A whole cast arriving at once, so that one undo takes them all away again."""

from typing import Annotated, Any

from pydantic import Field

from combat.rules.commands.combatants import MOST_COMBATANTS, ONLY_FOES_HIDE, Arrived, bring_all_in
from combat.rules.engine.command import Command
from combat.rules.engine.fields import Input, read
from combat.rules.engine.numbering import renumber_hidden
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.viewer import is_unseen
from combat.rules.refusal import Malformed, Refusal


class Member(Input):
    sheet: dict[str, Any]
    hidden: bool = False


class BulkAdd(Command):
    do = "add_troupe"
    plays = "anywhere"
    members: Annotated[tuple[Member, ...], Field(min_length=1, max_length=MOST_COMBATANTS)]

    def run(self, play: AnyPlay) -> None:
        added = bring_all_in(play, [self._read(play, index) for index in range(len(self.members))])
        for hidden in (False, True):
            if arrivals := [one for one in added if is_unseen(one) == hidden]:
                first, *others = (one.name for one in arrivals)
                play.tell(Arrived(who=first, others=others, unseen=hidden), *arrivals)
        renumber_hidden(play)

    def _read(self, play: AnyPlay, index: int) -> tuple[Sheet, dict[str, bool]]:
        member, place = self.members[index], f"members.{index}"
        try:
            sheet = read(play.game.types.sheet, member.sheet, f"{place}.sheet")
        except Malformed as fault:
            raise Malformed(f"Sheet {index + 1}: {fault.reason}", fault.field) from None
        if member.hidden and sheet.side == "heroes":
            raise Refusal(ONLY_FOES_HIDE, f"{place}.hidden")
        return sheet, {"hidden": member.hidden}
