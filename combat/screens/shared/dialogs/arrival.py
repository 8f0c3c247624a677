"""Importing a character from a file."""

from dataclasses import dataclass

from combat.screens.dialog import Dialog


@dataclass(frozen=True)
class Arrival(Dialog):
    template = "table/dialogs/arrival.html"
    game_title: str
    most_megabytes: int
