import pytest

from combat.rules.engine.viewer import GM
from combat.rules.games import game_named
from combat.rules.refusal import Forbidden, Malformed, Refusal
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero

ADA = {"who": "ada"}
BART = {"who": "bart"}
SOME = {"cast": ["bart"]}
GUN = {**ADA, "weapon": "Revolver"}
ROLL = {"trait": "Health", "difficulty": "Fair"}
MARSHALS = {
    **{do: {} for do in ("start", "end_fight", "deal", "keep_best_for_all", "undo")},
    **{do: {} for do in ("clear_fallen", "open_session", "close_session", "lay_mat", "remove_mat")},
    **dict.fromkeys(("remove", "assign", "mark", "give_turn", "surprise", "join_fight"), ADA),
    **dict.fromkeys(("sit_out", "fight_on", "cancel_ask", "give_chip"), ADA),
    **dict.fromkeys(("wound", "heal", "overrule"), ADA | {"level": "hurt"}),
    **dict.fromkeys(("add_condition", "remove_condition"), ADA | {"name": "Drunk"}),
    "ask_roll": {"combatants": ["ada"], **ROLL},
    "add_troupe": {"members": [{"sheet": {"name": "Zeke"}}]},
    "pass_time": {"seconds": 60},
    "set_options": {"options": {}},
    "set_card": ADA | {"card": "RJ"},
    "set_weapon": GUN,
    "damage": {"targets": ["bart"], "level": "Great"},
    "add_obstacle": {"x": 1, "y": 1, "width": 1, "height": 1},
    "move_obstacle": {"obstacle": 1, "x": 2, "y": 2},
    **{do: {"obstacle": 1} for do in ("remove_obstacle", "change_obstacle")},
    **{do: {"scene": "barn"} for do in ("launch", "copy_scene", "delete_scene", "show_scene")},
    **{do: {} for do in ("put_scene_away", "set_scene", "reshape_scene", "line_up_grid")},
    **{do: {"label": 1} for do in ("change_label", "remove_label")},
    **dict.fromkeys(("flee", "surrender", "bring_back", "travel", "play_group"), BART),
    **dict.fromkeys(("hide_several", "remove_several", "travel_several"), SOME),
    "add_condition_to_several": SOME | {"name": "Drunk"},
    "pick_condition": SOME | {"name": "Prone"},
    "judge": {"user": "Ada", "power": "Howl"},
    "forget_condition": {"name": "Drunk"},
    "remove_condition_from_several": SOME | {"name": "Drunk"},
    "wound_several": SOME | {"level": "hurt"},
    "place_several": SOME | {"offset": [1, 1]},
    "lock_moves": {},
    "add_walls": {"walls": [{"from": [1, 1], "to": [2, 1]}]},
    "import_scene": {"name": "Cave", "width": 20, "height": 20, "square": 2, "entrance": [1, 1]},
    **{do: {"all": True} for do in ("reveal", "conceal")},
    "set_sight": {"distance": "30 ft"},
    "draw_walls": {"corners": [[1, 1], [2, 1]]},
    **{do: {"walls": ["w1"]} for do in ("change_walls", "remove_walls")},
    "move_walls": {"walls": ["w1"], "offset": [1, 1]},
    "move_corner": {"at": [1, 1], "to": [2, 2]},
    "give_power": {"cast": ["ada"], "power": {"name": "Howl"}},
    "award": {"combatants": ["ada"], "points": 1},
    "approve_purchase": ADA | {"name": "Brave"},
    **dict.fromkeys(("approve_edit", "decline_edit"), ADA),
    "add_scene": {"name": "Barn"},
    "send": SOME,
    "add_label": {"text": "Trapdoor", "at": [1, 1]},
    "describe_scene": {"words": {"notes": "Dusk"}},
    "rescale_scene": {"length": "60"},
    "add_track": {"name": "Alarm"},
    **{do: {"track": "Alarm"} for do in ("step_track", "reveal_track", "remove_track")},
    "rename_track": {"track": "Alarm", "name": "Bell"},
    "start_chase": {"quarry": "ada", "pursuer": "bart", "trait": "Agility"},
    "move_runner": ADA,
    "start_duel": ADA | {"target": "bart"},
    **{do: {} for do in ("end_chase", "end_duel")},
}
OWNERS = {
    **dict.fromkeys(("keep", "always_keep_best", "hold", "interrupt", "pass", "step_in"), ADA),
    **dict.fromkeys(("withdraw", "end_turn", "take_back_chips", "stand_up"), ADA),
    **dict.fromkeys(("draw", "quick_draw", "reload", "put_away"), GUN),
    **dict.fromkeys(("act", "simple_action"), ADA | {"text": "Waves"}),
    **dict.fromkeys(("strike", "medicine"), ADA | {"target": "bart"}),
    "let_go": ADA | {"held": "bart"},
    "standing_answer": ADA | {"ask": "targeted"},
    "shoot": GUN | {"targets": ["bart"], "range": "long", "cover": 2},
    "move": ADA | {"yards": 1},
    "place": ADA | {"to": [1, 1]},
    "door": ADA | {"wall": "w1", "state": "open"},
    "use": ADA | {"power": "Dynamite"},
    "set_uses": ADA | {"power": "Dynamite", "left": 1},
    "check": ADA | ROLL,
    "duel_roll": ADA | {"stage": "stare"},
    "contest": ADA | {"trait": "Sneak", "target": "bart", "against": "Search"},
    "wind": ADA | {"amount": "1d6"},
    "cast": ADA | {"hex": "Spark"},
    "spend_chip": ADA | {"chip": "white", "on": "roll"},
    "edit": ADA | {"sheet": {"notes": "Tired"}},
    **dict.fromkeys(("reroll", "withdraw_edit", "resist"), ADA),
    "use_luck": ADA | {"turn": "blanks"},
    "coincidence": ADA | {"chip": "white", "text": "A horse"},
    "improve": ADA | {"trait": "Sneak"},
    "buy": ADA | {"extra": "trick", "name": "Flare"},
    "cancel_purchase": ADA | {"name": "Brave"},
    "set_face": ADA | {"face": "wolf"},
}
ANY_PLAYERS = {
    "add": {"sheet": {"name": "Zeke"}},
    "claim": {"who": "ada"},
    "say": {"text": "Howdy"},
    "roll": {},
    "draw_cards": {},
    "roll_ordinary": {"handfuls": [{"sides": 6}]},
    "draw_character": {},
    "create_character": {"attributes": {}, "primary": "Town", "secondary": "Trail", "sheet": {}},
}
COMMANDS = MARSHALS | OWNERS | ANY_PLAYERS


