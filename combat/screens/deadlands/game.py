"""Deadlands, plugged into the shared screens."""

from combat.screens.deadlands import prompt
from combat.screens.deadlands.cast import CAST_EXTRAS
from combat.screens.deadlands.dialogs import actions, award, character, duels, sheet_forms
from combat.screens.deadlands.log import LOG_EXTRAS
from combat.screens.deadlands.rules_page import RulesPage
from combat.screens.deadlands.turn_order import turn_order
from combat.screens.game_screens import GameScreens, Menus, Opener
from combat.screens.shared import group_turn
from combat.screens.shared.powers_in_play.parts import power_parts

DEADLANDS = GameScreens(
    turn_order=turn_order,
    prompt=prompt.prompt,
    announcement=prompt.announcement,
    menus=Menus(
        start="Start the fight and deal",
        start_arguments=(("deal", True),),
        about_sessions="Opening a session draws three Fate chips for each hero. "
        "Give a later arrival theirs from the sheet.",
        ways_to_create=(
            Opener(
                "Draw cards for a new one",
                "create",
                "Six cards decide your attributes. Then pick your skills.",
            ),
            Opener("Type one in", "edit", "For a character you already have."),
        ),
        gm_tools=(Opener("Damage", "damage"),),
    ),
    cast=CAST_EXTRAS,
    log=LOG_EXTRAS,
    dialogs={
        **award.DIALOGS,
        **actions.DIALOGS,
        **character.DIALOGS,
        **duels.DIALOGS,
        **sheet_forms.DIALOGS,
    },
    parts={**prompt.PARTS, **group_turn.PARTS, **power_parts(attacks_end_turn=True)},
    rules_page=RulesPage,
)
