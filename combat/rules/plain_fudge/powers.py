"""Powers in plain Fudge: its rolls and damage, and using one as the turn's action."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Self

from combat.rules.commands.fights import why_not_turn
from combat.rules.commands.wounds import land
from combat.rules.engine.events import Event, Line
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.dice import BASE_DICE, Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Fall, dice, regroup
from combat.rules.fudge.track import wound_label
from combat.rules.plain_fudge.fudge_points import POINT, SpendPoint
from combat.rules.plain_fudge.rolls import gather, throw, without_boost
from combat.rules.plain_fudge.sheet import Sheet
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight, Play, State
from combat.rules.plain_fudge.turns import TurnCommand, take_action, why_not_act
from combat.rules.powers import commands, hooks
from combat.rules.powers.model import Effect, Power
from combat.rules.refusal import Refusal
from combat.rules.words import signed


class Damaged(Event, kind="fudge.damaged"):
    rule = "powers"
    cause: str = ""
    damage: int
    factor: int | None = None  # the defensive one
    wound: str = ""

    def line(self, ladder: Ladder) -> Line:
        text = f"is hit by {self.cause}" if self.cause else "takes damage"
        sums = ""
        if self.factor is not None:
            sums = f"Damage {self.damage}, less a defensive factor of {signed(self.factor)}"
        outcome = wound_label(self.wound) or "no wound"
        return self.saying(text, outcome, "bad" if self.wound else "", sums)

    def veiled(self) -> Self:
        return self.model_copy(update={"damage": 0, "factor": None})


@lru_cache(maxsize=256)
def _stand_in(kind: type[Sheet], traits: tuple[tuple[str, int], ...], factor: int) -> Sheet:
    """It has only the traits that are known, and its Scale makes up for its toughness."""
    attributes = {name: level for name, level in traits if name in kind.ruleset.attributes}
    skills = {name: level for name, level in traits if name not in attributes}
    return kind(name="Anybody", side="foes", attributes=attributes, skills=skills, scale=-factor)


def _dealt(one: Combatant, effect: Effect) -> str | None:
    return one.sheet.damage_table.wound_from(int(effect.damage) - one.defensive_factor)


class PowerRules(hooks.PowerRules[Combatant, Fight, CampaignState]):
    def roll(self, play: Play, who: str, trait: str, against: int | None) -> Roll:
        return throw(play, gather(play.combatants[who], trait), against)

    def falls(
        self, state: State, one: Combatant, trait: str, viewer: Viewer
    ) -> Mapping[Fall, Fraction]:
        total = gather(one, trait).total
        return regroup(dice(BASE_DICE), lambda faces: Fall(total + faces))

    def damage(self, play: Play, who: str, effect: Effect, source: hooks.Source) -> hooks.Blow:
        one, user = play.combatants[who], play.combatants.get(source.user or who)
        dealt, about = _dealt(one, effect), (one, user or one)
        event = Damaged(
            who=one.name,
            cause=source.name,
            damage=int(effect.damage),
            factor=one.defensive_factor,
            wound=dealt or "",
        )
        play.tell_with_sums(event, *about)
        return dealt, dealt and land(play, who, dealt).level

    def wound_chances(
        self, state: State, one: Combatant, effect: Effect
    ) -> Mapping[str | None, Fraction]:
        return {_dealt(one, effect): Fraction(1)}

    def stakes(self, one: AnySeen) -> Mapping[str, tuple[str, ...]]:
        return {POINT: ("point",)} if one.sheet and one.sheet.fudge_points else {}

    def stake(self, play: Play, who: str, chip: str) -> None:
        if chip != "point":
            raise Refusal("The only thing to put on a roll is a “point”.", "chips")
        SpendPoint(who=who).run(play)

    def as_known(self, one: Combatant, viewer: Viewer) -> hooks.Known | None:
        """Of a foe, a player knows its defence and its defensive factor."""
        if viewer.sight(one) != Sight.DEFENCES:
            return super().as_known(one, viewer)
        sheet = one.sheet
        name, level = sheet.trait(sheet.defence)
        toughness = level if name == sheet.settings.toughness else 0
        stand_in = _stand_in(type(sheet), ((name, level),), toughness)
        return hooks.Known(
            hooks.foe_as_known(without_boost(one), stand_in, one.defensive_factor), (name,)
        )

    def after_rolling(self, one: Combatant) -> Combatant:
        return without_boost(one)

    def circumstances(self, state: State, one: Combatant) -> Hashable:
        return one.boost


class Use(commands.Use, TurnCommand):
    """Use a power: on `targets`, or for a burst or a cone on a floor, `at` a place."""

    def why_not_now(self, state: State, power: Power) -> str | None:
        return (why_not_act if power.takes == "action" else why_not_turn)(state, self.who)

    def spend_action(self, play: Play, power: Power) -> None:
        if power.takes == "action":
            take_action(play, self.who)
        self.end_if_asked(play)
