"""What Deadlands adds to the log."""

from combat.rules.commands.fights import FightEnded
from combat.rules.deadlands.health.damage import Damaged
from combat.rules.deadlands.hexes.casting import HexCast
from combat.rules.powers.resolving import PowerUsed
from combat.screens.fragment import Partial
from combat.screens.game_screens import LogExtras
from combat.table.storage.log import Passage


class OverruleButton(Partial):
    """Every seat is sent the same entry, and only the Marshal's page shows this."""

    template = "deadlands/overrule_button.html"
    title: str
    attacks: tuple[str, ...]  # in the log's words, which have names and no ids


class NothingToOverrule(Partial):
    """The log shows only the latest button, and this counts as one."""

    template = "deadlands/nothing_to_overrule.html"


def _overrule_button(passage: Passage) -> Partial | None:
    if any(line.tone == "heading" and line.text == FightEnded.says for line in passage.lines):
        return NothingToOverrule()
    if lines := [line for line in passage.lines if line.rule == "attacks"]:
        attacks = tuple(dict.fromkeys(line.text for line in lines))
        return OverruleButton(f"{lines[0].who}'s attack", attacks)
    used = next(
        (line for line in passage.lines if line.rule in {PowerUsed.rule, HexCast.rule}), None
    )
    struck = tuple(dict.fromkeys(f" {x.who}" for x in passage.lines if x.rule == Damaged.rule))
    if not (used and struck):
        return None
    return OverruleButton(f"the {'hex' if used.rule == HexCast.rule else 'power'}", struck)


LOG_EXTRAS = LogExtras(under_entry=_overrule_button)
