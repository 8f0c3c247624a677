"""Powers on the page: their buttons, previews and blasts, and the GM's prompt to judge one."""

import html
import json
import re

import pytest

from combat.rules.engine import runner
from combat.rules.engine.perception import perceive
from combat.rules.engine.viewer import GM
from combat.rules.refusal import Forbidden
from combat.screens.shared.action_preview import action_preview
from combat.screens.shared.scene_attacks import attacks_seen
from tests.support.powers import DYNAMITE, MARK, conditions, duel, fighting, on_floor, power
from tests.support.rehearsal import ANN, BOB, foe
from tests.support.screens import ask_for, screen

BLAST = power(MARK, name="Blast", aim=DYNAMITE["aim"])
HOWL = power(name="Howl", aim={"shape": "enemies"}, text="They feel a chill.")
SPOOK = {"name": "Spook", "wind": "0", "effect": "They see ghosts."}
A_PAIR = "AS AH 2C 5D 9S"

in_both_games = pytest.mark.parametrize("rules", ["deadlands", "toys"])


def ambush(*powers, **more):
    """Bart and Cole stand too far apart for a burst on either, with Lurker hidden between."""
    table = duel(*powers, **more)
    table.do("add", **foe("Lurker", hidden=True))
    return on_floor(table, ada=[5, 10], bart=[16, 6], cole=[16, 14], lurker=[17, 10])


def part(table, viewer, name, **query):
    drawn = ask_for(table.game, table.state, viewer, name, **query)
    return html.unescape(drawn.__html__()) if drawn else ""


def region(table, viewer, name):
    return html.unescape(screen(table.game, table.state, viewer)[name].__html__())


def previewed(table, viewer, **command):
    seen = perceive(table.game, table.state, viewer)
    return str(action_preview(seen, runner.parse(table.game, {"who": "ada", **command})).__html__())


def attribute(text, name):
    return json.loads(re.search(rf"{name}='([^']*)'", text)[1])


def blasts(table, viewer, told):
    seen = perceive(table.game, table.state, viewer)
    shown = attacks_seen(seen, (item.seen_by(viewer) for item in told), 1)
    return [blast for one in shown for blast in one.blasts]


def to_judge(table):
    return [(one.power, one.targets) for one in table.state.setting.to_judge]


@in_both_games
def test_a_power_has_a_button_between_fights_and_a_tab_in_one(rules):
    table = duel(DYNAMITE, rules=rules)
    assert ">Dynamite ×2</button>" in region(table, ANN, "between")
    assert ">Dynamite ×2</label>" in region(fighting(table), ANN, "now")


@in_both_games
def test_of_a_few_powers_the_area_is_opened_first_and_the_rest_are_tabs(rules):
    table = duel(HOWL, power(MARK), DYNAMITE, rules=rules)
    assert "power=power-Dynamite" in region(table, ANN, "between")
    panel = part(table, ANN, "power-panel", who="ada", power="power-Dynamite")
    tabs = re.findall(r"( checked)?>([^<>]+)</label>", panel)
    assert tabs == [(" checked", "Dynamite ×2"), ("", "Howl"), ("", "Zap")]
    in_a_fight = re.findall(r">([^<>]+)</label>", region(fighting(table), ANN, "now"))
    assert in_a_fight.index("Dynamite ×2") < in_a_fight.index("Howl")


@in_both_games
def test_with_no_floor_a_face_names_its_conditions(rules):
    table = duel(rules=rules)
    table.do("add_condition", "bart", name="Soaked")
    assert "<small>Soaked</small>" in region(table, ANN, "tableau")


def test_a_natural_shot_has_a_tab_of_its_own_name():
    spit = {"name": "Spit", "kind": "ranged", "rating": "Fair", "natural": True}
    assert ">Spit</label>" in region(fighting(duel(weapons=[spit])), ANN, "now")


def test_fists_open_on_a_foe_within_reach():
    table = fighting(on_floor(duel(), ada=[5, 10], bart=[19.2, 10], cole=[6, 10]))
    table.do("strike", "ada", target="bart", dice="----")
    table.do("end_turn", "ada")
    while table.view(GM)["current"] != "ada":
        table.do("end_turn", table.view(GM)["current"])
    assert re.findall(
        r'value="(\w+)"[^>]*data-target[^>]* checked',
        part(table, ANN, "action", who="ada", tab="strike-"),
    ) == ["cole"]
    assert "Bart, 15 yards away" in previewed(table, ANN, do="strike", target="bart")


@in_both_games
def test_a_burst_starts_where_it_catches_both_foes(rules):
    table = ambush(DYNAMITE, rules=rules)
    form = part(table, ANN, "power", who="ada", power="power-Dynamite")
    assert attribute(form, "data-spread value") == {"at": [16, 10]}
    assert "urker" not in form
    with pytest.raises(Forbidden):
        part(table, BOB, "power", who="ada", power="power-Dynamite")


