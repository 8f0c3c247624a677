"""Pillow Fight's part of the screen."""

from combat.rules.commands.fights import EndTurn
from combat.screens.fragment import Partial
from combat.screens.game_screens import CastExtras, GameScreens, Menus, Opener
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs.character import character_dialog
from combat.screens.shared.prompt import Headline, targets_for, whose_turn
from combat.screens.shared.tags import Tag
from tests.third_game.game import LADDER, Swing


class Names(Partial):
    template = "pillows/names.html"
    names: tuple[str, ...]


class Turn(Partial):
    template = "pillows/turn.html"
    headline: Headline
    swings: tuple[tuple[str, Payload], ...] = ()
    end_turn: Payload | None = None


def prompt(seen):
    if (one := seen.current) is None:
        return ()
    if not one.is_controlled:
        return (Turn(whose_turn(seen, one)),)
    targets = [target for target in targets_for(seen, one) if target.is_likely]
    swings = tuple((at.name, command(Swing, who=one.id, target=at.id)) for at in targets)
    return (Turn(whose_turn(seen, one), swings, command(EndTurn, who=one.id)),)


def tags(seen, one):
    return () if one.balance is None else (Tag(f"{LADDER.word(one.balance)} Balance"),)


CAST_EXTRAS = CastExtras(tags=tags)
PILLOW_SCREENS = GameScreens(
    turn_order=lambda seen: (Names(tuple(seen.combatants[who].name for who in seen.order)),),
    prompt=prompt,
    announcement=lambda seen: whose_turn(seen, seen.current).words if seen.current else "",
    menus=Menus(
        start="Grab a pillow",
        about_sessions="A session is one sleepover.",
        ways_to_create=(Opener("Make a sleeper", "edit", "Two attributes and a name."),),
    ),
    cast=CAST_EXTRAS,
    dialogs={"character": lambda request: character_dialog(request, CAST_EXTRAS)},
)
