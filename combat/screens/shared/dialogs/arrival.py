"""Importing a character from a file."""

from combat.screens.dialog import Dialog


class Arrival(Dialog):
    template = "table/dialogs/arrival.html"
    game_title: str
    most_megabytes: int
