"""Plain Fudge's turn, Fudge points, builder and rest, as each seat is shown them."""

import json

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.fudge.track import Track
from combat.rules.plain_fudge.building import usual_weapons
from combat.screens.plain_fudge.fudge_points import LowerWound
from combat.screens.plain_fudge.turn import PARTS
from tests.rules.plain_fudge.arena import SWORD, arena, attack, fight
from tests.support.powers import MARK, power
from tests.support.rehearsal import ANN, BOB, WATCHER
from tests.support.screens import all_html, ask_for, screen, seen_table

LUCKY = {"fudge_points": 2}


def now(table, viewer=ANN):
    return screen(table.game, table.state, viewer)["now"].parts


def tabs(table, viewer=ANN):
    shown = now(table, viewer)[0].turn.tabs
    return [tab.label + "*" * (tab.key == shown.opened) for tab in shown.tabs]


def ask(table, viewer, name, **query):
    return ask_for(table.game, table.state, viewer, name, **{"who": "ada"} | query)


def press(table, payload, by=ANN):
    sent = json.loads(payload.json)
    table.do(sent.pop("do"), by=by, **sent)


def offers(table, viewer):
    return [part for part in now(table, viewer) if isinstance(part, LowerWound)]


def test_the_tabs_are_what_is_left_of_the_turn():
    table = fight()
    assert tabs(table) == ["Sword*", "Bow", "Unarmed", "Move"]
    attack(table, -4, 4)
    assert tabs(table) == ["Wait*", "Move"]
    table.do("move", "ada", yards=3)
    assert tabs(table) == ["Wait*"]


def test_with_every_foe_far_off_it_advises_a_move_and_a_tap_on_one_opens_the_bow():
    table = fight()
    table.do("lay_mat")
    for who, across in (("ada", 5), ("doc", 2), ("bart", 40)):
        table.do("place", who, to=[across, 10])
    assert tabs(table) == ["Bow", "Sword", "Unarmed", "Move*"]
    press(table, ask(table, ANN, "move-form").advised.command)
    assert table.state.combatants["ada"].at == (15, 10)


def test_a_power_is_among_the_three_tabs_that_a_phone_shows_with_the_open_one():
    table = fight({"powers": [power(MARK)]})
    assert tabs(table) == ["Sword*", "Bow", "Zap", "Unarmed", "Move"]
    table.do("lay_mat")
    for who, across in (("ada", 5), ("doc", 2), ("bart", 40)):
        table.do("place", who, to=[across, 10])
    assert tabs(table) == ["Bow", "Zap", "Sword", "Unarmed", "Move*"]


@pytest.mark.parametrize(("yards", "opened"), [(1, "Sword*"), (15, "Zap*"), (35, "Move*")])
def test_one_with_nothing_to_shoot_is_advised_a_power_that_reaches_before_a_walk(yards, opened):
    table = fight({"weapons": [SWORD], "powers": [power({"damage": 4}, aim={"range": 20})]})
    table.do("lay_mat")
    for who, across in (("ada", 5), ("doc", 2), ("bart", 5 + yards)):
        table.do("place", who, to=[across, 10])
    assert opened in tabs(table)


def test_one_who_has_answered_an_attack_is_told_so():
    table = attack(fight(combat="simultaneous"), 0, 0)
    for who in ("ada", "doc"):
        table.do("end_turn", who)
    assert tabs(table, GM) == ["Wait*", "Move"]
    assert "Bart has answered an attack" in now(table, GM)[0].__html__()


@pytest.mark.parametrize("name", PARTS)
def test_a_part_is_only_for_those_who_control_the_character_while_its_turn_lasts(name):
    table = fight()
    drawn = [bool(ask(table, viewer, name)) for viewer in (ANN, GM, BOB, WATCHER)]
    assert drawn == [True, True, False, False]
    table.do("end_turn", "ada")
    assert ask(table, GM, name) is None


def test_only_a_shot_takes_cover_and_only_the_gm_states_its_difficulty():
    table = fight()

    def fields(viewer, weapon):
        html = ask(table, viewer, "aim", attack=weapon).__html__()
        return [name for name in ("cover", "difficulty", "modifier") if f'name="{name}"' in html]

    assert (fields(ANN, "Bow"), fields(ANN, "Sword")) == (["cover"], [])
    assert fields(GM, "Bow") == ["cover", "difficulty", "modifier"]
    assert fields(GM, "Sword") == ["modifier"]


