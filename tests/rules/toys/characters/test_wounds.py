import pytest

from combat.rules.chance import Luck
from combat.rules.refusal import Forbidden, Refusal
from tests.rules.toys.playroom import HIT, Playroom, fight, foe, toy
from tests.support.rehearsal import ANN

USES = {"Brawl": ["arms"], "Dodge": ["legs"], "Climb": ["arms", "legs"]}


@pytest.fixture
def table():
    return Playroom(toy("Bear", seat="ann", Climb="Fair", skill_parts=USES), foe("Robot"))


def rolled(table, trait, **arguments):
    table.do("check", "bear", trait=trait, difficulty="Fair", dice="0000", **arguments)
    return table.results[0]


def test_nine_scratches_fill_every_box_and_the_tenth_kills(table):
    table.wound("bear", *["scratch"] * 9)
    assert table.wounds("bear") == {"scratch": 4, "light": 2, "deep": 2, "incapacitating": 1}
    assert table.seen("bear")["status"] == "down"
    assert table.wound("bear", "scratch").seen("bear")["status"] == "dead"


def test_toys_feel_no_pain_from_scratches_and_light_wounds(table):
    table.wound("bear", "scratch", "light", "light", part="arms")
    assert rolled(table, "Brawl", parts="arms") == 0
    assert {mark["part"] for mark in table.seen("bear")["marks"]} == {""}


def test_a_deep_wound_costs_one_on_just_the_rolls_that_involve_its_part(table):
    table.wound("bear", "deep", part="Arms")
    assert [rolled(table, trait) for trait in ("Brawl", "Dodge", "Strength")] == [-1, 0, 0]
    assert rolled(table, "Strength", parts=["arms"]) == -1
    assert rolled(table, "Brawl", parts=["arms"]) == -1


@pytest.mark.parametrize("second", ["arms", "legs"])
def test_each_deep_wound_counts(table, second):
    table.wound("bear", "deep", part="arms").wound("bear", "deep", part=second)
    assert rolled(table, "Climb") == -2


def test_a_wounded_leg_hinders_dodging_but_not_the_distance_moved(table):
    table.wound("bear", "deep", part="legs").do("start").do("move", "bear", inches=12).skip()
    assert table.claw("robot", "bear", "-000 0000").results == [-1, -1]


def test_a_ticked_part_hinders_both_the_attack_and_its_damage(table):
    table.wound("bear", "deep", part="head").do("start")
    assert table.claw("bear", "robot", "++00 0000 0000", parts="head").results == [1, 0, -1]


def test_a_wound_that_overflows_into_deep_is_on_the_part_named():
    table = fight(foe("Robot"), toy("Bear")).wound("bear", "light", "light")
    table.claw("robot", "bear", HIT + "+000", part="legs")
    assert table.seen("bear")["hurt_parts"] == {"legs": 1}


def test_with_no_part_named_a_deep_wound_can_land_on_any(table):
    luck, struck = Luck(1), set()
    for _ in range(40):
        table.send({"do": "wound", "who": "bear", "level": "deep"}, luck)
        struck |= set(table.seen("bear")["hurt_parts"])
        table.do("undo")
    assert struck == {"head", "body", "arms", "legs"}


def test_only_the_gm_moves_a_deep_wound_and_its_penalty_goes_with_it(table):
    table.wound("bear", "deep", part="arms")
    with pytest.raises(Forbidden):
        table.do("move_wound", "bear", part="arms", to="legs", by=ANN)
    table.do("move_wound", "bear", part="arms", to="legs")
    assert table.log(ANN) == ["Bear has a Deep wound moved from the arms to the legs"]
    assert [rolled(table, trait) for trait in ("Brawl", "Dodge")] == [0, -1]


def test_a_deep_wound_outlives_the_part_that_it_was_on(table):
    table.wound("robot", "deep", part="arms").do("edit", "robot", sheet={"parts": "hull, tracks"})
    assert table.seen("robot")["hurt_parts"] == {"hull": 1}


def test_a_wound_remembers_its_damage_type(table):
    assert (
        table.wound("bear", "light", type="smashing").seen("bear")["marks"][0]["type"] == "Crushing"
    )


@pytest.mark.parametrize(
    ("command", "arguments", "field", "cause"),
    [
        ("wound", {"level": "hurt"}, "level", "not a wound level"),
        ("wound", {"level": "deep", "part": "tail"}, "part", "Use head, body, arms or legs"),
        ("wound", {"level": "deep", "type": "Ice"}, "type", "not a damage type"),
        ("move_wound", {"part": "legs", "to": "head"}, "part", "no Deep wound on the legs"),
        ("move_wound", {"part": "arms", "to": "arms"}, "to", "on the arms already"),
        ("move_wound", {"part": "arms", "to": "tail"}, "to", "no part called"),
    ],
)
def test_a_bad_wound_is_refused_with_its_field_and_cause(table, command, arguments, field, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        table.wound("bear", "deep", part="arms").do(command, "bear", **arguments)
    assert refused.value.field == field


def test_an_incapacitated_toy_cannot_move_at_all(table):
    table.do("start").wound("bear", "incapacitating")
    with pytest.raises(Refusal, match="Bear is down"):
        table.do("move", "bear", inches=1)
