import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.chance import Luck
from combat.rules.engine import documents
from combat.rules.powers.modifiers import is_stunned
from combat.rules.powers.turn_start import MOST_ROUNDS_UNPLAYED
from tests.support.powers import MARK, always, conditions, duel, fighting, power
from tests.support.rehearsal import ANN

BOTH = pytest.mark.parametrize("rules", ["deadlands", "toys"])
STRONG = {"trait": "Strength", "difficulty": "Good"}
CAST = ("ada", "bart", "cole")


def result(table, trait, dice="0000"):
    table.do("check", "ada", trait=trait, difficulty="Fair", dice=dice)
    return table.rolls[0].result


@BOTH
def test_a_modifier_is_on_the_traits_that_it_names_and_a_namesake_replaces_it(rules):
    table = duel(rules=rules)
    table.do("add_condition", "ada", name="Weak", modifier=-2, on=["strength"])
    assert (result(table, "Strength"), result(table, "Climb")) == (-2, -2)  # Climb is Poor
    table.do("add_condition", "ada", name="weak", modifier=-1)
    assert (result(table, "Strength"), result(table, "Climb")) == (-1, -3)


def test_an_advantage_is_in_the_dice_and_the_working():
    table = duel()
    table.do("add_condition", "ada", name="Blessed", advantage=1)
    assert result(table, "Agility", "--00") == -1
    assert "1 Advantage (Blessed)" in table.rolls[0].working(table.game.ruleset.ladder)
    assert (
        duel(rules="toys").refuses("add_condition", "ada", name="X", advantage=1).field
        == "advantage"
    )


@BOTH
def test_a_power_that_is_always_on_cannot_be_ended_but_a_namesake_stands_in(rules):
    table = duel(always("Mighty", modifier=1), rules=rules)
    assert "always" in table.refuses("remove_condition", "ada", name="Mighty").reason
    assert "always" in table.refuses("use", "ada", power="Mighty").reason
    table.do("add_condition", "ada", name="Mighty", modifier=3, seconds=7)
    for strength in (3, 3, 1):
        assert (result(table, "Strength"), conditions(table, "ada")) == (strength, ["Mighty"])
        table.do("pass_time", seconds=4)


@BOTH
def test_seconds_run_out_by_rounds_in_a_fight(rules):
    table = fighting(duel(rules=rules))
    table.do("add_condition_to_several", cast=["ada"], name="Wet", seconds=8)
    for left in (["Wet"], []):
        table.end_turns(*CAST)
        assert conditions(table, "ada") == left


@pytest.mark.parametrize(("dice", "wounds"), [("+000", {}), ("0000", {"scratch": 1})])
def test_shaking_off_comes_before_what_it_does_each_turn(dice, wounds):
    table = fighting(duel())
    table.do("add_condition", "bart", name="Burning", shake_off=STRONG, each_turn=[{"wind": 3}])
    table.do("end_turn", "ada", dice=dice)
    assert (table.wounds("bart"), table.current) == (wounds, "bart")


@pytest.mark.parametrize(("rules", "dice"), [("deadlands", ""), ("toys", "+000")])
def test_whoever_burns_down_as_the_turn_begins_loses_it(rules, dice):
    table = fighting(duel(rules=rules))
    table.do("add_condition", "bart", name="Burning", each_turn=[{"damage": "Great"}])
    table.do("end_turn", "ada", dice=dice)
    assert (table["bart"]["status"], table.current) == ("down", "cole")


def test_a_held_turn_burns_once_a_round_whenever_it_is_taken():
    table = duel()
    table.do("add_condition", "ada", name="Burning", each_turn=[{"wind": 3}])
    fighting(table).do("hold", "ada")
    table.do("step_in", "ada")
    table.end_turns("bart", "ada")
    assert table.wounds("ada") == {"scratch": 1}
    table.end_turns("cole", "ada", "bart")
    table.do("add_condition", "cole", name="Burning", each_turn=[{"wind": 3}])
    table.do("hold", "cole")
    table.do("step_in", "cole")
    table.end_turns("ada")
    assert (table.current, table.wounds("cole")) == ("cole", {"scratch": 1})


