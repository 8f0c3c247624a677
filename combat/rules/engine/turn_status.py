"""Where someone stands in the round, in the word that the order of play shows."""

from typing import Literal

TurnStatus = Literal[
    "",  # yet to act, and not next
    "acting",
    "next",
    "acted",
    "next round",
    "interrupted",
    "holding",
    "surprised",
    "choosing",
    "ready",
    "down",
    "dead",
]
