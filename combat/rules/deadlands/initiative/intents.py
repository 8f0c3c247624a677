"""What holders are told of an action that is declared to them."""

from typing import Literal

Intent = Literal[
    "act", "aimed", "snap", "strike", "draw", "quick_draw", "reload", "medicine", "cast", "use"
]
_WORDS: dict[Intent, str] = {
    "aimed": "takes aim at",
    "snap": "is about to snap-fire at",
    "strike": "lunges at",
    "draw": "reaches for a weapon",
    "quick_draw": "goes for a Quick Draw",
    "reload": "starts to reload",
    "medicine": "is about to treat",
}


def in_words(intent: Intent, text: str, *, is_aimed: bool) -> str:
    """All but the names of the targets, which follow. `text` is an `act`'s, or a power's name."""
    if intent == "act":
        return f"is about to act: {text}{', at' * is_aimed}"
    if intent == "use":
        return f"is about to use {text}{' on' * is_aimed}"
    if intent == "cast":
        return f"begins {f'to cast {text}' if text else 'a hex'}{' at' * is_aimed}"
    return _WORDS[intent]
