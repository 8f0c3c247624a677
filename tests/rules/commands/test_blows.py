"""Natural weapons, pulled blows and grabs."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from combat.rules.engine.viewer import GM
from tests.support.powers import MARK, conditions, duel, fighting, on_floor, power
from tests.support.rehearsal import ANN, Table, foe, hero

both_games = pytest.mark.parametrize("rules", ["deadlands", "toys"])
BITE = {"name": "Bite", "kind": "melee", "rating": "Fair", "natural": True}
FALLS = ["".join(faces) for faces in product("-0+", repeat=4)]


def brawl(rules, *powers, **sheet):
    """Ada has the turn, and a Fair bite. In Deadlands, Bart's Parry is Mediocre."""
    if rules == "deadlands":
        return duel(*powers, weapons=[BITE], skills={"Fightin'": "Fair"}, **sheet)
    attacks = [
        {"name": "Bite", "skill": "Brawl", "type": "Poking"},
        {"name": "Spit", "skill": "Shoot", "type": "Acid"},
    ]
    return duel(*powers, rules=rules, attacks=attacks, **sheet)


def biting(table, blow):
    if table.game.key == "deadlands":
        return "strike", {"weapon": "Bite", "target": "bart", "blow": blow}
    return "attack", {"attack": "Bite", "target": "bart", "blow": blow}


def bite(table, blow, **more):
    do, arguments = biting(table, blow)
    table.do(do, "ada", **arguments, **more)


def odds(table, blow, by=GM):
    do, arguments = biting(table, blow)
    return table.preview(do, "ada", by=by, **arguments).odds[0]


def test_a_natural_weapon_is_always_ready():
    table = fighting(brawl("deadlands"))
    for do in ("draw", "quick_draw", "put_away"):
        assert "never drawn or dropped" in str(table.refuses(do, "ada", weapon="Bite"))
    assert table.refuses("set_weapon", "ada", weapon="Bite", state="dropped").field == "state"
    assert "Holster" not in table.shown_to(ANN)
    bite(table, "full", dice="0000")
    assert table.wounds("bart") == {"hurt": 1}


def test_a_weapon_that_is_made_natural_is_ready_and_a_name_alone_makes_none_so():
    table = duel(weapons=[BITE | {"natural": False}])
    assert table.state.combatants["ada"].weapons["Bite"].state == "holstered"
    table.do("edit", "ada", sheet={"weapons": [BITE]})
    assert table.state.combatants["ada"].weapons["Bite"].state == "drawn"


def test_a_group_bites_without_drawing():
    wolves = (foe(name, group="Pack", weapons=[BITE]) for name in ("Bart", "Cole"))
    table = Table(*wolves, hero("Ada", attributes={"Health": "Superb"})).deal("AS KS")
    table.do("play_group", "bart", luck=1)
    assert [event.weapon for event in table.events() if hasattr(event, "weapon")] == ["Bite"] * 2


@pytest.mark.parametrize(
    ("rules", "dice", "scratches", "status"),
    [
        ("deadlands", "0000", 2, "up"),  # a Hurt
        ("deadlands", "+000", 3, "up"),  # a Very Hurt
        ("deadlands", "++00", 4, "down"),  # Incapacitated
        ("toys", "+00000000000", 1, "up"),  # a Scratch
        ("toys", "+0000000++00", 3, "up"),  # a Deep wound
        ("toys", "+0000000++++", 4, "down"),  # death
    ],
)
def test_a_pulled_blow_marks_a_scratch_for_each_level(rules, dice, scratches, status):
    table = fighting(brawl(rules, power(MARK, when="on_hit", **{"with": "Bite"})))
    bite(table, "pulled", dice=dice)
    assert (table.wounds("bart"), table["bart"]["status"]) == ({"scratch": scratches}, status)
    assert ("Bart is knocked out" in table.log(ANN)) == (status == "down")
    assert not conditions(table, "bart")


@both_games
def test_scratches_that_overflow_knock_out_until_one_is_healed(rules):
    table = fighting(brawl(rules))
    for _ in range(3):
        table.do("wound", "bart", level="scratch")
    bite(table, "pulled", dice="0000" if rules == "deadlands" else "+0000000+000")
    assert (table.wounds("bart"), table["bart"]["status"]) == ({"scratch": 4}, "down")
    table.do("heal", "bart", level="scratch")
    assert table["bart"]["status"] == "up"


def test_time_wakes_someone_who_was_knocked_out():
    table = fighting(brawl("deadlands"))
    bite(table, "pulled", dice="++++")
    table.do("end_fight")
    table.do("pass_time", seconds=240)
    assert (table.wounds("bart"), table["bart"]["status"]) == ({"scratch": 3}, "up")


