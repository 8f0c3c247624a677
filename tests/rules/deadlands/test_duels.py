"""The duel: a stare-down, the draw, and the shots that open a fight."""

from fractions import Fraction

import pytest

from combat.rules.engine.viewer import GM
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero
from tests.support.screens import screen

SKILLS = {"Quick Draw": "Fair", "Guts": "Fair", "Shootin'": "Good"}
EVEN = "0000"


@pytest.fixture
def table():
    guns = [{"name": "Revolver", "state": "drawn"}, "Derringer"]
    table = Table(
        hero("Ada", seat="ann", skills=SKILLS, weapons=guns),
        hero("Bo", seat="bob"),
        foe("Bart", skills=SKILLS | {"Overawe": "Good"}, weapons=["Revolver"], hidden=True),
        typed_dice=True,
    )
    table.do("start_duel", "ada", target="bart")
    return table


def both_roll(table, stage, adas, barts):
    table.do("duel_roll", "ada", stage=stage, dice=adas, by=ANN)
    table.do("duel_roll", "bart", stage=stage, dice=barts)


def buttons(table, viewer):
    panel = screen(table.game, table.state, viewer)["now"].parts[0]
    return [roll.label for roll in panel.rolls]


def gun(table, who):
    return table[who]["weapons"]["Revolver"]["state"]


def test_from_the_stare_to_the_deal(table):
    assert gun(table, "ada") == "holstered"
    assert [buttons(table, seat) for seat in (ANN, GM, BOB, WATCHER)] == [
        *(["Stare Bart down"], ["Bart stares"], [], [])
    ]
    both_roll(table, "stare", "++00", EVEN)
    assert table.log(BOB)[-3:] == [
        "Ada stares, with Guts: Great",
        "Bart stares, with Overawe: Good",
        "Ada stares Bart down, for an Advantage on the draw",
    ]
    both_roll(table, "draw", "+-00", EVEN)  # the Advantage takes the minus away
    assert "Ada outdraws Bart and shoots first" in table.log(BOB)
    assert (table.view()["phase"], gun(table, "ada"), gun(table, "bart")) == (
        *("turns", "drawn", "drawn"),
    )
    assert table.state.combatants["ada"].habit.target == "bart"
    assert table.refuses("deal").reason == "No deal is due."
    assert "no card left" not in table.shown_to(GM)
    table.do("shoot", "ada", weapon="Revolver", targets=["bart"], dice="---0", by=ANN)
    table.end_turns("ada", "bart")
    assert table.view()["phase"] == "deal"
    table.deal("AS 3H KD")
    table.end_turns("bo")
    assert (table.round, table.current) == (2, "ada")


def test_the_fallen_do_not_shoot_back(table):
    both_roll(table, "stare", "+000", EVEN)
    both_roll(table, "draw", EVEN, "+000")
    table.do("wound", "ada", level="incapacitated")
    table.end_turns("bart")
    assert table.view()["phase"] == "deal"


@pytest.mark.parametrize(
    ("adas", "barts", "current", "guns"),
    [("---0", "----", "ada", ["drawn", "dropped"]), ("----", "----", None, ["dropped"] * 2)],
)
def test_a_tie_is_drawn_again_and_a_bust_drops_the_gun(table, adas, barts, current, guns):
    both_roll(table, "stare", "+000", EVEN)
    both_roll(table, "draw", EVEN, EVEN)
    assert buttons(table, ANN) == ["Draw!"]
    both_roll(table, "draw", adas, barts)
    assert (table.current, [gun(table, "ada"), gun(table, "bart")]) == (current, guns)


def test_odds_chips_real_dice_and_a_light_gun(table):
    def chance(**terms):
        return table.preview("duel_roll", "ada", by=ANN, **terms).odds[0].chance

    assert chance(stage="stare") == Fraction(6561 - 1107, 2 * 6561)  # Bart's Good is not known
    table.do("duel_roll", "bart", stage="stare", dice=EVEN)
    assert chance(stage="stare") == Fraction(15, 81)
    for chip in ("blue", "white", "white"):
        table.do("give_chip", "ada", chip=chip)
    table.do("spend_chip", "ada", chip="blue", on="roll", by=ANN)
    assert chance(stage="stare") == Fraction(50, 81)
    table.do("duel_roll", "ada", stage="stare", typed="-2", by=ANN)
    assert table.view()["duel"]["steadier"] == "bart"
    table.do("reroll", "ada", typed="-1", by=ANN)
    assert table.view()["duel"]["steadier"] is None
    table.do("duel_roll", "bart", stage="draw", dice=EVEN)
    table.do("duel_roll", "ada", stage="draw", weapon="Derringer", dice=EVEN, by=ANN)
    assert (table.current, table["ada"]["weapons"]["Derringer"]["state"]) == ("ada", "drawn")


def test_each_side_rolls_once_at_each_stage(table):
    assert "comes first" in table.refuses("duel_roll", "ada", stage="draw").reason
    assert "not in the duel" in table.refuses("duel_roll", "bo", stage="stare").reason
    table.do("duel_roll", "ada", stage="stare", dice=EVEN)
    assert "has rolled" in table.refuses("duel_roll", "ada", stage="stare").reason
    table.do("end_duel")
    assert table.refuses("start_duel", "bo", target="bart").reason == "Bo has no loaded gun."


@pytest.mark.parametrize(
    ("do", "who", "terms"),
    [("start", None, {}), ("remove", "bart", {}), ("mark", "bart", {"hidden": True})],
)
def test_it_outlasts_a_change_of_scene_but_not_a_duellist(table, do, who, terms):
    for scene in ("saloon", "street"):
        table.do("add_scene", id=scene, name=scene)
        table.do("show_scene", scene=scene)
    assert table.view(ANN)["duel"]["stage"] == "stare"
    table.do(do, who, **terms)
    assert table.state.setting.duel is None
    assert table.log(ANN)[-1] == "The duel is off"
