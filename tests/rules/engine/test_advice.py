"""The way that a turn opens on, which has the bright button, is worth taking."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.deadlands.attacks.weapons import SHIPPED_WEAPONS
from combat.rules.deadlands.perception import action_options as options
from combat.rules.engine.advice import MoveCloser, Wait
from combat.rules.engine.perception import perceive
from combat.rules.engine.viewer import GM
from combat.screens.shared.advice import advised_button
from tests.rules.toys import playroom
from tests.support.rehearsal import ANN, Table, foe, hero

GUN, KNIFE = ({"name": name, "state": "drawn"} for name in ("Revolver", "Knife"))
EMPTY = GUN | {"loaded": 0}
SHOT, FAST = {"Shootin'": "Good"}, {"Quick Draw": "Good"}
HEX = [{"name": "Spark", "wind": "2d6"}]


def apart(table, distance):
    if distance is not None:
        table.do("lay_mat", width=400, height=40)
        table.do("place", "ada", to=[5, 20])
        table.do("place", "bart", to=[5 + distance, 20])
    return table


def facing(yards, **sheet):
    table = Table(hero("Ada", seat="ann", **sheet), foe("Bart"))
    return apart(table, yards).deal("AS KS")


KINDS = {
    options.StrikeOption: "strike",
    options.DrawOption: "draw",
    options.ReloadOption: "reload",
    options.HexOption: "hex",
    MoveCloser: "closer",
    Wait: "wait",
    type(None): "end_turn",
}


def turn(table):
    return perceive(table.game, table.state, ANN).turn


def way(table):
    return turn(table).advice and turn(table).advice.choice


def advice(table):
    first = way(table)
    kind, weapon = KINDS.get(type(first)) or first.mode, getattr(first, "weapon", "")
    if kind == "draw" and weapon in turn(table).wise_quick_draws:
        kind = "quick_draw"
    return f"{kind} {weapon}".strip()


def press(table, advised):
    button = advised_button("ada", advised, table.game.command_named["move"])
    command = json.loads(button.command.json)
    table.do(command.pop("do"), by=ANN, **command)


@pytest.mark.parametrize(
    ("yards", "sheet", "expected"),
    [
        (None, {}, "strike"),
        (2, {}, "strike"),
        (12, {}, "closer"),
        (12, {"load": "huge"}, "wait"),
        (12, {"hexes": HEX}, "hex"),
        (2, {"hexes": [HEX[0] | {"wind": "10d6"}]}, "strike"),
        (2, {"weapons": [KNIFE]}, "strike Knife"),
        (9, {"weapons": [KNIFE]}, "closer"),
        (12, {"weapons": [KNIFE, GUN], "skills": SHOT}, "aimed Revolver"),
        (20, {"weapons": [KNIFE, "Revolver"], "skills": FAST}, "quick_draw Revolver"),
        (20, {"weapons": [KNIFE, "Hatchet"]}, "closer"),
        (25, {"weapons": [GUN], "skills": SHOT}, "aimed Revolver"),
        (25, {"weapons": [GUN]}, "closer"),
        (90, {"weapons": [GUN], "skills": SHOT}, "closer"),
        (None, {"weapons": ["Revolver"], "skills": FAST}, "quick_draw Revolver"),
        (None, {"weapons": ["Lever rifle"]}, "draw Lever rifle"),
        (30, {"weapons": ["Knife"], "skills": FAST}, "draw Knife"),
        (None, {"weapons": [GUN | {"state": "dropped"}], "skills": FAST}, "draw Revolver"),
        (None, {"weapons": [EMPTY | {"state": "holstered"}], "skills": FAST}, "strike"),
        (None, {"weapons": [EMPTY]}, "reload Revolver"),
        (None, {"weapons": [EMPTY, "Derringer"], "skills": FAST}, "quick_draw Derringer"),
    ],
)
def test_a_deadlands_turn_opens_on_what_can_do_some_good(yards, sheet, expected):
    assert advice(facing(yards, **sheet)) == expected


def test_moving_closer_leads_to_the_punch_or_to_waiting():
    near, far = facing(9), facing(30)
    for table in (near, far):
        press(table, way(table))
    assert (advice(near), advice(far)) == ("strike", "wait")
    press(far, way(far))
    assert far.current == "bart"


def test_a_spent_action_leaves_closing_in_for_a_knife_but_not_for_a_gun():
    for weapon, expected in (("Knife", "closer"), ("Revolver", "end_turn")):
        table = facing(30, weapons=[weapon])
        table.do("draw", "ada", weapon=weapon)
        assert advice(table) == expected


def test_the_target_is_one_that_can_be_reached():
    table = apart(Table(hero("Ada", seat="ann"), foe("Bart"), foe("Clem")), 12)
    table.do("place", "clem", to=[7, 20])
    assert turn(table.deal("AS KS QS")).advice.target == "clem"


@pytest.mark.parametrize(
    ("sheet", "expected"), [({}, "wait"), ({"weapons": [GUN | {"loaded": 2}]}, "reload Revolver")]
)
def test_a_hidden_foe_changes_no_advice(sheet, expected):
    table = facing(2, **sheet)
    table.do("mark", "bart", hidden=True)
    assert advice(table) == expected


@pytest.mark.parametrize(("agility", "passes"), [("Terrible", True), ("Good", False)])
def test_a_holder_with_little_chance_is_advised_to_pass(agility, passes):
    table = facing(None)
    table.do("edit", "bart", sheet={"attributes": {"Agility": agility}})
    table.end_turns("ada")
    table.do("hold", "bart")
    table.do("strike", "ada", target="bart")
    (holder,) = perceive(table.game, table.state, GM).holders
    assert (holder.is_asked, holder.had_better_pass) == (True, passes)


carried = st.builds(
    lambda weapon, state, is_empty: (
        {"name": weapon.name, "state": state} | ({"loaded": 0} if is_empty else {})
    ),
    st.sampled_from(SHIPPED_WEAPONS),
    st.sampled_from(("drawn", "holstered", "dropped")),
    st.booleans(),
)


@given(
    st.none() | st.integers(1, 120),
    st.lists(carried, max_size=3, unique_by=lambda weapon: weapon["name"]),
    st.sampled_from(({}, SHOT, FAST)),
    st.integers(0, 100),
)
def test_following_the_advice_is_never_refused_and_ends_the_turn(yards, weapons, skills, luck):
    table = facing(yards, weapons=weapons, skills=skills)
    for _ in range(4):  # at most a move, a Quick Draw, an attack and the end
        first, do = way(table), advice(table).split()[0]
        terms = {"weapon": first.weapon} if getattr(first, "weapon", "") else {}
        if do in {"aimed", "snap"}:
            do, terms = "shoot", terms | {"mode": do, "targets": ["bart"]}
        elif do == "strike":
            terms["target"] = "bart"
            assert "away" not in table.preview(do, "ada", **terms).button
        elif do == "quick_draw":
            assert first.quick_draw_chance >= 0.25
        if isinstance(first, MoveCloser | Wait):
            press(table, first)
        else:
            table.do(do, "ada", by=ANN, luck=luck, **terms)
        if table.current != "ada" or table.round > 1:
            return
    raise AssertionError("The turn goes on.")


CLAW = {"name": "Claw", "skill": "Brawl", "type": "Ripping"}
DART = {"name": "Dart", "skill": "Throw", "type": "Ripping"}
SQUIRT = {"name": "Squirt", "skill": "Brawl", "type": "Water"}


def toy_turn(table):
    return perceive(table.game, table.state, ANN).action_options()


def toys_facing(inches, *attacks, **bart):
    ada = playroom.toy("Ada", seat="ann", attacks=list(attacks), Throw="Fair")
    table = apart(playroom.Playroom(ada, playroom.foe("Bart", **bart)), inches)
    table.do("start")
    return table if table.current == "ada" else table.do("give_turn", "ada")


@pytest.mark.parametrize(
    ("inches", "attacks", "expected"),
    [
        (None, [CLAW], ("attack", "Claw")),
        (4, [CLAW, DART], ("attack", "Claw")),
        (30, [CLAW], ("move", "Claw")),
        (30, [CLAW, DART], ("attack", "Dart")),
        (90, [CLAW, DART], ("move", "Dart")),
        (None, [SQUIRT, CLAW], ("attack", "Claw")),
    ],
)
def test_a_toys_turn_opens_on_an_attack_that_can_reach_and_harm(inches, attacks, expected):
    now = toy_turn(toys_facing(inches, *attacks))
    assert (now.first, now.attack) == expected


@pytest.mark.parametrize(("water", "expected"), [("resistant", "Squirt"), ("immune", "Claw")])
def test_a_toys_last_attack_stands_unless_it_was_seen_to_be_useless(water, expected):
    table = toys_facing(None, CLAW, SQUIRT, reactions={"Water": water})
    damage = " ----" * (water != "immune")
    table.do("attack", "ada", target="bart", attack="Squirt", dice=playroom.HIT + damage)
    assert toy_turn(table).attack == expected


def test_a_toy_walks_up_and_then_attacks():
    table = toys_facing(12, CLAW)
    press(table, toy_turn(table).advised)
    assert (toy_turn(table).first, toy_turn(table).target) == ("attack", "bart")


def test_a_toy_with_nobody_to_attack_mends_or_waits():
    table = toys_facing(None, CLAW, hidden=True)
    assert toy_turn(table).advised == Wait("No enemy is in sight to attack.")
    table.add(playroom.toy("Cub")).wound("cub", "scratch")
    assert toy_turn(table).first == "repair"
