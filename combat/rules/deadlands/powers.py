"""Powers in Deadlands: its rolls, damage and Wind, and using one as the complex action."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from combat.rules.deadlands.characters.sheet import Hex, Sheet
from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.fate_chips import SpendChip
from combat.rules.deadlands.health import damage
from combat.rules.deadlands.health.wind import scratches_for
from combat.rules.deadlands.hexes.casting import Cast
from combat.rules.deadlands.hexes.odds import hex_odds
from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.initiative.complex_actions import (
    ComplexAction,
    spend_action,
    why_not_act,
)
from combat.rules.deadlands.initiative.intents import Intent
from combat.rules.deadlands.rolls import gather, throw
from combat.rules.deadlands.ruleset import LADDER
from combat.rules.deadlands.state import CampaignState, Combatant, Fight, Play, State
from combat.rules.engine.command import Preview
from combat.rules.engine.viewer import GM, Sight, Viewer
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.odds import Fall
from combat.rules.playing_cards import JOKERS
from combat.rules.powers import commands, hooks
from combat.rules.powers.aims import Aimed, caught_in_sight
from combat.rules.powers.model import Effect, Power
from combat.rules.powers.odds import PowerOdds
from combat.rules.refusal import Refusal
from combat.rules.words import quoted

if TYPE_CHECKING:
    from combat.rules.deadlands.perception.seen import Seen
    from combat.rules.engine.game import AnyGame


@cache
def _stand_in(health: int) -> Sheet:
    return Sheet(name="Anybody", side="foes", attributes={"Health": health})


class PowerRules(hooks.PowerRules[Combatant, Fight, CampaignState]):
    def roll(self, play: Play, who: str, trait: str, against: int | None) -> Roll:
        return throw(play, gather(play, play.combatants[who], trait), against)

    def falls(
        self, state: State, one: Combatant, trait: str, viewer: Viewer
    ) -> Mapping[Fall, Fraction]:
        known = one if viewer.controls(one) else replace(one, staked=())
        return gather(state, known, trait).falls()

    def damage(self, play: Play, who: str, effect: Effect, source: hooks.Source) -> hooks.Blow:
        harm = damage.harm_to(play.combatants[who], LADDER.level(effect.damage))
        return damage.deal_harm(play, who, harm, source.name, source.user)

    def wound_chances(
        self, state: State, one: Combatant, effect: Effect
    ) -> Mapping[str | None, Fraction]:
        return {damage.harm_to(one, LADDER.level(effect.damage)).wound: Fraction(1)}

    def lose_wind(self, play: Play, who: str, amount: str) -> None:
        damage.lose_wind(play, who, amount)

    def wind_wounds(self, amount: str) -> Sequence[str]:
        return ("scratch",) * scratches_for(amount)

    def stakes(self, one: Any) -> Mapping[str, tuple[str, ...]]:
        seen: Seen = one
        chips, stakes = seen.chips or (), dict[str, tuple[str, ...]]()
        for chip in dict.fromkeys(chips):
            stakes[f"{chip.title()} chip"] = (chip,)
            if chip == "white" and chips.count(chip) > 1:
                stakes["Two white"] = (chip, chip)
        return stakes

    def stake(self, play: Play, who: str, chip: str) -> None:
        if chip not in get_args(Chip):
            raise Refusal(f"There is no chip called {quoted(chip)}.", "chips")
        SpendChip(who=who, chip=chip, on="roll").run(play)

    def odds_of(
        self, game: "AnyGame", state: State, used: Any, aimed: Aimed, viewer: Viewer = GM
    ) -> PowerOdds:
        work_out = hex_odds if isinstance(used, Hex) else super().odds_of
        return work_out(game, state, used, aimed, viewer)

    def as_known(self, one: Combatant, viewer: Viewer) -> hooks.Known | None:
        """Of a foe, a player knows its Health and armour, and takes its boxes to be the usual."""
        sight = viewer.sight(one)
        one = one if viewer.controls(one) else self.after_rolling(one)
        if sight != Sight.DEFENCES:
            return super().as_known(one, viewer)
        sheet = _stand_in(one.sheet.attributes["Health"])
        return hooks.Known(hooks.foe_as_known(one, sheet, one.armour), ("Health",))

    def after_rolling(self, one: Combatant) -> Combatant:
        return replace(one, staked=()) if one.staked else one

    def circumstances(self, state: State, one: Combatant) -> Hashable:
        card = state.fight.card_of(one.id) if state.fight else None
        return one.staked, card in JOKERS and card


class Use(commands.Use, ComplexAction):
    """Use a power or a hex: on `targets`, or for a burst or a cone on a floor, `at` a place."""

    def why_not_now(self, state: State, power: Power) -> str | None:
        return (turns.why_not_free if power.takes == "free" else why_not_act)(state, self.who)

    def spend_action(self, play: Play, power: Power) -> None:
        if power.takes == "action":
            spend_action(play, self.who)

    def intent(self) -> Intent:
        return "use"

    def declared_at(self, play: Play) -> tuple[str, ...]:
        return tuple(one.id for one in caught_in_sight(play, self.aimed(play)))

    def holders_to_ask(self, play: Play) -> tuple[str, ...]:
        return () if self.chosen(play).takes == "free" else super().holders_to_ask(play)

    def _as_cast(self, play: Play) -> Cast | None:
        sheet = play.combatants[self.who].sheet
        if sheet.power(self.power) or not sheet.hex(self.power):
            return None
        return Cast(hex=self.power, **self.model_dump(exclude={"power"}))

    def run(self, play: Play) -> None:
        if cast := self._as_cast(play):
            cast.run(play)
            return
        self.check(play)
        self.come_forward(play)
        ComplexAction.run(self, play)

    def preview(self, play: Play) -> Preview:
        cast = self._as_cast(play)
        return cast.preview(play) if cast else super().preview(play)
