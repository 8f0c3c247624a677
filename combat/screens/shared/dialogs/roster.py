"""Adding characters from text or a spreadsheet: the form, and the preview under it."""

from collections.abc import Mapping
from typing import NamedTuple

from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.fudge.ladder import FAIR
from combat.rules.fudge.ruleset import Ruleset
from combat.screens.dialog import Dialog
from combat.screens.fragment import Partial
from combat.screens.shared.choices import Option


class RosterForm(Dialog):
    template = "table/dialogs/roster.html"
    ruleset: Ruleset
    most_megabytes: int
    is_gm: bool
    is_for_foes: bool  # so a stat block that names no side is a foe's

    @property
    def example(self) -> str:
        rules = self.ruleset
        good = rules.ladder.word(min(FAIR + 1, rules.ladder.highest))
        traits = "".join(f"{name}: {good}\n" for name in (*rules.attributes[:1], *rules.skills[:1]))
        return f"Old Tom\n{traits}Gifts: Night vision"


class EncodingChoice(Partial):
    """It belongs to the form with the file, which is sent again when another is picked."""

    template = "exchange/encoding.html"
    options: tuple[Option, ...]
    chosen: str


class Unread(Dialog):
    """In place of the preview, when a file that is not Unicode is refused."""

    template = "exchange/unread.html"
    problem: str
    encoding: EncodingChoice


class PreviewedSheet(NamedTuple):
    name: str
    side: str
    attributes: Mapping[str, str]  # with their levels in words
    skills: Mapping[str, str]
    extras: Mapping[str, str]


class RosterPreview(Dialog, kw_only=True):
    template = "exchange/preview.html"

    sheets: tuple[PreviewedSheet, ...]
    is_gm: bool
    is_text: bool  # stat blocks, and not a spreadsheet
    has_foes: bool
    skills: tuple[str, ...]  # the columns, or the unknown traits, that were taken as skills
    remarks: tuple[str, ...]
    encoding: EncodingChoice | None
    at_the_table: tuple[str, ...]  # the names that are already there
    in_the_bestiary: tuple[str, ...]
    written: str  # the sheets as JSON, which the form sends back
    key: str  # so that sending it twice adds them once


def previewed_sheet(game: AnyGame, sheet: Sheet, extras: Mapping[str, str]) -> PreviewedSheet:
    word = game.ruleset.ladder.word
    return PreviewedSheet(
        name=sheet.name,
        side={"foes": "Foe", "bystanders": "Bystander"}.get(sheet.side, game.wording.heroes),
        attributes={trait: word(level) for trait, level in sheet.attributes.items()},
        skills={trait: word(level) for trait, level in sheet.skills.items()},
        extras=extras,
    )
