"""Plain Fudge, plugged into the shared screens."""

from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.game_screens import GameScreens, Menus, Opener
from combat.screens.plain_fudge import house_rules, prompt
from combat.screens.plain_fudge.rules_page import RulesPage
from combat.screens.plain_fudge.turn import way_form
from combat.screens.plain_fudge.turn_order import turn_order
from combat.screens.shared import group_turn
from combat.screens.shared.dialogs import growth
from combat.screens.shared.powers_in_play.parts import power_parts

FUDGE: GameScreens[Perception, Seen] = GameScreens(
    turn_order=turn_order,
    prompt=prompt.prompt,
    announcement=prompt.announcement,
    menus=Menus(
        about_sessions="A session marks one evening of play, and can close with experience.",
        ways_to_create=(Opener("Make your own", "edit", "Choose attributes and skills."),),
    ),
    rules_page=RulesPage,
    dialogs={**growth.DIALOGS, **house_rules.DIALOGS},
    parts={"way": way_form, **group_turn.PARTS, **power_parts()},
)