def test_a_group_that_acts_together_has_one_place():
    table = fight()
    table.do("add", sheet={"name": "Rat", "side": "foes"}, count=3, grouped=True)
    *alone, rats = screen(table.game, table.state, ANN)["felt"].parts[-1].places
    assert ([one.name for one in alone], rats.word.count) == (["Ada", "Doc", "Bart"], 3)


def test_a_fresh_wound_is_offered_to_its_player_for_what_it_really_costs():
    table = fight(LUCKY)
    for level in ("hurt", "very_hurt"):
        table.do("wound", "ada", level=level)
    (offer,) = offers(table, ANN)
    assert (offer.level, offer.points, offer.becomes) == ("very_hurt", 2, "scratch")
    assert offers(table, BOB) == offers(table, GM) == []
    press(table, offer.spend)
    assert [wound.level for wound in table.state.combatants["ada"].wounds] == ["hurt", "scratch"]
    assert offers(table, ANN) == []


def test_a_death_is_offered_too_and_the_lightest_wound_only_on_the_sheet():
    table = arena(LUCKY)
    table.do("wound", "ada", level="scratch")
    assert offers(table, ANN) == []
    assert ask(table, ANN, "character").body.lower_wound.becomes == ""
    table.do("wound", "ada", level="dead")
    (offer,) = offers(table, ANN)
    press(table, offer.spend)
    assert table.state.combatants["ada"].status == "down"


@pytest.mark.parametrize("name", ["roll", "check", "contest", "attack-form", "character"])
def test_a_fudge_point_is_on_offer_wherever_one_rolls(name):
    assert "spend_point" in ask(fight(LUCKY), ANN, name).__html__()
    assert "spend_point" not in ask(fight(), ANN, name).__html__()


def test_a_foes_fudge_points_are_in_nothing_that_a_player_is_sent():
    plain, lucky = fight(), fight(bart=LUCKY)
    for table in (plain, lucky):
        table.do("wound", "bart", level="hurt")
    lucky.do("spend_point", "bart")
    assert all_html(lucky.game, lucky.state, ANN) == all_html(plain.game, plain.state, ANN)


def test_the_count_follows_the_campaigns_limits_and_warns_but_never_refuses():
    table = arena(skill_levels=6, gifts=1)
    sheet = {"attributes": {"Strength": "Great", "Health": "Mediocre"}, "skills": {"Bow": "Great"}}
    built = {"sheet": sheet, "other_skills": [{"name": "Juggling", "level": "Fair"}]}

    def note(do, **arguments):
        seen = seen_table(table.game, table.state, GM).perception
        return seen.preview({"do": do, **arguments}).note

    assert note("add", **built) == "1 of 3 attribute levels · 6 of 6 skill levels · 0 of 1 gifts."
    sheet |= {"name": "Eve", "gifts": "Luck\nWealth\nWings", "faults": "Vain"}
    over = "3 of 2 gifts. That is 1 gift more than a new character has."
    assert note("add", **built).endswith(over)
    table.do("add", by=ANN, **built)
    assert table.state.combatants["eve"].sheet.skills == {"Bow": 2, "Juggling": 0}
    assert note("edit", who="eve", sheet={}).endswith(over)
    assert note("edit", who="bart", sheet={}) == ""


def test_the_usual_weapons_are_those_that_the_campaign_has_skills_for():
    offered = [(one.name, one.skill) for one in usual_weapons(("archery", "Blades", "Lore"))]
    assert offered == [("Knife", "Blades"), ("Sword", "Blades"), ("Bow", "archery")]


def test_rest_foretells_what_it_does():
    table = arena()
    for level in ("very_hurt", "scratch", "scratch"):
        table.do("wound", "ada", level=level)
    dialog = ask(table, GM, "rest")
    assert [one[2:] for one in dialog.patients] == [("Very Hurt and Scratch ×2", "Hurt", 3)]
    press(table, dialog.rest(2), GM)
    assert [one[2:] for one in ask(table, GM, "rest").patients] == [("Scratch", "unhurt", 1)]
    press(table, dialog.rest(1), GM)
    assert ask(table, GM, "rest").patients == ()


@pytest.mark.parametrize(
    ("levels", "down_at", "grades"),
    [
        ("ab", "b", "14"),
        ("abcd", "d", "1234"),
        ("abcde", "d", "12345"),
        ("abcdefgh", "f", "12233455"),
    ],
)
def test_a_track_of_any_shape_is_coloured_from_light_to_grave(levels, down_at, grades):
    track = Track(tuple(levels), down_at)
    assert "".join(str(track.grade(level)) for level in levels) == grades
