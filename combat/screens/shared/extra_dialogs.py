"""The GM's dialogs that other packages add. A menu shows a button only for one that is here."""

from collections.abc import Callable

from combat.rules.engine.game import AnyGame

EXTRA_GM_DIALOGS: dict[str, Callable[[AnyGame], bool]] = {}  # by name: whether a game has it


def offers(game: AnyGame, dialog: str) -> bool:
    return dialog in EXTRA_GM_DIALOGS and EXTRA_GM_DIALOGS[dialog](game)
