"""What the log says of an opposed roll."""

from collections.abc import Sequence

from combat.rules.commands.roll_labels import described
from combat.rules.engine.events import Event, Line, fared
from combat.rules.fudge.ladder import Ladder
from combat.rules.words import listed

MOST_NAMED = 5


def _named(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"])


class Contested(Event, kind="contested"):
    rule = "rolls"
    whom: str
    label: str = ""
    secret: bool = False

    def line(self, ladder: Ladder) -> Line:
        ours, theirs = self.rolls
        lead = ours.result - theirs.result
        verdict = "a win" if lead > 0 else "a loss" if lead else "a tie, which changes nothing"
        outcome = f"{ladder.word(ours.result)} against {ladder.word(theirs.result)}, {verdict}"
        text = f"rolls {ours.trait} against {self.whom}'s {theirs.trait}"
        text = described(text, self.label, secret=self.secret)
        return self.saying(text, outcome, fared(lead > 0))


class ContestedMany(Event, kind="contested_many"):
    """One roll against several. An `Opposed` follows for each of them."""

    rule = "rolls"
    tone = "summary"
    memorable = True
    against: str
    beaten: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    lost_to: tuple[str, ...] = ()
    label: str = ""
    secret: bool = False

    def line(self, ladder: Ladder) -> Line:
        (roll,) = self.rolls
        groups = (("beats", self.beaten), ("ties with", self.tied), ("loses to", self.lost_to))
        verdicts = "; ".join(f"{verb} {_named(names)}" for verb, names in groups if names)
        outcome = ", ".join(filter(None, (ladder.word(roll.result), verdicts)))
        text = f"rolls {roll.trait} against {self.against}"
        return self.saying(described(text, self.label, secret=self.secret), outcome)


class Opposed(Event, kind="opposed"):
    def line(self, ladder: Ladder) -> Line:
        (roll,) = self.rolls
        return self.saying(f"opposes with {roll.trait}", ladder.word(roll.result))
