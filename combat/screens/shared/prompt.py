"""What every game's answer to "what do I do now?" has in common."""

from typing import Any, NamedTuple

from combat.rules.commands.fights import EndFight
from combat.rules.engine.perception import Perception
from combat.rules.engine.seen import SeenType
from combat.rules.engine.sides import opposed_to
from combat.screens.fragment import Partial
from combat.screens.payload import command
from combat.screens.shared.turn_order import beaten_sides


class Headline(NamedTuple):
    """The page announces it, and with `is_call` calls the seat."""

    words: str
    is_call: bool = False


class FightDecided(Partial):
    """For the GM, once a whole side is down."""

    template = "table/fight_decided.html"
    end = command(EndFight)
    end_and_clear = command(EndFight, clear_fallen=True)

    is_deserted: bool  # nobody at all is up


class Target(NamedTuple):
    id: str
    name: str
    is_likely: bool  # a standing enemy
    is_friend: bool
    cover: int = 0  # as remembered, in a game that has it


class Targets(Partial):
    """Whom to attack."""

    template = "table/targets.html"
    field: str
    among: tuple[Target, ...]
    chosen: str | None
    is_on_floor: bool  # then the tokens are the targets, and this list waits under "change"


def whose_turn(seen: Perception[Any, Any, Any, SeenType], current: SeenType) -> Headline:
    is_yours = current.is_controlled and not seen.viewer.is_gm
    words = f"Your turn, {current.name}" if is_yours else f"{current.name}'s turn"
    return Headline(words, seen.plays(current))


def fight_decided(seen: Perception[Any, Any, Any, SeenType]) -> FightDecided | None:
    """Only the GM can tell, since foes may be in hiding."""
    if not (seen.is_fight and seen.viewer.is_gm):
        return None
    fighters = (seen.combatants[who] for who in seen.fighting)
    is_deserted = not any(one.is_up and one.side != "bystanders" for one in fighters)
    return FightDecided(is_deserted) if is_deserted or beaten_sides(seen) else None


def targets_for(seen: Perception[Any, Any, Any, SeenType], one: SeenType) -> tuple[Target, ...]:
    """Whom this combatant could attack, standing enemies first."""
    others = [
        Target(
            other.id,
            other.name,
            other.side == opposed_to(one.side) and other.is_up,
            other.side == one.side,
        )
        for other in seen.combatants.values()
        if other.id in seen.fighting
        and other.id != one.id
        and not other.is_dead
        and (other.is_in_sight or other.is_controlled)
    ]
    return tuple(sorted(others, key=lambda other: not other.is_likely))


def foes_among(targets: tuple[Target, ...]) -> tuple[str, ...]:
    return tuple(target.id for target in targets if not target.is_friend)


def first_target(among: tuple[Target, ...], last: str) -> str | None:
    """The last one attacked, while it stands."""
    likely = [target.id for target in among if target.is_likely]
    return last if last in likely else next(iter(likely), None)
