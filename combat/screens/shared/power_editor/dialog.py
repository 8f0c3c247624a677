"""The editor's dialog, and the part of it that is drawn again as its draft changes."""

import json
from collections.abc import Sequence

from combat.rules.engine.game import AnyGame
from combat.rules.fudge.odds import Odds
from combat.screens.dialog import Dialog
from combat.screens.shared.power_editor.blanks import Blank, Block, Change, Values
from combat.screens.shared.power_editor.patterns import patterns
from combat.screens.shared.power_editor.values import power_values

PATTERN = "pattern"  # the one that a new power started from
CHOOSING = "patterns?"


class EditorSentences(Dialog, kw_only=True):
    template = "table/powers/sentences.html"
    patterns: Sequence[Change] = ()  # shown in place of all the rest
    leave_patterns: Change | None = None
    to_patterns: Change | None = None
    blocks: Sequence[Block] = ()
    ticks: Blank | None = None  # its value is those that are ticked, with spaces between
    problem: str = ""
    words: str = ""
    sheets: Blank | None = None  # to try it on
    given: str = ""  # what the odds take for granted
    verdict: str = ""
    odds: Sequence[Odds] = ()
    warning: str = ""
    buttons: Sequence[tuple[str, str]] = ()  # each action, with its label


class Editor(Dialog):
    template = "table/powers/editor.html"
    title: str
    address: str
    values: Values
    sentences: EditorSentences

    @property
    def opening(self) -> str:
        return json.dumps(self.values)


def pattern_chooser(game: AnyGame, values: Values) -> EditorSentences:
    """A name or words that were typed outlast a change of pattern."""
    offered = patterns(game)
    is_named = values.get("name", "") not in {"", *(pattern.title for pattern in offered)}
    choices = []
    for title, about, power in offered:
        start = power_values(power) | {PATTERN: title, CHOOSING: ""}
        start["text?"] = "" if power.effects and not values.get("text") else "yes"
        start.pop("with", None)  # the sheet's first attack is offered
        if is_named:
            del start["name"]
        choices.append(Change(title, start, about))
    leave = Change("Keep it as it is", {CHOOSING: ""}) if values.get(PATTERN) else None
    return EditorSentences(patterns=choices, leave_patterns=leave)


def back_to_patterns(values: Values) -> Change | None:
    return Change(f"From: {values[PATTERN]}", {CHOOSING: "yes"}) if values.get(PATTERN) else None
