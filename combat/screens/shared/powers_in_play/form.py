"""The form that aims one power. It is fetched when opened, in the action bar or in a panel."""

from typing import Any, Literal, NamedTuple

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.scene import Point
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.sides import opposed_to
from combat.rules.powers.aims import CONE_DEGREES
from combat.rules.powers.first_aim import is_friendly, is_round_user
from combat.rules.powers.offers import Offer
from combat.rules.powers.power_words import describe_power
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, arguments
from combat.screens.shared.face import face_of

Picking = Literal["place", "one", "several", "nothing"]


class Candidate(NamedTuple):
    id: str
    name: str
    face: str
    is_likely: bool


class PowerForm(Dialog, kw_only=True):
    template = "table/powers/aim.html"
    label: str
    about: str
    picking: Picking
    among: tuple[Candidate, ...]
    chosen: tuple[str, ...]
    place: Point | None
    may_be_at_nobody: bool
    is_on_floor: bool
    takes_typed_dice: bool
    and_end_turn: Payload | None
    drawn: dict[str, object]  # for static/js/action_bar/powers.js


class BarredPower(Dialog):
    template = "table/powers/barred.html"
    label: str
    why_not: str


def asked_offer(request: Request[Any]) -> tuple[AnySeen, Offer | None]:
    """None if an edit has just taken it away."""
    seen: AnyPerception = request.perception
    one, key = seen.combatants[request.controlled], request.query.get("power")
    return one, next((offer for offer in seen.offers(one) if offer.key == key), None)


def _picking(offer: Offer, is_on_floor: bool) -> Picking:
    aim = offer.power.aim
    if not aim.is_area:
        return "one" if aim.shape == "one" else "nothing"
    if not is_on_floor:
        return "several"
    return "nothing" if is_round_user(offer.power) else "place"


def _candidates(seen: AnyPerception, user: AnySeen, offer: Offer) -> tuple[Candidate, ...]:
    is_for_friends = is_friendly(offer.power)

    def is_likely(one: AnySeen) -> bool:
        if is_for_friends:
            return one.side == user.side
        return one.is_up and one.side == opposed_to(user.side)

    return tuple(
        Candidate(one.id, one.name + " (hidden)" * one.is_unseen, face_of(one).url, is_likely(one))
        for one in seen.combatants.values()
        if not one.is_dead and (one.is_in_sight or one.is_controlled)
        if one.id != user.id or offer.power.aim.shape != "cone"
    )


def power_form(seen: AnyPerception, one: AnySeen, offer: Offer, *, ends_turn: bool) -> Dialog:
    """With `ends_turn`, a power that is used as an attack ends the turn as an attack does."""
    power, label = offer.power, f"{offer.verb} {offer.name}"
    if offer.why_not:
        return BarredPower(label, offer.why_not)
    first, is_on_floor = seen.first_aim(one, offer), bool(seen.mat and one.at)
    picking = _picking(offer, is_on_floor)
    is_attack = bool(power.effects) and power.takes == "action" and not is_friendly(power)
    ends_turn = ends_turn and is_attack and one.id in seen.fighting
    return PowerForm(
        label=label,
        about=describe_power(seen.game, power),
        picking=picking,
        among=() if picking == "nothing" else _candidates(seen, one, offer),
        chosen=first.named,
        place=first.place,
        may_be_at_nobody=not (power.effects or (power.roll and power.roll.against)),
        is_on_floor=is_on_floor,
        takes_typed_dice=seen.options.typed_dice,
        and_end_turn=arguments(seen.game.command_named[offer.do], end_turn=True)
        if ends_turn
        else None,
        drawn={
            "who": one.id,
            "shape": power.aim.shape,
            "size": power.aim.size,
            "range": power.aim.range,
            "degrees": CONE_DEGREES,
            "isFriendly": is_friendly(power),
        },
    )
