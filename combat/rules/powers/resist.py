"""The command with which a player makes a resistance roll that waits for them."""

from typing import Annotated

from pydantic import Field

from combat.rules.engine.command import Preview, RollingCommand
from combat.rules.engine.fields import Name
from combat.rules.engine.play import AnyPlay
from combat.rules.fudge.odds import Odds, chance_that
from combat.rules.powers.hooks import succeeds
from combat.rules.powers.resuming import take_step
from combat.rules.powers.waiting import RollWanted, roll_wanted
from combat.rules.refusal import Refusal

MOST_CHIPS = 8


class Resist(RollingCommand):
    """Make the roll that waits, and suffer whatever it does not avoid."""

    do = "resist"
    chips: Annotated[tuple[Name, ...], Field(max_length=MOST_CHIPS)] = ()
    number: int | None = None  # the one on the sender's screen

    def _ready(self, play: AnyPlay) -> RollWanted:
        one = play.combatants[self.who]
        wanted = roll_wanted(one, play.game.ruleset.ladder)
        if wanted is None or self.number not in {None, one.put_off[0].number}:
            raise Refusal(f"That roll no longer waits for {one.name}.")
        if len(self.typed) > 1:
            raise Refusal("Type just the one roll.", "typed")
        for chip in self.chips:
            play.game.powers.stake(play, self.who, chip)
        return wanted

    def run(self, play: AnyPlay) -> None:
        self._ready(play)
        self.take_up_dice(play)
        take_step(play, self.who)

    def preview(self, play: AnyPlay) -> Preview:
        trait, needed = self._ready(play)
        one = play.combatants[self.who]
        is_opposed = bool(one.put_off[0].opposed)  # then an Ace or a bust counts for nothing
        chance = chance_that(
            play.game.powers.falls(play, one, trait, play.sender),
            lambda fall: fall.result >= needed if is_opposed else succeeds(fall, needed),
        )
        return Preview((Odds(f"{trait} against {play.game.ruleset.ladder.word(needed)}", chance),))
