"""Which slash command a line of chat is, if any."""

import re
from collections.abc import Mapping
from typing import Any

from combat.rules.commands.chat import Say
from combat.rules.commands.slash_commands.draws import read_draw
from combat.rules.commands.slash_commands.hints import a_trait
from combat.rules.commands.slash_commands.keyboards import plain, trimmed
from combat.rules.commands.slash_commands.rolls import read_roll
from combat.rules.commands.slash_commands.whispers import Listeners, looks_like_whisper
from combat.rules.engine.game import AnyGame
from combat.rules.engine.play import AnyState
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Malformed, Refusal
from combat.rules.words import quoted

_COMMAND = re.compile(r"/([^\W\d_]+)\s*")
_SECRET_DRAW = re.compile(r"draw\b\s*", re.IGNORECASE)
_OTHERS = "/roll 3d6+1, /draw, /w Name and a message, or /say to say it as it is."


def meaning(
    game: AnyGame, state: AnyState, sender: Viewer, seats: Mapping[str, Viewer], said: Say
) -> dict[str, Any] | None:
    """None for ordinary talk. A mistyped whisper is refused, so that it is never said aloud."""
    text, listeners = trimmed(said.text), Listeners(game, state, sender, seats)
    command = _COMMAND.match(plain(text))
    if command is None:
        if said.to is None and looks_like_whisper(text, listeners):
            raise Malformed(
                "That looks like a whisper, so nobody heard it. Start with /w and a name to"
                " whisper it, or with /say to say it aloud.",
                "text",
            )
        return None
    word, rest = command[1].lower(), text[command.end() :]
    say = {"do": Say.do, "who": said.who, "voice": said.voice}
    if word in {"w", "whisper"}:
        if rest and not command[0][-1].isspace():
            raise Malformed(f"Nobody heard that. Put a space after /{word}.", "text")
        listener, message = listeners.addressed(rest)
        return say | {"to": listener.seat, "text": message}
    if word == "say":
        return say | {"to": said.to, "text": rest}
    if word not in {"r", "roll", "secret", "draw"}:
        how = f"Try /roll {a_trait(game)}, {_OTHERS}"
        raise Malformed(f"{quoted('/' + word)} means nothing here. {how}", "text")
    if said.to:
        raise Refusal("A roll cannot be whispered. Pick Everyone, or let the GM roll it.", "text")
    if word == "draw":
        return read_draw(rest)
    if word == "secret" and (draw := _SECRET_DRAW.match(plain(rest))):
        return read_draw(rest[draw.end() :]) | {"secret": True}
    roll = read_roll(game, state, sender, rest.removeprefix(":"), said.who)
    return roll | {"secret": word == "secret"}
