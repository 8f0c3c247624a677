"""Using a power, and setting how many uses it has left."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.commands.fights import why_not_turn
from combat.rules.commands.wounds import why_not_up
from combat.rules.engine.command import OwnCommand, Preview, RollingCommand, require_gm
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id, Name
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.scene import Point
from combat.rules.engine.state import Combatant
from combat.rules.powers.aims import Aimed, refuse_blocked_place, take_aim
from combat.rules.powers.model import Power, PowerAim, Uses
from combat.rules.powers.modifiers import is_stunned
from combat.rules.powers.preview import PowerPreview, catch_in_words, seen_to_be_caught, shown_odds
from combat.rules.powers.resolving import resolve_power
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.words import quoted


class UsesSet(Event, kind="uses_set"):
    says = "now has {left} of {power}"
    rule = "powers"
    power: str
    left: int


def power_of(one: Combatant, name: str) -> Power:
    if power := one.sheet.power(name):
        return power
    raise Refusal(f"{one.name} has no power called {quoted(name)}.", "power")


def why_not_use(one: Combatant, power: Power) -> str | None:
    """Whoever's turn it is, and wherever it is aimed."""
    if power.when == "always":
        return f"{power.name} is always on."
    if power.when == "on_hit":
        return f"{power.name} works by itself, on a hit with {power.rides_on}."
    if one.uses_left(power) == 0:
        return f"{power.name} has no uses left."
    return why_not_up(one) or why_not_awake(one)


def why_not_awake(one: Combatant) -> str | None:
    return f"{one.name} is stunned." if is_stunned(one) else None


class AimedCommand(RollingCommand):
    """It is aimed as a power is."""

    targets: Annotated[tuple[Id, ...], Field(max_length=MOST_COMBATANTS)] = ()
    at: Point | None = None

    def authorise(self, play: AnyPlay) -> None:
        super().authorise(play)
        refuse_blocked_place(play, play.sender, self.who, self.at)

    def take_aim(
        self, play: AnyPlay, aim: PowerAim, *, needs_target: bool, is_preview: bool
    ) -> Aimed:
        named = tuple(dict.fromkeys(who for field, who in self.named() if field != "who"))
        asked = Aimed(self.who, aim, self.at, named, is_preview and not play.sender.is_gm)
        aimed = take_aim(play, asked, play.game.scale.units)
        if needs_target and (aim.is_area or aim.shape == "one") and not (aimed.place or named):
            raise Refusal(
                "Name those who are caught." if aim.is_area else "Pick a target.", "targets"
            )
        return aimed


class Use(AimedCommand):
    """Use a power: on `targets`, or for a burst or a cone on a floor, `at` a place."""

    do = "use"
    turn_bound = True
    power: Name

    def why_not_now(self, state: AnyState, power: Power) -> str | None:
        """Asked only in a fight."""
        return why_not_turn(state, self.who)

    def spend_action(self, play: AnyPlay, power: Power) -> None:
        """Called only in a fight, for a free power too."""

    def chosen(self, state: AnyState) -> Power:
        return power_of(state.combatants[self.who], self.power)

    def aimed(self, play: AnyPlay, *, is_preview: bool = False) -> Aimed:
        power = self.chosen(play)
        needs_target = bool(power.effects or (power.roll and power.roll.against))
        return self.take_aim(play, power.aim, needs_target=needs_target, is_preview=is_preview)

    def ready(self, play: AnyPlay) -> Power:
        """Refuses one that cannot be used now."""
        power = self.chosen(play)
        refuse_if(why_not_use(play.combatants[self.who], power), "power")
        refuse_if(self.why_not_now(play, power) if play.is_fighting(self.who) else None)
        return power

    def check(self, play: AnyPlay) -> None:
        self.ready(play)
        self.aimed(play)

    def come_forward(self, play: AnyPlay) -> None:
        """Only a power on oneself can be used from hiding."""
        if self.chosen(play).aim.shape != "self":
            play.reveal(self.who)

    def resolve(self, play: AnyPlay) -> None:
        power = self.chosen(play)
        if play.is_fighting(self.who):
            self.spend_action(play, power)
        resolve_power(play, power, self.aimed(play))

    def run(self, play: AnyPlay) -> None:
        self.check(play)
        self.come_forward(play)
        self.take_up_dice(play)
        self.resolve(play)

    def preview(self, play: AnyPlay) -> Preview:
        power = self.ready(play)
        aimed = self.aimed(play, is_preview=True)
        caught = seen_to_be_caught(play, aimed)
        return PowerPreview(
            odds=shown_odds(play, power, aimed),
            button=f"Use {power.name}",
            note=f"{catch_in_words(aimed, caught)} {power.text}".strip(),
            caught=tuple(other.id for other in caught),
        )


class SetUses(OwnCommand):
    """Restock a power, or correct its count."""

    do = "set_uses"
    plays = "anywhere"
    power: Name
    left: Uses

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        power = power_of(one, self.power)
        if play.is_fighting(self.who):
            require_gm(play, "change a power's uses during a fight")
        if power.uses is None:
            raise Refusal(f"{power.name} can be used any number of times.", "power")
        if self.left > power.uses:
            raise Refusal(f"The sheet gives {power.name} at most {power.uses}.", "left")
        if self.left != one.uses_left(power):
            spent = {**one.uses_spent, power.name: power.uses - self.left}
            play.put(replace(one, uses_spent=spent))
            play.confide(UsesSet(who=one.name, power=power.name, left=self.left), one)