@both_games
@seed(1)
@settings(max_examples=15, deadline=None)
@given(wounds=st.lists(st.integers(0, 3), max_size=4), luck=st.integers(0, 999))
def test_a_pulled_blow_never_marks_more_than_scratches(rules, wounds, luck):
    table = fighting(brawl(rules, attributes={"Strength": "Superb"}))
    for rank in set(wounds):
        table.do("wound", "bart", level=table.game.ruleset.track.levels[rank])
    before = table.wounds("bart") | {"scratch": 0}
    bite(table, "pulled", luck=luck)
    assert table.wounds("bart") | {"scratch": 0} == before
    assert table["bart"]["status"] != "dead"


def outcome(table, dice):
    """What a pulled blow with these dice comes to. The table is left as it was."""
    before = table.state
    bite(table, "pulled", dice=dice)
    was, now = before.combatants["bart"], table.state.combatants["bart"]
    hit, table.state = next(e.hit for e in reversed(table.events()) if hasattr(e, "hit")), before
    if now.knocked_out:
        return "Knocked out"
    return "Scratches" if now.wounds != was.wounds else "No wound" if hit else "Miss"


def test_the_odds_of_a_pulled_blow_are_those_of_every_fall_of_the_dice():
    table = fighting(brawl("deadlands"))
    for _ in range(2):
        table.do("wound", "bart", level="scratch")
    counts = Counter(outcome(table, dice) for dice in FALLS)
    shown = {band.label: band.chance for band in odds(table, "pulled").bands}
    assert shown == {label: Fraction(count, 81) for label, count in counts.items()}


def test_a_toys_are_too():
    table = fighting(brawl("toys"))
    for _ in range(2):
        table.do("wound", "bart", level="scratch")
    counts, foretold = Counter(outcome(table, "+0000000" + d) for d in FALLS), odds(table, "pulled")
    shown = {band.label: band.chance for band in foretold.bands if band.key != "miss"}
    assert shown == {label: foretold.chance * Fraction(n, 81) for label, n in counts.items()}


@both_games
def test_a_players_odds_do_not_tell_how_many_scratches_a_foe_has(rules):
    table = fighting(brawl(rules))
    table.do("wound", "bart", level="scratch")
    with_one = odds(table, "pulled", ANN)
    table.do("wound", "bart", level="scratch")
    assert odds(table, "pulled", ANN) == with_one != odds(table, "pulled")


def grabbed(rules):
    """Ada holds Bart, with a Good grip."""
    table = fighting(on_floor(brawl(rules), ada=[5, 5], bart=[7, 5], cole=[30, 5]))
    assert odds(table, "grab").chance == odds(table, "full").chance
    bite(table, "grab", dice="0000+000" if rules == "deadlands" else "+0000000+000")
    assert (conditions(table, "bart"), table.wounds("bart")) == (["Held"], {})
    return table


@both_games
@pytest.mark.parametrize(("dice", "left"), [("0000", ["Held"]), ("+000", [])])
def test_a_grab_holds_until_strength_reaches_the_grip(rules, dice, left):
    table = grabbed(rules)
    assert "Ada takes hold of Bart: it takes Good Strength to break free" in table.log(ANN)
    table.do("end_turn", "ada", dice=dice)
    assert conditions(table, "bart") == left
    assert (table["bart"]["pace" if rules == "deadlands" else "inches"] == 0) == bool(left)


@both_games
@pytest.mark.parametrize(
    ("do", "arguments"),
    [
        ("let_go", {"who": "ada", "held": "bart", "by": ANN}),
        ("wound", {"who": "ada", "level": "dead"}),
        ("remove", {"who": "ada"}),
        ("place", {"who": "ada", "to": [20, 15]}),
        ("pick_condition", {"cast": ["ada"], "name": "Stunned"}),
        ("remove_condition", {"who": "bart", "name": "Held"}),
    ],
)
def test_a_hold_ends_with_its_grabber(rules, do, arguments):
    table = grabbed(rules)
    table.do("place", "ada", to=[7, 7])
    assert "Let go of Bart" in table.shown_to(ANN)
    table.do(do, **arguments)
    assert (conditions(table, "bart"), table.state.combatants["bart"].grip) == ([], None)


@both_games
def test_only_the_grabber_lets_go_and_a_miss_holds_nobody(rules):
    assert grabbed(rules).refuses("let_go", "cole", held="bart").field == "held"
    table = fighting(brawl(rules))
    bite(table, "grab", dice="--00" if rules == "deadlands" else "00000000")
    assert not conditions(table, "bart")


def test_a_toy_grabs_once_in_a_whole_turn_and_never_from_afar():
    table = fighting(brawl("toys"))
    assert table.refuses("attack", "ada", attack="Spit", target="bart", blow="grab").field == "blow"
    bite(table, "grab", whole_turn=True, dice="+00000000000")
    assert table.current == "ada"
