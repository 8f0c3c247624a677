"""Accursed Toys, plugged into the shared screens."""

from combat.screens.game_screens import GameScreens, Menus, Opener
from combat.screens.shared import group_turn
from combat.screens.shared.powers_in_play.parts import power_parts
from combat.screens.shared.ranked_turns.prompt import announcement
from combat.screens.toys import prompt, turn
from combat.screens.toys.cast import CAST_EXTRAS
from combat.screens.toys.dialogs import actions, character, sheet_forms
from combat.screens.toys.rules_page import RulesPage
from combat.screens.toys.turn_order import turn_order

TOYS = GameScreens(
    turn_order=turn_order,
    prompt=prompt.prompt,
    announcement=announcement,
    menus=Menus(
        about_sessions="A session marks one evening of play in the log.",
        ways_to_create=(
            Opener(
                "Build your own toy",
                "edit",
                "Say what it is made of, what it is good at and how it fights.",
            ),
        ),
        gm_tools=(Opener("Wound", "wound"), Opener("Repair", "repair")),
    ),
    cast=CAST_EXTRAS,
    dialogs={**actions.DIALOGS, **character.DIALOGS, **sheet_forms.DIALOGS},
    parts={**turn.PARTS, **group_turn.PARTS, **power_parts()},
    rules_page=RulesPage,
)