def saloon():
    return Table(hero("Ada", seat="ann", weapons=["Revolver"]), foe("Bart"))


def is_forbidden(table, do, by, **arguments):
    try:
        table.do(do, by=by, luck=0, **arguments)
    except Malformed:
        raise
    except Refusal as refusal:
        return isinstance(refusal, Forbidden)
    return False


@pytest.mark.parametrize("do", game_named("deadlands").command_named)
def test_each_command_is_open_to_the_seats_that_it_should_be(do):
    seats = (GM, ANN, BOB, WATCHER)
    allowed = [by for by in seats if not is_forbidden(saloon(), do, by, **COMMANDS[do])]
    assert allowed == ([GM] if do in MARSHALS else [GM, ANN] if do in OWNERS else [GM, ANN, BOB])


@pytest.mark.parametrize(
    ("do", "extra"),
    [
        ("shoot", {"difficulty": "Poor"}),
        ("shoot", {"whole_group": True}),
        ("strike", {"difficulty": "Fair"}),
        ("check", {"secret": True}),
        ("edit", {"sheet": {"side": "foes"}}),
        ("edit", {"sheet": {"armour": 3}}),
        ("add", {"sheet": {"name": "Zeke", "side": "foes"}}),
        ("add", {"seat": "bob"}),
        ("add", {"group": "Posse"}),
        ("add", {"count": 2}),
    ],
)
def test_some_arguments_are_the_marshals_alone(do, extra):
    table = saloon().deal("AS KS")
    assert [is_forbidden(table, do, by, **COMMANDS[do] | extra) for by in (ANN, GM)] == [
        True,
        False,
    ]


def test_a_player_edits_only_notes_in_a_fight_but_anything_outside_one_and_it_is_logged():
    table = saloon().deal("AS KS")
    table.do("edit", "ada", sheet={"notes": "Tired"}, by=ANN)
    table.do("end_fight")
    table.do("edit", "ada", sheet={"armour": 1}, by=ANN)
    assert (table["ada"]["armour"], table.log(BOB)[-1]) == (1, "Ada is edited by Ann")
