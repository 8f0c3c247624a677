"""The offer to change a roll that has just been made."""

from combat.rules.deadlands.chips.second_chances import Reroll, UseLuck
from combat.rules.deadlands.perception.open_rolls import SeenOpenRoll
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.ruleset import LADDER
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.log import Dice

MOST_SHOWN = 2  # beside the scene
_TURNS = {"minuses": "Every − blank", "blanks": "Every blank +"}


class SecondChanceOffer(Partial):
    template = "deadlands/second_chance.html"
    roll: SeenOpenRoll
    name: str  # of the roller, for a seat that plays several
    has_typed_dice: bool
    place: str = "prompt"

    @property
    def form_id(self) -> str:
        return f"reroll-{self.place}-{self.roll.who}-{self.roll.number}"

    @property
    def dice(self) -> Dice:
        return Dice(self.roll.dice)

    @property
    def result(self) -> str:
        return LADDER.word(self.roll.result)

    @property
    def reroll(self) -> Payload:
        return command(Reroll, who=self.roll.who, roll=self.roll.number, attempt=self.roll.attempt)

    @property
    def luck(self) -> list[tuple[str, str, Payload]]:
        which = {"who": self.roll.who, "roll": self.roll.number, "attempt": self.roll.attempt}
        return [
            (_TURNS[turn], LADDER.word(result), command(UseLuck, turn=turn, **which))
            for turn, result in self.roll.luck
        ]


def offers_for(seen: Perception, who: str) -> tuple[SecondChanceOffer, ...]:
    rolls = (roll for roll in seen.open_rolls if roll.who == who)
    return tuple(SecondChanceOffer(roll, "", seen.options.typed_dice, "chips") for roll in rolls)


def second_chances(seen: Perception) -> tuple[SecondChanceOffer, ...]:
    """For each roller, the worst roll with luck in it, or else the worst. The rest are in Chips."""
    worth_it = (roll for roll in seen.open_rolls if roll.luck or not roll.is_clear_win)
    worst_last = sorted(worth_it, key=lambda roll: (bool(roll.luck), -roll.result))
    chosen = {roll.who: roll for roll in worst_last if seen.plays(seen.combatants[roll.who])}
    is_plain = len(seen.controlled) == 1
    return tuple(
        SecondChanceOffer(
            roll, "" if is_plain else seen.combatants[who].name, seen.options.typed_dice
        )
        for who, roll in list(chosen.items())[-MOST_SHOWN:]
    )
