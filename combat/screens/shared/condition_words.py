"""A condition in the few words that fit beside a name. `power_words.py` says it in full."""

from math import ceil

from combat.rules.powers.model import ConditionTerms
from combat.rules.powers.power_words import MOVES, advantages
from combat.rules.words import DAY, HOUR, MINUTE, counted, signed

_UNITS = (("day", DAY), ("hour", HOUR), ("minute", MINUTE))


def gist(terms: ConditionTerms) -> str:
    """The weightiest thing that it does."""
    harms = any(effect.damage or effect.wind for effect in terms.each_turn)
    some = f" on {terms.on[0]}" if len(terms.on) == 1 else ""
    phrases = (
        "loses its turns" if terms.stunned else "",
        "hurt each turn" if harms else "",
        MOVES[0] if terms.move == 0 else "",
        signed(terms.modifier) + some if terms.modifier else "",
        advantages(terms.advantage) + some if terms.advantage else "",
        f"armour {signed(terms.armour)}" if terms.armour else "",
        MOVES.get(terms.move, ""),
        "heals each turn" if any(effect.heal for effect in terms.each_turn) else "",
    )
    return next(filter(None, phrases), "")


def time_left(terms: ConditionTerms) -> str:
    """Clock time is rounded up to one unit, so that it does not change with every round."""
    if not (seconds := terms.seconds):
        return counted(terms.rounds, "round") if terms.rounds else ""
    fitting = (pair for pair in _UNITS if seconds >= 2 * pair[1] or seconds == pair[1])
    unit, size = next(fitting, ("second", 1))
    return counted(ceil(seconds / size), unit)


def in_brief(terms: ConditionTerms) -> str:
    """Such as "Afraid −1, 2 rounds", or "Held: cannot move"."""
    does = gist(terms)
    head = f"{terms.name}{': ' if does[:1].isalnum() else ' '}{does}".rstrip()
    return ", ".join(filter(None, (head, time_left(terms))))
