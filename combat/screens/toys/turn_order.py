"""The row of toys across the top of the table, in the order of their turns."""

from functools import partial

from combat.rules.engine.turn_status import TurnStatus
from combat.rules.memo import memoized
from combat.rules.toys.perception.seen import Seen
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.ruleset import ACTIONS
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.ranked_turns.order import with_groups
from combat.screens.shared.tags import concealment
from combat.screens.shared.turn_order import TurnWord, verdict

_HUES = 5


class ActionStuds(Fragment):
    """One sewn-on button for each action. Those that are spent have come off.

    Whether all or none are left follows from the place's word, and the styles go by that.
    So a new round does not send every toy's studs again.
    """

    template = "toys/action_studs.html"
    left: int | None  # only once some are spent, and some are not
    out_of: int = ACTIONS


class RepairProgress(Partial):
    template = "toys/repair_progress.html"
    label: str
    done: int
    needed: int | None


class Block(Partial):
    """An alphabet block with a toy's face on it."""

    template = "toys/block.html"
    face: Face
    hue: int | None  # None for a foe


class TurnBlock(Fragment):
    """One toy in the turn order."""

    template = "toys/turn_block.html"
    who: str
    name: str
    piece: Block
    actions: ActionStuds
    repair: RepairProgress | None
    word: TurnWord


class TurnBlocks(Fragment):
    template = "toys/turn_blocks.html"
    blocks: tuple[Fragment, ...]
    is_fight: bool


def turn_order(seen: Perception) -> tuple[Partial, ...]:
    blocks = tuple(with_groups(seen.places, partial(_turn_block, seen), _block))
    return verdict(seen), TurnBlocks("places", blocks, seen.is_fight)


@memoized
def _block(one: Seen) -> Block:
    """Its colour comes from the name, so that it never changes."""
    return Block(face_of(one), None if one.is_foe else sum(one.name.encode()) % _HUES)


def _turn_block(seen: Perception, one: Seen, status: TurnStatus) -> TurnBlock:
    work, left = seen.repairs.get(one.id), seen.actions_left(one)
    return TurnBlock(
        id=f"place-{one.id}",
        who=one.id,
        name=one.name,
        piece=_block(one),
        actions=ActionStuds(f"studs-{one.id}", left if 0 < left < ACTIONS else None),
        repair=RepairProgress(f"{one.name}'s repair", work.done, work.needed) if work else None,
        word=TurnWord(f"word-{one.id}", status, concealment=concealment(one)),
    )
