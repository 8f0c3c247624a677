"""The log's entries, as they are added to the page."""

from msgspec.structs import replace

from combat.rules.engine.events import Line
from combat.rules.engine.game import AnyGame
from combat.rules.fudge.dice import Die, Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import DEAD, wound_label
from combat.rules.scenes.looking import Sighted
from combat.screens.fragment import Fragment, Partial
from combat.screens.game_screens import LogExtras
from combat.screens.shared.cards import small_cards
from combat.screens.shared.face import Face, face_beside
from combat.screens.shared.rules_page import rules_address
from combat.table.storage.log import Passage


class Dice(Partial):
    template = "table/dice.html"
    dice: tuple[Die, ...]


class ShownRoll(Partial):
    template = "table/roll.html"
    dice: Dice
    working: str


class Sentence(Partial):
    """A hit is a success for one side only, so the wound that it ends in is shown apart."""

    template = "table/sentence.html"
    line: Line
    outcome: str
    wound: str


class LogLine(Partial):
    template = "table/log_line.html"
    rules: str  # the address of their page
    line: Line
    sentence: Sentence
    rolls: tuple[ShownRoll, ...]
    cards: Partial | None
    face: Face | None
    working: tuple["LogLine", ...] = ()  # the lines that a summary stands for


class LogEntry(Fragment):
    template = "table/log_entry.html"
    lines: tuple[LogLine, ...]
    is_quiet: bool
    is_undo: bool
    is_undone: bool
    under: Partial | None


class LogPage(Partial):
    """Some entries, under a button for those before them."""

    template = "table/log_page.html"
    entries: tuple[LogEntry, ...]
    earlier: int | None


class Log(Fragment):
    template = "table/log_frame.html"
    page: LogPage


def shown_roll(roll: Roll, ladder: Ladder, line: Line | None = None) -> ShownRoll:
    return ShownRoll(Dice(roll.dice), line.working(roll, ladder) if line else roll.working(ladder))


def sentence(game: AnyGame, line: Line) -> Sentence:
    hit, colon, wound = line.outcome.rpartition(": ")
    is_wound = colon and wound in (wound_label(DEAD), *game.ruleset.track.labels.values())
    return Sentence(line, hit, wound) if is_wound else Sentence(line, line.outcome, "")


def _folded(lines: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
    """A summary holds the lines after it, up to the next heading or verdict.

    Who comes into sight is never folded away.
    """
    shown: list[tuple[LogLine, list[LogLine]]] = []
    fold: list[LogLine] | None = None
    for one in lines:
        if one.line.rule == Sighted.rule:
            shown.append((one, []))
        elif fold is None or one.line.tone in ("summary", "heading", "verdict"):
            shown.append((one, []))
            fold = shown[-1][1] if one.line.tone == "summary" else None
        elif one.line.tone != "quiet":
            fold.append(one)
    return tuple(replace(one, working=tuple(held)) if held else one for one, held in shown)


def log_entry(
    game: AnyGame, extras: LogExtras, passage: Passage, prefix: str = "entry"
) -> LogEntry:
    """An entry that is shown outside the log needs another `prefix` to its id."""
    lines = tuple(
        LogLine(
            rules_address(game),
            line,
            sentence(game, line),
            tuple(shown_roll(roll, game.ruleset.ladder, line) for roll in line.rolls),
            small_cards(line.cards) if line.cards else None,
            face_beside(game.types.sheet.faces.key, line.voice) if line.voice else None,
        )
        for line in passage.lines
    )
    states = passage.is_quiet, passage.is_undo, passage.undone
    return LogEntry(
        f"{prefix}-{passage.version}", _folded(lines), *states, extras.under_entry(passage)
    )


def log_page(
    game: AnyGame, extras: LogExtras, passages: list[Passage], earlier: int | None
) -> LogPage:
    return LogPage(tuple(log_entry(game, extras, passage) for passage in passages), earlier)
