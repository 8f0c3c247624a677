"""Hexes, offered beside powers."""

from combat.rules.deadlands.hexes.casting import Cast
from combat.rules.deadlands.initiative.complex_actions import why_not_act_at_leisure
from combat.rules.deadlands.state import Combatant, State
from combat.rules.powers.commands import why_not_awake
from combat.rules.powers.model import Power, PowerAim
from combat.rules.powers.offers import Offer


def hex_offers(state: State, one: Combatant) -> list[Offer]:
    powers = [
        Power.model_construct(
            name=spell.name, aim=spell.aim or PowerAim(), effects=spell.effects, text=spell.effect
        )
        for spell in one.sheet.hexes
    ]
    if not powers:
        return []
    why_not = why_not_act_at_leisure(state, one.id) or why_not_awake(one)
    return [Offer(power, None, why_not, Cast.do, "hex", "Cast") for power in powers]
