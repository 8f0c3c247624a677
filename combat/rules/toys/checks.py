"""A trait against a difficulty. In a fight it takes an action."""

from dataclasses import replace

from pydantic import field_validator

from combat.rules.commands import checks
from combat.rules.commands.fights import why_not_turn
from combat.rules.engine.command import Preview
from combat.rules.engine.fields import Bonus
from combat.rules.engine.list_fields import Names
from combat.rules.engine.pool import Pool
from combat.rules.fudge.dice import Modifier
from combat.rules.fudge.odds import Odds
from combat.rules.refusal import refuse_if
from combat.rules.toys.actions import Action
from combat.rules.toys.characters.body_parts import involved
from combat.rules.toys.rolls import gather
from combat.rules.toys.state import Play


class Check(checks.Check, Action):
    parts: Names = ()  # besides those that the skill lists
    advantage: Bonus = 0  # so that one program can send checks to any game

    @field_validator("advantage")
    @classmethod
    def _no_advantages(cls, net: int) -> int:
        if net:
            raise ValueError("this game has none. Give a modifier instead.")
        return net

    def _takes_action(self, play: Play) -> bool:
        """A roll that the GM asks for, or makes in secret, is free, as defending is."""
        is_free = self.asked or self.secret or self.free or self.ask_answered(play)
        return play.is_fighting(self.who) and not is_free

    def _pool(self, play: Play) -> Pool:
        one = play.combatants[self.who]
        parts = involved(one, self.trait, self.parts)
        return gather(one, self.trait, parts, Modifier("modifier", self.modifier))

    def run(self, play: Play) -> None:
        if self._takes_action(play):
            refuse_if(why_not_turn(play, self.who))
            self.take_action(play)
        super().run(play)

    def throw(self, play: Play, difficulty: int) -> checks.Checked:
        roll, name = self._pool(play).throw(play, difficulty), play.combatants[self.who].name
        return checks.Checked(who=name, rolls=(roll,), success=checks.meets(roll))

    def odds(self, play: Play, difficulty: int) -> Odds:
        return self._pool(play).odds(play.game.ruleset.ladder, difficulty)

    def preview(self, play: Play) -> Preview:
        if not self._takes_action(play):
            return super().preview(play)
        note = f"It takes an action. {why_not_turn(play, self.who) or ''}".strip()
        return replace(super().preview(play), note=note)
