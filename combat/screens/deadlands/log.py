"""What Deadlands adds to the log."""

from dataclasses import dataclass

from combat.screens.deadlands.cards import small_cards
from combat.screens.fragment import Partial
from combat.screens.game_screens import LogExtras
from combat.table.storage.log import Passage


@dataclass(frozen=True)
class OverruleButton(Partial):
    """Every seat is sent the same entry, and only the Marshal's page shows this."""

    template = "deadlands/overrule_button.html"
    attacker: str
    attacks: tuple[str, ...]  # in the log's words, which have names and no ids


def _overrule_button(passage: Passage) -> OverruleButton | None:
    lines = [line for line in passage.lines if line.rule == "attacks"]
    attacks = tuple(dict.fromkeys(line.text for line in lines))
    return OverruleButton(lines[0].who, attacks) if lines else None


LOG_EXTRAS = LogExtras(cards=small_cards, under_entry=_overrule_button)
