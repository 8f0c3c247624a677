"""Which rolls mattered, and how a story tells them."""

from combat.exchange.story.prose import named
from combat.rules.commands.ask_tally import Tallied
from combat.rules.commands.checks import Checked
from combat.rules.commands.contest_events import Contested
from combat.rules.commands.roll_labels import described
from combat.rules.engine.events import Event, Line
from combat.rules.fudge.dice import BASE_DICE


def luck_of(event: Event) -> str:
    """What is remarkable about its first roll, if anything is."""
    if not event.rolls:
        return ""
    roll = event.rolls[0]
    total = sum(die.face for die in roll.dice if die.counts)
    if roll.ace or roll.bust:
        return "an Ace" if roll.ace else "a bust"
    if abs(total) >= BASE_DICE:
        return "the best of dice" if total > 0 else "the worst of dice"
    return ""


def _with_luck(sentence: str, event: Event) -> str:
    return f"{sentence}, with {luck}" if (luck := luck_of(event)) else sentence


def stands_out(event: Checked) -> bool:
    return bool(event.label or event.secret or luck_of(event))


def check_told(event: Checked, line: Line) -> str:
    verdict = "succeeds" if event.success else "fails"
    return _with_luck(f"{event.who} {line.text} and {verdict}", event)


def attack_told(event: Event, line: Line, *, hit: bool) -> str:
    return _with_luck(f"{event.who} {line.text} and {'hits' if hit else 'misses'}", event)


def contest_told(event: Contested) -> str:
    ours, theirs = event.rolls
    lead = ours.result - theirs.result
    verb = "beats" if lead > 0 else "loses to" if lead else "ties with"
    words = f"{event.who}'s {ours.trait} {verb} {event.whom}'s {theirs.trait}"
    return _with_luck(described(words, event.label, secret=event.secret), event)


def tally_told(event: Tallied) -> str:
    passed = f"{named(event.passed)} pass{'es' * (len(event.passed) == 1)}"
    failed = f"{named(event.failed)} fail{'s' * (len(event.failed) == 1)}"
    if event.passed and event.failed:
        return f"{passed} a test of {event.trait}, but {failed}"
    return f"{passed if event.passed else failed} a test of {event.trait}"
