"""What a roll is for, in its roller's words."""

from typing import Literal

from combat.rules.engine.fields import Sentence

Label = Sentence | Literal[""]


def described(roll: str, label: str, *, secret: bool) -> str:
    """A roll's words in the log. The label is set apart, so that it cannot pass for the rest."""
    return roll + " in secret" * secret + (f" “{label}”" if label else "")
