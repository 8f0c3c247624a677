"""A chase: two markers on one track. Each round is a `contest`, whose winner moves on."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.commands.wounds import why_not_up
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, Name, OptionalName, fold
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.progress import LONGEST_LEAD, LONGEST_RUN, Chase, Runner
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal, refuse_if

SPURT = 3  # a win by so much moves two spaces
NO_CHASE = "There is no chase on."


class ChaseEvent(Event):
    """`who` is the quarry."""

    rule = "chases"
    pursuer: str


class ChaseBegan(ChaseEvent, kind="chase_began"):
    says = "runs, with {pursuer} in pursuit"
    memorable = True


class ChaseMoved(ChaseEvent, kind="chase_moved"):
    tone = "verdict"
    gap: int
    to_go: int

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"is {self.gap} ahead of {self.pursuer}, and {self.to_go} from safety")


class ChaseDecided(ChaseEvent, kind="chase_decided"):
    tone = "verdict"
    memorable = True
    outcome: Literal["caught", "escaped"]

    def line(self, ladder: Ladder) -> Line:
        verb = "is caught by" if self.outcome == "caught" else "escapes from"
        return self.saying(f"{verb} {self.pursuer}")


class ChaseEnded(ChaseEvent, kind="chase_ended"):
    says = "is no longer chased by {pursuer}"
    tone = "quiet"


def chase_in(state: AnyState) -> Chase | None:
    """The chase, if both of its runners are at the table."""
    chase: Chase | None = state.setting.chase
    is_here = chase and all(runner.who in state.combatants for runner in chase.runners)
    return chase if is_here else None


def _running(play: AnyPlay) -> Chase:
    if chase := chase_in(play):
        return chase
    raise Refusal(NO_CHASE)


def _tell(play: AnyPlay, chase: Chase, kind: type[ChaseEvent], **facts: object) -> None:
    quarry, pursuer = (play.combatants[runner.who] for runner in chase.runners)
    event = kind.model_validate({"who": quarry.name, "pursuer": pursuer.name, **facts})
    play.tell(event, quarry, pursuer)


def _move(play: AnyPlay, chase: Chase, who: str, by: int) -> None:
    chase = chase.moved(who, by)
    play.setting = replace(play.setting, chase=chase)
    if chase.outcome:
        _tell(play, chase, ChaseDecided, outcome=chase.outcome)
    elif by:
        _tell(play, chase, ChaseMoved, gap=chase.gap, to_go=chase.to_go)


def round_terms(chase: Chase, who: str) -> dict[str, object]:
    """The `contest` with which this runner rolls the next round."""
    ours, theirs = chase.sides(who)
    terms = {"who": who, "trait": ours.trait, "target": theirs.who, "against": theirs.trait}
    return {**terms, "chase_round": chase.round}


def check_round(play: AnyPlay, number: int, *rolling: tuple[str, str]) -> None:
    """Refuse a roll, of each of these with a trait, that is not the chase's next round."""
    chase = _running(play)
    due = sorted((runner.who, fold(runner.trait)) for runner in chase.runners)
    if due != sorted((who, fold(trait)) for who, trait in rolling):
        is_known = all(play.sender.sight(play.combatants[who]) for who, _ in due)
        raise Refusal("That is not the roll of this chase." if is_known else NO_CHASE)
    if chase.outcome:
        raise Refusal("The chase is over.")
    if number != chase.round:
        raise Refusal(f"The chase is at round {chase.round}, so nothing was rolled.", "chase_round")
    for who, _ in due:
        refuse_if(why_not_up(play.combatants[who]))


def run_round(play: AnyPlay, who: str, lead: int) -> None:
    """This runner has beaten the other by `lead`, or with less than 0 has lost."""
    chase = _running(play)
    winner = chase.sides(who)[lead < 0].who
    spaces = 2 if abs(lead) >= SPURT else min(1, abs(lead))
    _move(play, replace(chase, round=chase.round + 1), winner, spaces)


def rename_chase_traits(play: AnyPlay, rename: Callable[[str], str], who: str = "") -> None:
    """Of one runner, or of both."""
    if chase := play.setting.chase:
        for runner in chase.runners:
            if who in {"", runner.who}:
                chase = chase.with_runner(replace(runner, trait=rename(runner.trait)))
        play.setting = replace(play.setting, chase=chase)


class StartChase(Command):
    """It takes the place of one that is decided."""

    do = "start_chase"
    quarry: Id
    pursuer: Id
    trait: Name
    against: OptionalName = ""  # the pursuer's, if it is another
    lead: Annotated[int, Field(ge=1, le=LONGEST_LEAD, title="the head start")] = 2
    to_go: Annotated[int, Field(ge=1, le=LONGEST_RUN, title="the way to safety")] = 4

    def named(self) -> Iterator[tuple[str, str]]:
        yield from (("quarry", self.quarry), ("pursuer", self.pursuer))

    def run(self, play: AnyPlay) -> None:
        if (old := chase_in(play)) and not old.outcome:
            raise Refusal("A chase is already on. End it first.")
        if self.quarry == self.pursuer:
            raise Refusal("Pick someone else to give chase.", "pursuer")
        for field, who in self.named():
            refuse_if(why_not_up(play.combatants[who]), field)

        def runner(who: str, trait: str, space: int) -> Runner:
            return Runner(who=who, trait=play.combatants[who].sheet.trait(trait)[0], space=space)

        chase = Chase(
            quarry=runner(self.quarry, self.trait, self.lead),
            pursuer=runner(self.pursuer, self.against or self.trait, 0),
            safety=self.lead + self.to_go,
        )
        play.setting = replace(play.setting, chase=chase)
        _tell(play, chase, ChaseBegan)


class MoveRunner(Command):
    """The GM's say, for a short cut or a fall."""

    do = "move_runner"
    who: Id
    spaces: Annotated[int, Field(ge=-LONGEST_RUN, le=LONGEST_RUN)] = 1

    def run(self, play: AnyPlay) -> None:
        chase, name = _running(play), play.combatants[self.who].name
        if chase.sides(self.who)[0].who != self.who:
            raise Refusal(f"{name} is not in the chase.", "who")
        if chase.moved(self.who, self.spaces) == chase:
            raise Refusal(f"{name} can go no further that way.", "spaces")
        _move(play, chase, self.who, self.spaces)


class EndChase(Command):
    do = "end_chase"

    def run(self, play: AnyPlay) -> None:
        _tell(play, _running(play), ChaseEnded)
        play.setting = replace(play.setting, chase=None)
