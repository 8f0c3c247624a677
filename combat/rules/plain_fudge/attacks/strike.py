"""A weapon that has hit: the wound that it deals, and marking that."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from combat.rules.commands import pulled_blows
from combat.rules.commands.grabs import take_hold
from combat.rules.commands.pulled_blows import BlowKind
from combat.rules.commands.wounds import land
from combat.rules.engine.pool import Pool
from combat.rules.fudge.odds import tally
from combat.rules.plain_fudge.attacks.events import Attacked
from combat.rules.plain_fudge.damage import rolled_damage, wound_chances
from combat.rules.plain_fudge.sheet import Weapon
from combat.rules.plain_fudge.state import Combatant, Play
from combat.rules.powers.resolving import ride_on_hit


class Strike(NamedTuple):
    one: Combatant
    weapon: Weapon
    target: Combatant
    blow: BlowKind = "full"

    @property
    def factor(self) -> int:
        return self.one.sheet.offensive_factor(self.weapon) - self.target.defensive_factor

    def _result(self, dealt: str | None) -> str:
        track, target = self.one.sheet.ruleset.track, self.target
        if dealt is None:
            return "none"
        if self.blow == "pulled":
            return pulled_blows.pulled_result(track, dealt, target.wounds, target.sheet.wound_boxes)
        return track.landing(dealt, target.wounds, target.sheet.wound_boxes)

    def results(self, degrees: Mapping[int, Fraction]) -> dict[str, Fraction]:
        """What hits of these degrees come to, once full boxes have pushed them up."""
        table, factor = self.one.sheet.damage_table, self.factor
        dealt = tally(
            (level, chance * share)
            for degree, chance in degrees.items()
            for level, share in wound_chances(table, degree, factor).items()
        )
        return tally((self._result(level), chance) for level, chance in dealt.items())

    def event(self, play: Play, degree: int | None, **fields: Any) -> Attacked:
        """With the damage rolled, if that is called for. No degree is a miss."""
        one, target = self.one, self.target
        event = Attacked(
            who=one.name,
            who_id=one.id,
            target=target.name,
            target_id=target.id,
            weapon=self.weapon.name,
            blow=self.blow,
            hit=degree is not None,
            **fields,
        )
        if degree is None or self.blow == "grab":
            return event
        table, factor, rolls = one.sheet.damage_table, self.factor, event.rolls
        if table.is_graze(degree):
            damage, dealt = None, table.graze_from(factor)
        else:
            damage = degree + factor
            if table.is_rolled:
                roll = Pool(one.id, "Damage", damage, (), damage).throw(play)
                roll.is_amount, rolls = True, (*rolls, roll)
                damage = rolled_damage(damage, roll.result - damage)
            dealt = table.wound_from(damage)
        harm: dict[str, object] = {
            "degree": degree,
            "factor": factor,
            "damage": damage,
            "graze": damage is None,
        }
        if dealt and self.blow == "pulled":
            harm["pulled"] = pulled_blows.pulled_words(one.sheet.ruleset.track, dealt)
        return event.model_copy(update=harm | {"rolls": rolls, "wound": dealt or ""})

    def land(self, play: Play, dealt: str) -> None:
        """After a hit has been told of."""
        who, target = self.one.id, self.target.id
        if self.blow == "grab":
            take_hold(play, who, target)
        elif self.blow == "full":
            blows = [(dealt, land(play, target, dealt).level)] if dealt else []
            riders = ride_on_hit(play, who, self.weapon.name, target)
            play.game.wounds.after_blows(play, target, [*blows, *riders])
        elif dealt:
            pulled_blows.land_pulled(play, target, dealt)
