"""Weighing powers and hexes in Deadlands."""

from collections.abc import Sequence

from combat.rules.deadlands.attacks.weapons import FIGHTIN
from combat.rules.deadlands.attacks.worth import WOUND_WORTH, Arm
from combat.rules.deadlands.characters.sheet import Hex, Sheet
from combat.rules.deadlands.health.blows import wind_marks
from combat.rules.deadlands.health.wind import scratches_for
from combat.rules.deadlands.hexes.effects import effects_for
from combat.rules.deadlands.hexes.odds import hand_chances
from combat.rules.deadlands.state import CampaignState, Combatant, Fight, State
from combat.rules.engine.sides import side_of
from combat.rules.fudge.worth import once_each
from combat.rules.powers.model import Power, PowerAim
from combat.rules.tactics.hooks import Prospects, Tactics

_A_SCRATCH_OF_WIND = 0.04  # half of one that is dealt, since it never overflows


def _as_power(spell: Hex) -> Power:
    aim = spell.aim or PowerAim()
    return Power.model_construct(name=spell.name, wind=spell.wind, aim=aim, effects=spell.effects)


@once_each
def _hexes(sheet: Sheet) -> list[Power]:
    """`use` takes a name to be a power's before a hex's."""
    return [_as_power(spell) for spell in sheet.hexes if not sheet.power(spell.name)]


class DeadlandsTactics(Tactics[Combatant, Fight, CampaignState]):
    wound_worth = WOUND_WORTH
    fighting_traits = ("Shootin'", FIGHTIN, "Throwin'", "Bow")

    def attack_worth(self, state: State, one: Combatant, target: Combatant) -> float:
        arms = (Arm(state, one, weapon) for weapon in (*one.sheet.weapons, None))
        return max(arm.against(target).at_leisure.worth for arm in arms)

    def usable(self, one: Combatant) -> Sequence[Power]:
        powers = super().usable(one)
        return [*powers, *_hexes(one.sheet)] if one.sheet.hexes else powers

    def cost(self, one: Combatant, power: Power) -> float | None:
        """It pays Wind only out of free Scratch boxes."""
        if not power.wind:
            return 0
        fits = all(mark == "scratch" for mark in wind_marks(one, power.wind))
        return _A_SCRATCH_OF_WIND * scratches_for(power.wind) if fits else None

    def prospects(self, state: State, one: Combatant, power: Power) -> Prospects:
        if one.sheet.power(power.name) or (spell := one.sheet.hex(power.name)) is None:
            return super().prospects(state, one, power)
        hands = hand_chances(self.game.powers.falls(state, one, spell.name, side_of(one)), spell)
        return Prospects([(float(p), effects_for(spell.effects, h)) for h, p in hands.items()])
