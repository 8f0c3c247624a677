"""The row of toys across the top of the table, in the order of their turns."""

from dataclasses import dataclass

from combat.rules.engine.turn_status import TurnStatus
from combat.rules.toys.perception.seen import Seen
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.ruleset import ACTIONS
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.turn_order import TurnWord


@dataclass(frozen=True)
class ActionStuds(Fragment):
    """One sewn-on button for each action. Those that are spent have come off.

    Whether all or none are left follows from the place's word, and the styles go by that.
    So a new round does not send every toy's studs again.
    """

    template = "toys/action_studs.html"
    left: int | None  # only once some are spent, and some are not
    out_of: int = ACTIONS


@dataclass(frozen=True)
class RepairProgress(Partial):
    template = "toys/repair_progress.html"
    label: str
    done: int
    needed: int | None


@dataclass(frozen=True)
class TurnBlock(Fragment):
    """One toy in the turn order, as an alphabet block."""

    template = "toys/turn_block.html"
    who: str
    name: str
    is_hero: bool
    actions: ActionStuds
    repair: RepairProgress | None
    word: TurnWord


@dataclass(frozen=True)
class TurnBlocks(Fragment):
    template = "toys/turn_blocks.html"
    blocks: tuple[TurnBlock, ...]
    is_fight: bool


def turn_order(seen: Perception) -> tuple[Partial, ...]:
    blocks = tuple(_turn_block(seen, one, status) for one, status in seen.places)
    return (TurnBlocks("places", blocks, seen.is_fight),)


def _turn_block(seen: Perception, one: Seen, status: TurnStatus) -> TurnBlock:
    work, left = seen.repairs.get(one.id), seen.actions_left(one)
    return TurnBlock(
        id=f"place-{one.id}",
        who=one.id,
        name=one.name,
        is_hero=one.is_hero,
        actions=ActionStuds(f"studs-{one.id}", left if 0 < left < ACTIONS else None),
        repair=RepairProgress(f"{one.name}'s repair", work.done, work.needed) if work else None,
        word=TurnWord(f"word-{one.id}", status, is_hidden=bool(one.hidden)),
    )
