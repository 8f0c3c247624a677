"""Plain Fudge, plugged into the shared screens."""

from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.game_screens import GameScreens, Menus, Opener
from combat.screens.plain_fudge import dialogs, house_rules, prompt, turn
from combat.screens.plain_fudge.cast import CAST_EXTRAS
from combat.screens.plain_fudge.rules_page import RulesPage
from combat.screens.plain_fudge.turn_order import turn_order
from combat.screens.shared import group_turn
from combat.screens.shared.dialogs import growth
from combat.screens.shared.powers_in_play.parts import power_parts
from combat.screens.shared.ranked_turns.prompt import announcement

FUDGE: GameScreens[Perception, Seen] = GameScreens(
    turn_order=turn_order,
    prompt=prompt.prompt,
    announcement=announcement,
    menus=Menus(
        about_sessions="A session marks one evening of play, and can close with experience.",
        ways_to_create=(Opener("Build your own", "create", "Choose attributes, skills and gear."),),
        gm_tools=(Opener("Wound", "wound-several"), Opener("Rest", "rest")),
    ),
    rules_page=RulesPage,
    cast=CAST_EXTRAS,
    dialogs={**growth.DIALOGS, **dialogs.DIALOGS, **house_rules.DIALOGS},
    parts={**turn.PARTS, **group_turn.PARTS, **power_parts(attacks_end_turn=True)},
)