@BOTH
def test_regeneration_comes_up_each_turn(rules):
    table = duel(rules=rules, bart={"powers": [always("Regrows", each_turn=[{"heal": "scratch"}])]})
    for _ in range(2):
        table.do("wound", "bart", level="scratch")
    fighting(table).end_turns("ada")
    assert table.wounds("bart") == {"scratch": 1}
    assert "Bart has a wound healed by Regrows: Scratch" in table.log()
    assert "Regrows" not in table.shown_to(ANN)


@BOTH
@pytest.mark.parametrize(("dice", "current"), [("0000", "cole"), ("+000", "bart")])
def test_a_stunned_turn_is_passed_over_unless_it_is_shaken_off(rules, dice, current):
    table = fighting(duel(rules=rules))
    table.do("add_condition", "bart", name="Dazed", stunned=True, shake_off=STRONG)
    table.do("end_turn", "ada", dice=dice)
    assert table.current == current


def test_a_stun_loses_a_hold_and_the_turn_being_played_and_stops_a_power():
    table = fighting(duel(power(MARK)))
    table.do("hold", "ada")
    table.do("add_condition_to_several", cast=["ada", "bart"], name="Dazed", stunned=True)
    assert (table["ada"]["holding"], table.current) == (False, "cole")
    table.do("end_fight")
    assert table.refuses("use", "ada", power="Zap", targets=["bart"]).reason == "Ada is stunned."


@BOTH
@pytest.mark.parametrize(
    ("lasts", "round_", "current"),
    [({}, 1, None), ({"rounds": 2}, 3, "ada"), ({"rounds": 1000}, 1 + MOST_ROUNDS_UNPLAYED, None)],
)
def test_with_everyone_stunned_play_does_not_spin(rules, lasts, round_, current):
    options = {"deal_every": 20} if rules == "deadlands" else {}
    table = fighting(duel(rules=rules, options=options))
    table.do("add_condition_to_several", cast=CAST, name="Asleep", stunned=True, **lasts)
    assert (table.round, table.current) == (round_, current)
    if current is None:
        table.do("remove_condition", "bart", name="Asleep")
        assert table.current == "bart"


def conditions_giving(effects):
    lasts = st.sampled_from([{}, {"rounds": 1}, {"seconds": 11}, {"shake_off": STRONG}])
    fields = {"name": st.sampled_from("ABC"), "stunned": st.booleans(), "each_turn": effects}
    return st.builds(dict.__or__, st.fixed_dictionaries(fields), lasts)


def effects_of(depth):
    plain = [{"damage": "Terrible"}, {"heal": "scratch"}, {"end_condition": "A"}]
    one = st.sampled_from(plain)
    if depth:
        one |= st.fixed_dictionaries({"condition": conditions_giving(effects_of(depth - 1))})
    return st.lists(one, max_size=2)


@BOTH
@settings(max_examples=max(1, settings.default.max_examples // 4))
@given(st.lists(conditions_giving(effects_of(2)), min_size=3, max_size=3), st.integers(0, 99))
def test_conditions_that_set_each_other_off_come_to_rest_and_can_be_undone(rules, given_, seed):
    table = fighting(duel(rules=rules, options={"auto_deal": True} if rules == "deadlands" else {}))
    for who in CAST if rules == "deadlands" else ():
        table.do("always_keep_best", who)
    before, version, luck = table.state, table.version, Luck(seed)
    sent = [{"do": "add_condition", "who": w, **c} for w, c in zip(CAST, given_, strict=True)]
    for step in range(8):
        who = table.state.fight.current
        if step >= len(sent) and who is None:
            break
        table.send(sent[step] if step < len(sent) else {"do": "end_turn", "who": who}, luck)
        acting = table.state.combatants.get(table.state.fight.current)
        assert acting is None or (acting.is_up and not is_stunned(acting))
    for one in table.state.combatants.values():
        assert documents.load(type(one), documents.dump(one)) == one
    for _ in range(table.version - version):
        table.do("undo")
    assert table.state == before
