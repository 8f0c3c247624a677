"""Powers in Accursed Toys: its rolls and damage, and using one as one of the two actions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Self

from combat.rules.commands.wounds import land
from combat.rules.engine.events import Event, Line
from combat.rules.engine.pool import Pool
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.dice import BASE_DICE, Modifier, Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Fall, dice, regroup, tally
from combat.rules.fudge.track import Wound
from combat.rules.powers import commands, hooks
from combat.rules.powers.model import Effect, Power
from combat.rules.toys.actions import Action
from combat.rules.toys.attacks.damage import known_reactions, show_reaction, wound_from
from combat.rules.toys.attacks.reactions import DAMAGE_BONUS, IMMUNE
from combat.rules.toys.characters.body_parts import involved
from combat.rules.toys.characters.sheet import Sheet
from combat.rules.toys.rolls import gather
from combat.rules.toys.ruleset import DEEP, LADDER, TRACK
from combat.rules.toys.state import CampaignState, Combatant, Fight, Play, State
from combat.rules.words import signed


class Damaged(Event, kind="toys.damaged"):
    """Its rolls, each only if it was made: damage, Durability."""

    rule = "attacks"
    cause: str = ""
    type: str
    immune: bool = False
    margin: int | None = None
    wound: str = ""

    def line(self, ladder: Ladder) -> Line:
        wound = TRACK.label(self.wound) if self.wound else "no wound"
        outcome = f"no harm, being immune to {self.type}" if self.immune else wound
        margin = "" if self.margin is None else f". Damage {signed(self.margin)} on Durability"
        text = f"is hit by {self.cause}" if self.cause else "takes damage"
        return self.saying(text, outcome, "bad" if self.wound else "", self.type + margin)

    def veiled(self) -> Self:
        return super().veiled().model_copy(update={"margin": None})


def _trait(one: Combatant, trait: str) -> Pool:
    return gather(one, trait, involved(one, trait))


def _damage(roller: str, one: Combatant, effect: Effect) -> Pool:
    """It is no trait of the roller's, so no wound or condition weighs on it."""
    level, reaction = LADDER.level(effect.damage), one.sheet.reactions[effect.type]
    bonus = DAMAGE_BONUS.get(reaction, 0)
    modifiers = (Modifier(f"{reaction} to {effect.type}", bonus),) if bonus else ()
    return Pool(roller, "Damage", level, modifiers, level + bonus)


def _roll_damage(play: Play, one: Combatant, damage: Pool) -> tuple[int, tuple[Roll, ...]]:
    """The margin, and the rolls that made it."""
    blow = damage.throw(play, one.durability)
    if not play.setting.options.roll_durability:
        return blow.result - one.durability, (blow,)
    resisted = _trait(one, "Durability").throw(play)
    return blow.result - resisted.result, (replace(blow, against=resisted.result), resisted)


@lru_cache(maxsize=1024)
def _stand_in(
    mobility: int, defence: tuple[str, int], reactions: tuple[tuple[str, str], ...]
) -> Sheet:
    """Its Durability is Fair, and an unseen reaction is the usual one."""
    attributes, skills = {"Mobility": mobility}, dict[str, int]()
    (attributes if defence[0] in Sheet.ruleset.attributes else skills).update([defence])
    attributes.pop("Durability", None)
    return Sheet(
        name="Anybody", side="foes", attributes=attributes, skills=skills, reactions=dict(reactions)
    )


class PowerRules(hooks.PowerRules[Combatant, Fight, CampaignState]):
    def roll(self, play: Play, who: str, trait: str, against: int | None) -> Roll:
        return _trait(play.combatants[who], trait).throw(play, against)

    def falls(
        self, state: State, one: Combatant, trait: str, viewer: Viewer
    ) -> Mapping[Fall, Fraction]:
        total = _trait(one, trait).total
        return regroup(dice(BASE_DICE), lambda faces: Fall(total + faces))

    def damage(self, play: Play, who: str, effect: Effect, source: hooks.Source) -> hooks.Blow:
        one, roller = play.combatants[who], play.combatants[source.user or who]
        event, dealt = Damaged(who=one.name, cause=source.name, type=effect.type, immune=True), None
        if one.sheet.reactions[effect.type] != IMMUNE:
            margin, rolls = _roll_damage(play, one, _damage(roller.id, one, effect))
            dealt = wound_from(margin, one_hit_kills=play.setting.options.one_hit_kills)
            rolled = {"immune": False, "rolls": rolls, "margin": margin, "wound": dealt or ""}
            event = event.model_copy(update=rolled)
        play.tell(event, one, roller)
        show_reaction(play, who, effect.type)
        return dealt, dealt and land(play, who, dealt, kind=effect.type).level

    def wound_chances(
        self, state: State, one: Combatant, effect: Effect
    ) -> Mapping[str | None, Fraction]:
        if one.sheet.reactions[effect.type] == IMMUNE:
            return {None: Fraction(1)}
        options = state.setting.options
        against = _trait(one, "Durability").total if options.roll_durability else one.durability
        lead = _damage(one.id, one, effect).total - against
        return regroup(
            dice(2 * BASE_DICE if options.roll_durability else BASE_DICE),
            lambda faces: wound_from(lead + faces, one_hit_kills=options.one_hit_kills),
        )

    def as_known(self, one: Combatant, viewer: Viewer) -> hooks.Known | None:
        if (sight := viewer.sight(one)) != Sight.DEFENCES:
            return super().as_known(one, viewer)
        defence, reactions = one.sheet.trait(one.sheet.defence), known_reactions(one, sight)
        sheet = _stand_in(one.sheet.level("Mobility"), defence, tuple(reactions.items()))
        known = hooks.foe_as_known(one, sheet, one.durability)
        return hooks.Known(known, ("Durability", "Mobility", defence[0]))

    def placings(
        self, state: State, one: Combatant, wound: Wound, later: Sequence[Effect] | None
    ) -> Iterable[tuple[Wound, Fraction]]:
        """Parts that no later roll involves are all alike."""
        parts = one.sheet.parts
        if wound.level != DEEP:
            return ((Wound(wound.level), Fraction(1)),)
        if named := one.sheet.part(wound.part):
            return ((replace(wound, part=named), Fraction(1)),)
        rolled = {effect.resist.trait for effect in later or () if effect.resist}
        if later and state.setting.options.roll_durability:
            rolled.add("Durability")
        felt = parts if later is None else {p for trait in rolled for p in involved(one, trait)}
        return tally(
            (Wound(DEEP, part=part if part in felt else ""), Fraction(1, len(parts)))
            for part in parts
        ).items()


class Use(commands.Use, Action):
    """Use a power: on `targets`, or for a burst or a cone on a floor, `at` a place."""

    def spend_action(self, play: Play, power: Power) -> None:
        if power.takes == "action":
            self.take_action(play)
        elif self.end_turn:
            play.running.close_turn()