@in_both_games
def test_a_players_preview_counts_only_those_whom_they_see(rules):
    table, use = ambush(DYNAMITE, rules=rules), {"do": "use", "power": "Dynamite", "at": [16, 10]}
    with_lurker = previewed(table, ANN, **use)
    assert "Catches Bart and Cole" in with_lurker
    assert "Catches Bart, Cole and Lurker" in previewed(table, GM, **use)
    table.do("remove", "lurker")
    assert previewed(table, ANN, **use) == with_lurker


def test_a_preview_has_the_odds_and_warns_of_friends():
    shown = previewed(ambush(DYNAMITE), ANN, do="use", power="Dynamite", at=[6, 10])
    assert "It would hit Ada!" in shown
    assert "Agility Fair against Fair · <b>62%</b>" in shown  # 50 falls of 81
    assert [(one["who"], one["isFriend"]) for one in attribute(shown, "data-caught")] == [
        ("ada", True)
    ]


@in_both_games
def test_a_power_that_cannot_be_used_says_why(rules):
    table = duel(DYNAMITE, rules=rules)
    table.do("set_uses", "ada", power="Dynamite", left=0)
    for name in ("power", "use-power"):
        assert "has no uses left" in part(table, ANN, name, who="ada", power="power-Dynamite")


@in_both_games
def test_a_blast_is_shown_on_only_those_whom_a_seat_sees(rules):
    table = ambush(BLAST, rules=rules)
    told = table.do("use", "ada", power="Blast", at=[16, 10])
    (blast,) = blasts(table, BOB, told)
    assert (blast.user, blast.place, blast.size) == ("ada", (16, 10), 5)
    assert blast.caught == ("bart", "cole")


def test_a_burst_that_goes_astray_is_shown_where_it_lands():
    table = ambush(BLAST | {"roll": DYNAMITE["roll"]})
    (blast,) = blasts(table, ANN, table.do("use", "ada", power="Blast", at=[16, 10], dice="-000"))
    assert (blast.meant_for, blast.place) == ((16, 10), (21, 10))


@in_both_games
def test_a_power_that_is_only_text_prompts_the_gm_with_its_targets_ticked(rules):
    table = duel(HOWL, rules=rules)
    table.do("use", "ada", power="Howl", by=ANN)
    assert re.findall(r'value="(\w+)" checked', part(table, GM, "judge")) == ["bart", "cole"]
    assert "to-judge" in region(table, GM, "asks")
    assert "to-judge" not in region(table, ANN, "asks")

    table.do("judge", user="Ada", power="Howl", cast=["bart"], condition="Prone")
    assert conditions(table, "bart") == ["Prone"]
    assert to_judge(table) == [("Howl", ("cole",))]
    table.do("judge", user="Ada", power="Howl")
    assert part(table, GM, "judge") == ""
    assert "judged already" in table.refuses("judge", user="Ada", power="Howl").reason


def test_the_gm_judges_only_those_whom_the_text_reached():
    opposed = HOWL | {"roll": {"trait": "Strength", "against": "Strength"}}
    table = duel(opposed)
    table.do("use", "ada", power="Howl", dice="0000 ++00 --00")
    assert to_judge(table) == [("Howl", ("cole",))]


@in_both_games
@pytest.mark.parametrize(("dice", "judged"), [("++00", []), ("--00", [("Howl", ("ada",))])])
def test_the_gm_judges_a_player_only_once_their_own_roll_has_failed(rules, dice, judged):
    opposed = HOWL | {"roll": {"trait": "Strength", "against": "Strength"}}
    table = duel(rules=rules, bart={"powers": [opposed]}, options={"own_resistance": True})
    table.do("use", "bart", power="Howl", dice="0000")
    assert to_judge(table) == []
    table.do("resist", "ada", by=ANN, dice=dice)
    assert to_judge(table) == judged


@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({"effects": [MARK]}, ""),
        ({"roll": DYNAMITE["roll"]}, "-000"),
        ({"roll": {"trait": "Strength", "against": "Strength"}}, "0000 ++00 ++00"),
    ],
    ids=["it has effects", "it fails", "all withstand it"],
)
def test_the_gm_is_not_prompted_when(fields, dice):
    table = duel(HOWL | fields)
    table.do("use", "ada", power="Howl", dice=dice)
    assert to_judge(table) == []


def test_a_hex_that_is_only_text_is_marked_shown_and_left_to_the_gm():
    table = ambush(hexes=[SPOOK | {"level": "Fair"}])
    cast = {"hex": "Spook", "targets": ["bart"]}
    assert "On Bart" in previewed(table, ANN, do="cast", **cast)
    told = table.do("cast", "ada", **cast, dice="0000", cards=A_PAIR)
    assert [blast.caught for blast in blasts(table, BOB, told)] == [("bart",)]
    assert to_judge(table) == [("Spook", ("bart",))]
