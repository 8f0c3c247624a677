"""Chat that starts with a slash, read as the command that it stands for."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from combat.rules.core.fields import fold
from combat.rules.core.game import AnyGame
from combat.rules.core.play import AnyState
from combat.rules.core.state import Combatant
from combat.rules.core.viewer import Viewer
from combat.rules.refusal import Malformed
from combat.rules.words import quoted

Named = TypeVar("Named", Viewer, Combatant)
LONGEST_ROLL = 150
_HOW = "Try /roll Guts, /roll Guts vs Good, /roll Great, /roll 4dF+1 or /w Name and a message."
_ROLL = re.compile(
    r"(?P<what>.*?) ?(?:(?P<sign>[+-]) ?(?P<amount>[0-9]{1,3}))?"
    r"(?: (?:vs\.?|against) (?P<difficulty>[^=]+?))?(?: ?= ?(?P<typed>.+))?",
    re.IGNORECASE,
)
_DICE = re.compile(r"([0-9]{0,4}) ?df", re.IGNORECASE)


def _leading(text: str, among: Iterable[Named]) -> tuple[Named | None, str]:
    """Whoever the text starts by naming, in full or by a first name that is theirs alone."""
    words, people = text.split(), list(among)
    for length in range(min(len(words) - 1, 8), 0, -1):
        named = fold(" ".join(words[:length]).rstrip(":,")[:80])
        found = [one for one in people if fold(one.name) == named]
        if not found and length == 1:
            found = [one for one in people if fold(one.name.split()[0]) == named]
        if len(found) == 1:
            return found[0], text.split(maxsplit=length)[-1]
    return None, text


def _roller(state: AnyState, sender: Viewer, what: str) -> tuple[Combatant, str]:
    """The character named, or else the sender's only one, or theirs whose turn it is."""
    played: list[Combatant] = [one for one in state.combatants.values() if sender.controls(one)]
    named, trait = _leading(what, played)
    current = state.fight and state.fight.current
    own = [one for one in played if not (sender.is_gm and one.seat) and one.status != "dead"]
    roller = named or next((one for one in own if len(own) == 1 or one.id == current), None)
    if roller is None:
        name = played[0].name if played else "Name"
        raise Malformed(f"Say who rolls, as in /roll {name} {what[:30]}.", "text")
    return roller, trait


def _roll(game: AnyGame, state: AnyState, sender: Viewer, text: str) -> dict[str, Any]:
    text = " ".join(text.replace("−", "-").split())
    match = _ROLL.fullmatch(text) if len(text) <= LONGEST_ROLL else None
    if match is None:
        raise Malformed(f"That roll is too long. {_HOW}", "text")
    what = match["what"]
    terms: dict[str, Any] = {
        "modifier": int(match["sign"] + match["amount"]) if match["sign"] else 0
    }
    terms |= {"typed": match["typed"]} if match["typed"] else {}
    loose: dict[str, Any] | None = None
    if dice := _DICE.fullmatch(what or "dF"):
        loose = {"count": int(dice[1] or 4)}
    elif re.match(r"[0-9]*d[0-9]|[0-9]", what, re.IGNORECASE):
        raise Malformed(f"{quoted(what)} is not Fudge dice. {_HOW}", "text")
    with suppress(ValueError):
        loose = {"level": game.ladder.level(what)}
    if loose and match["difficulty"]:
        raise Malformed(f"Only a trait is rolled against a difficulty. {_HOW}", "text")
    if loose:
        return {"do": "roll", **loose, **terms}
    roller, trait = _roller(state, sender, what)
    difficulty = match["difficulty"] or "Fair"
    terms |= {"free": True} if sender.is_gm else {}
    return {"do": "check", "who": roller.id, "trait": trait, "difficulty": difficulty, **terms}


def meaning(
    game: AnyGame, state: AnyState, sender: Viewer, seats: Mapping[str, Viewer], text: str
) -> dict[str, Any] | None:
    """None for ordinary talk. A mistyped whisper is refused, so that it is never said aloud."""
    match = re.fullmatch(r"/([a-z]+)\s*(.*)", text, re.IGNORECASE | re.DOTALL)
    if match is None:
        return None
    word, rest = match[1].lower(), match[2]
    if word in {"roll", "r"}:
        return _roll(game, state, sender, rest)
    if word == "secret":
        return _roll(game, state, sender, rest) | {"secret": True}
    if word not in {"w", "whisper"}:
        raise Malformed(f"{quoted('/' + word)} means nothing here. {_HOW}", "text")
    listener, message = _leading(rest, seats.values())
    if listener is None and rest.lower().startswith("gm "):
        listener, message = next((s for s in seats.values() if s.is_gm), None), rest[3:]
    if listener is None:
        raise Malformed("Name a seat and then the message, as in /w GM I pocket the key.", "text")
    return {"do": "say", "to": listener.seat, "text": message}
