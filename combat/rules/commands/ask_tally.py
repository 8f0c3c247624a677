"""Who has passed, of those who were asked for the same roll."""

from collections.abc import Iterable
from dataclasses import replace

from combat.rules.engine.ask import Answer, Ask
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import fold
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.viewer import is_sheet_known
from combat.rules.fudge.ladder import Ladder
from combat.rules.words import listed


def who_passed(passed: Iterable[str], failed: Iterable[str]) -> str:
    groups = ((listed(passed), "passed"), (listed(failed), "failed"))
    return "; ".join(f"{names} {verb}" for names, verb in groups if names)


class Tallied(Event, kind="tallied"):
    rule = "rolls"
    tone = "verdict"
    trait: str
    difficulty: int
    passed: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()

    def line(self, ladder: Ladder) -> Line:
        asked = f"{self.trait} against {ladder.word(self.difficulty)}"
        return self.saying(f"{asked}: {who_passed(self.passed, self.failed)}")


def _are_together(play: AnyPlay, first: Ask, second: Ask) -> bool:
    """Heroes are tallied apart from the rest, so that their line never waits on a hidden foe."""
    known = {is_sheet_known(play.combatants[ask.who]) for ask in (first, second)}
    is_same = (fold(first.trait), first.difficulty) == (fold(second.trait), second.difficulty)
    return is_same and len(known) == 1


def answers_so_far(play: AnyPlay, ask: Ask) -> tuple[Answer, ...]:
    """For someone who is asked while others have yet to make the same roll."""
    others: Iterable[Ask] = play.setting.asks
    return next((other.answers for other in others if _are_together(play, ask, other)), ())


def tally(play: AnyPlay, ask: Ask, *, passed: bool | None) -> None:
    """The ask is off the list: answered, or with None cancelled. After the last, tell of all."""
    answers = ask.answers
    if passed is not None:
        answers = (*(one for one in answers if one.who != ask.who), Answer(ask.who, passed))
    waiting = [other for other in play.setting.asks if _are_together(play, ask, other)]
    if waiting:
        asks = (replace(a, answers=answers) if a in waiting else a for a in play.setting.asks)
        play.setting = replace(play.setting, asks=tuple(asks))
        return
    here = [(play.combatants[a.who], a.passed) for a in answers if a.who in play.combatants]
    if len(here) < 2:
        return
    event = Tallied(
        trait=ask.trait,
        difficulty=ask.difficulty,
        passed=tuple(one.name for one, did in here if did),
        failed=tuple(one.name for one, did in here if not did),
    )
    (play.tell if all(is_sheet_known(one) for one, _ in here) else play.confide)(event)
