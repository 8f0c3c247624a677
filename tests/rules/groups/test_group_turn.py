from collections import Counter
from fractions import Fraction

import pytest

from combat.exchange.campaign.states import check_state
from combat.rules.deadlands.health.blows import fresh_blows
from combat.rules.engine import documents
from combat.rules.engine.group_plan import MOST_STEPS, Step
from combat.rules.groups.proposal import propose
from tests.support.rehearsal import ANN, GM, Table, foe, hero

GUN = {"name": "Revolver", "kind": "ranged", "state": "drawn"}
MISS, HIT = "---0", "+000"


def gunfight(count=3, *, ada_first=False, **bandit):
    bandits = [foe(f"B{n}", group="Bandit", **{"weapons": [GUN], **bandit}) for n in range(count)]
    table = Table(hero("Ada", seat="ann"), hero("Doc", seat="bob"), *bandits)
    return table.deal("AS 2H KS" if ada_first else "3H 2H KS")


def scuffle(*foes):
    bunnies = foes or [bunny(f"B{n}") for n in range(3)]
    table = Table(hero("Ada", seat="ann"), hero("Doc", seat="bob"), *bunnies, rules="toys")
    table.do("start")
    return table


def bunny(name, group="Bunny", **more):
    return foe(name, group=group, attributes={"Mobility": "Good"}, **more)


def attacks(told):
    return [(t.event.who, t.event.target) for t in told if t.event.kind.endswith(".attacked")]


def plan(table, changes=None, cover=None):
    return propose(table.game, table.state, changes or {}, cover or {}).members


def summary(table, told, viewer=GM):
    line = told[0].seen_by(viewer).line(table.game.ruleset.ladder)
    return f"{line}. {line.detail}"


def at(*targets):
    return {f"b{n}": {"target": target} for n, target in enumerate(targets)}


def place(table, **places):
    table.do("lay_mat", width=90, height=60)
    for who, to in places.items():
        table.do("place", who, to=to)


def test_the_summary_counts_every_wound_once_and_names_whoever_fell():
    table = gunfight()
    told = table.do("play_group", "b0", steps=at("ada", "ada", "ada"), dice=HIT * 3)
    ada = table.state.combatants["ada"]
    assert [wound.level for wound in ada.wounds] == ["hurt", "hurt", "very_hurt"]
    assert summary(table, told) == "Bandit ×3 attack Ada: 3 of 3 hit (Hurt ×2, Very Hurt). "
    table.do("undo")
    for level in ("hurt", "hurt", "very_hurt", "very_hurt"):
        table.do("wound", "doc", level=level)
    told = table.do("play_group", "b0", steps=at("ada", "ada", "doc"), dice=HIT + MISS + HIT)
    assert summary(table, told, ANN) == (
        "Bandit ×3 attack Ada and Doc: 2 of 3 hit, Doc is down. "
        "Ada: 1 of 2 hit (Hurt). Doc: 1 of 1 hit (Incapacitated, down)"
    )


def test_each_fires_at_its_own_target_and_cover_and_one_undo_takes_all_back():
    table = gunfight()
    before, steps = table.state, at("ada", "doc", "ada")
    steps["b2"]["cover"] = 0
    told = table.do("play_group", "b0", steps=steps, cover={"ada": 2}, dice=MISS * 3)
    assert attacks(told) == [("B0", "Ada"), ("B1", "Doc"), ("B2", "Ada")]
    assert [t.event.shot.cover for t in told if hasattr(t.event, "shot")] == [2, 0, 0]
    assert table.state.fight.cover["ada"].level == 2
    assert summary(table, told) == (
        "Bandit ×3 attack Ada and Doc: 0 of 3 hit. Ada: 0 of 2 hit. Doc: 0 of 1 hit"
    )
    assert table.current == "ada"
    table.do("undo")
    assert table.state == before


def test_it_comes_to_the_same_as_playing_each_alone():
    together, alone = gunfight(2), gunfight(2)
    together.do("play_group", "b0", steps=at("ada", "doc"), dice=HIT + MISS)
    for who, target, dice in (("b0", "ada", HIT), ("b1", "doc", MISS)):
        alone.do("shoot", who, weapon="Revolver", targets=[target], end_turn=True, dice=dice)
    assert together.state == alone.state


@pytest.mark.parametrize("make", [gunfight, scuffle])
def test_the_proposal_spreads_the_group_and_a_second_press_does_nothing(make):
    table = make()
    assert Counter(member.step.target for member in plan(table)) == {"ada": 2, "doc": 1}
    table.do("play_group", "b0", luck=1)
    assert table.refuses("play_group", "b0").reason == "It is not B0's turn."


def test_a_change_moves_nobody_elses_step_and_cover_lowers_the_odds():
    table = gunfight()
    usual = plan(table)
    changed = plan(table, {"b0": Step(target="doc", cover=2)})
    assert changed[1:] == usual[1:]
    assert (usual[0].chance, changed[0].chance) == (Fraction(31, 81), Fraction(5, 81))


@pytest.mark.parametrize(
    ("weapon", "words"), [({"loaded": 0}, "1 reloads"), ({"state": "dropped"}, "1 draws")]
)
def test_a_weapon_is_made_ready_and_one_with_no_target_does_nothing(weapon, words):
    table = gunfight(2, weapons=[GUN | weapon])
    told = table.do("play_group", "b0", steps=at("ada", None))
    assert summary(table, told) == f"Bandit ×2 take a turn. {words}, 1 does nothing"


