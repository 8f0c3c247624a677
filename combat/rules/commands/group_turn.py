"""The command that plays a whole group's turn."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from combat.rules.commands.fights import why_not_turn
from combat.rules.engine.command import Command
from combat.rules.engine.fields import Id
from combat.rules.engine.group_plan import MOST_STEPS, GroupPlan, Step
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.groups.proposal import cover_words
from combat.rules.groups.summary import summarise
from combat.rules.groups.targets import members_to_play, proposed_steps
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.scenes.cover import is_worked_out
from combat.rules.scenes.mat import laid_mat, on_mat


class PlayGroup(Command):
    """`who` has the turn. A member without a step takes the one that the table proposes."""

    do = "play_group"
    turn_bound = True
    who: Id
    steps: Annotated[dict[Id, Step], Field(max_length=MOST_STEPS)] = {}  # copied
    cover: dict[Id, Annotated[int, Field(ge=0)]] = {}  # by target

    def named(self) -> Iterator[tuple[str, str]]:
        yield "who", self.who
        yield from (("cover", who) for who in self.cover)
        for who, step in self.steps.items():
            yield "steps", who
            if step.target:
                yield f"steps.{who}.target", step.target

    def _check_cover(self, play: AnyPlay, level: int | None, field: str) -> None:
        most = len(cover_words(play.game, play)) - 1
        if level and level > most:
            rule = f"Cover is at most {most}." if most > 0 else f"{play.game.title} has no cover."
            raise Refusal(rule, field)

    def _check(self, play: AnyPlay, members: list[Combatant]) -> None:
        playing = {one.id for one in members}
        for who, step in self.steps.items():
            if who not in playing:
                name = play.combatants[who].name
                raise Refusal(f"{name}'s turn does not come in this run of the group.", "steps")
            if step.target == who:
                raise Refusal("Pick someone else as the target.", f"steps.{who}.target")
            if isinstance(step.move, tuple):
                on_mat(laid_mat(play), step.move, f"steps.{who}.move")
            self._check_cover(play, step.cover, f"steps.{who}.cover")
        for who, level in self.cover.items():
            self._check_cover(play, level, f"cover.{who}")

    def run(self, play: AnyPlay) -> None:
        refuse_if(why_not_turn(play, self.who))
        one, members = play.combatants[self.who], members_to_play(play.game, play)
        if not members:
            raise Refusal(f"{one.name} has no group's turn to play just now.", "who")
        self._check(play, members)
        steps = proposed_steps(play.game, play, members) | self.steps
        if is_worked_out(play):  # then none is remembered, so it is stated for each attack
            for who, step in steps.items():
                if step.cover is None and step.target in self.cover:
                    steps[who] = step.model_copy(update={"cover": self.cover[step.target]})
        since, rules = len(play.told), play.game.groups
        rules.set_cover(play, self.cover)
        rules.play(play, GroupPlan(group=one.group, round=play.running.round, steps=steps))
        summarise(play, one.group, since)
