"""The buttons that spend Fudge points, on the next roll or on a wound just taken."""

from combat.rules.plain_fudge.fudge_points import SpendPoint
from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.field_limits import bounds
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command

_MOST_ON_A_ROLL = bounds(SpendPoint, "points").most


class Boost(Partial):
    template = "fudge/boost.html"
    points: int
    staked: int
    spend: Payload | None


class LowerWound(Partial):
    template = "fudge/lower_wound.html"
    name: str
    level: str
    becomes: str
    points: int
    is_grave: bool
    spend: Payload


def boost(one: Seen) -> Boost | None:
    if not (one.is_controlled and one.sheet) or one.is_dead:
        return None
    points, staked = one.sheet.fudge_points, one.boost or 0
    spend = command(SpendPoint, who=one.id) if points and staked < _MOST_ON_A_ROLL else None
    return Boost(points, staked, spend) if points or staked else None


def lower_wound(seen: Perception, one: Seen) -> LowerWound | None:
    if (offer := seen.wound_offer(one)) is None:
        return None
    spend = command(SpendPoint, who=one.id, on="wound", points=offer.points)
    is_grave = seen.game.ruleset.track.is_disabling(offer.level)
    return LowerWound(one.name, offer.level, offer.becomes, offer.points, is_grave, spend)


def wound_offers(seen: Perception) -> tuple[LowerWound, ...]:
    """That for the lightest wound is only on the sheet."""
    lightest = seen.game.ruleset.track.levels[0]
    offers = (lower_wound(seen, one) for one in seen.controlled if seen.plays(one))
    return tuple(offer for offer in offers if offer and offer.level != lightest)