@pytest.mark.parametrize("make", [lambda: gunfight(weapons=[]), scuffle])
def test_members_go_where_the_plan_showed_and_a_far_place_is_headed_for(make):
    table = make()
    place(table, ada=[10, 10], doc=[10, 50], b0=[22, 10], b1=[80, 50], b2=[80, 10])
    steps = {"b1": {"target": "doc", "move": "stay"}, "b2": {"move": "0,10"}}
    shown = plan(table, {who: Step(**step) for who, step in steps.items()})
    table.do("play_group", "b0", steps=steps, luck=1)
    ends = [table.state.combatants[who].at for who in ("b0", "b1", "b2")]
    assert ends == [shown[0].to, (80, 50), shown[2].to]
    assert shown[0].step.target == "ada"
    assert 10 < ends[0][0] < 22
    assert 0 < ends[2][0] < 80


def test_when_a_target_falls_the_rest_turn_to_another_or_hold_back():
    table = gunfight(4, weapons=[GUN | {"rating": "Legendary"}], skills={"Shootin'": "Superb"})
    told = table.do("play_group", "b0", steps=at(*["ada"] * 4), dice=HIT * 2)
    assert attacks(told) == [("B0", "Ada"), ("B1", "Doc")]
    assert summary(table, told).endswith(
        "1 turns to another target, 2 hold back, their target down"
    )


def test_a_chip_can_soften_any_wound_of_the_volley():
    table = gunfight(2)
    table.do("play_group", "b0", steps=at("ada", "ada"), dice=HIT * 2)
    assert len(fresh_blows(table.state, table.state.combatants["ada"])) == 2


def holding():
    table = gunfight(ada_first=True)
    table.do("hold", "ada")
    table.do("play_group", "b0", steps=at("doc", "doc", "ada"))
    return table


def reloaded(table):
    state, dump = table.state, documents.dump
    cast = [dump(one) for one in state.combatants.values()]
    table.state = documents.load_state(table.game, dump(state.setting), cast, dump(state.fight))
    check_state(table.game, table.state, table.state.combatants)


def test_a_holder_is_asked_before_each_shot_and_the_rest_go_on_after_an_interrupt():
    table = holding()
    assert table.state.fight.declaration.who == "b0"
    assert attacks(table.do("pass", "ada", by=ANN, dice=MISS)) == [("B0", "Doc")]
    reloaded(table)
    assert attacks(table.do("interrupt", "ada", by=ANN, dice="++00 --00")) == []
    table.do("wound", "b1", level="dead")
    assert attacks(table.do("end_turn", "ada", by=ANN, dice=MISS)) == [("B2", "Ada")]
    assert (table.current, table.state.fight.group_plan) == ("doc", None)
    table.do("undo")
    assert list(table.state.fight.group_plan.steps) == ["b2"]


def test_a_holder_who_is_too_slow_acts_after_that_member_and_before_the_next():
    table = holding()
    assert attacks(table.do("interrupt", "ada", dice="--00 ++00" + MISS)) == [("B0", "Doc")]
    assert table.current == "ada"
    assert attacks(table.do("end_turn", "ada", dice=MISS * 2)) == [("B1", "Doc"), ("B2", "Ada")]


def test_one_standing_answer_lets_the_whole_group_through_with_one_summary():
    table = holding()
    told = table.do("standing_answer", "ada", by=ANN, ask="not_this_round", dice=MISS * 3)
    assert summary(table, told[1:], ANN).startswith("Bandit ×3 attack Doc and Ada")


def test_a_waiting_plan_is_not_played_twice_and_withdrawing_drops_it():
    table = holding()
    assert "no group's turn" in table.refuses("play_group", "b0").reason
    table.do("withdraw", "b0")
    assert (table.current, table.state.fight.group_plan) == ("b0", None)


def test_a_hidden_member_waits_and_players_cannot_count_it():
    table = scuffle(bunny("B0"), bunny("B1", hidden=True), bunny("B2"))
    plain = scuffle(bunny("B0"), bunny("B2"))
    told, expected = (one.do("play_group", "b0", luck=3) for one in (table, plain))
    assert summary(table, told).startswith("Bunny ×3")
    assert [e for t in told if (e := t.seen_by(ANN))] == [t.seen_by(ANN) for t in expected]


def test_only_those_who_follow_one_another_are_played_and_never_into_the_next_round():
    table = scuffle(bunny("B0"), bunny("B1"), bunny("Cat", group=""), bunny("B2"))
    assert "does not come" in table.refuses("play_group", "b0", steps={"b2": {}}).reason
    table.do("play_group", "b0", luck=1)
    assert table.current == "cat"

    alone = Table(bunny("B0"), bunny("B1"), rules="toys")
    alone.do("start")
    alone.do("play_group", "b0")
    assert (alone.round, alone.current) == (2, "b0")


def test_a_larger_group_takes_a_second_press():
    table = scuffle(*(bunny(f"B{n}") for n in range(MOST_STEPS + 2)))
    table.do("play_group", "b0", luck=1)
    assert table.current == f"b{MOST_STEPS}"


@pytest.mark.parametrize(
    ("make", "step", "reason"),
    [
        (gunfight, {"cover": 3}, "Cover is at most 2."),
        (scuffle, {"cover": 1}, "Accursed Toys has no cover."),
        (scuffle, {"target": "b0"}, "Pick someone else as the target."),
        (scuffle, {"target": "nobody"}, "There is nobody by that name at the table."),
    ],
)
def test_a_bad_step_is_refused(make, step, reason):
    assert make().refuses("play_group", "b0", steps={"b0": step}).reason == reason


def test_a_group_that_can_harm_nobody_is_not_advised_to_attack():
    table = scuffle(*(bunny(f"B{n}", attacks=[{"name": "Squirt", "type": "Water"}]) for n in "01"))
    assert [(one.step.target, one.attacks) for one in plan(table)] == [(None, False)] * 2
    assert attacks(table.do("play_group", "b0")) == []
