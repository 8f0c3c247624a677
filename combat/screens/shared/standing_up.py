"""The offer to get up from Prone."""

from combat.rules.commands.standing_up import StandUp
from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command


class StandUpOffer(Partial):
    template = "table/stand_up.html"
    label: str
    stand_up: Payload


def stand_up_offers(seen: AnyPerception) -> list[StandUpOffer]:
    """The GM is offered it only on the turn of someone whom they play."""
    own = (seen.current,) if seen.viewer.is_gm else seen.controlled
    offers = []
    for one in own:
        if not (one and one.conditions and seen.plays(one)):
            continue
        if label := seen.preview({"do": StandUp.do, "who": one.id}).button:
            whose = f"{one.name}: " if len(own) > 1 else ""
            offers.append(StandUpOffer(whose + label, command(StandUp, who=one.id)))
    return offers
