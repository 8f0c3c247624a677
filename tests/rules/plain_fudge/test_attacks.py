import pytest

from combat.rules.engine.viewer import GM
from combat.rules.refusal import Forbidden
from tests.rules.plain_fudge.arena import SWORD, arena, attack, dice, fight, last_line
from tests.support.powers import conditions, on_floor, power
from tests.support.rehearsal import ANN


def with_sword(damage):
    return {"weapons": [SWORD | {"damage": damage}]}


@pytest.mark.parametrize(
    ("damage", "rolls", "wound"),
    [
        (2, (0, 0), None),  # a tie
        (-1, (1, 0), None),  # grazes go by the factor alone
        (0, (1, 0), "scratch"),
        (4, (1, 0), "scratch"),
        (5, (1, 0), "hurt"),
        (20, (1, 0), "hurt"),
        (-2, (2, 0), None),
        (0, (2, 0), "scratch"),
        (1, (2, 0), "hurt"),
        (3, (2, 0), "very_hurt"),
        (5, (2, 0), "incapacitated"),
        (20, (2, 0), "near_death"),
        (2, (-2, -4), "hurt"),
        (5, (-3, -4), None),  # below Poor
    ],
)
def test_a_blow_wounds_by_its_degree_and_factor(damage, rolls, wound):
    assert attack(fight(with_sword(damage)), *rolls).wounds("bart") == ({wound: 1} if wound else {})


def test_strength_counts_in_melee_alone_and_scale_on_both_sides():
    ada = {"attributes": {"Strength": "Great"}, "scale": 3}
    bart = {"attributes": {"Health": "Good"}, "armour": 2, "scale": 1}
    blow = attack(fight(ada, bart), 2, 0)
    assert last_line(blow, ANN).detail == "Relative degree 2, damage factor +3: damage 5"
    shot = attack(fight(ada, bart), 2, weapon="Bow")
    assert last_line(shot, ANN).detail == "Relative degree 2, damage factor +1: damage 3"
    plain = attack(fight(ada, bart, strength=None, toughness="none"), 2, 0)
    assert last_line(plain, ANN).detail == "Relative degree 2, damage factor +2: damage 4"


def test_without_grazes_a_degree_of_one_is_added_like_any_other():
    assert attack(fight(with_sword(6), graze=False), 1, 0).wounds("bart") == {"incapacitated": 1}


@pytest.mark.parametrize(
    ("factor", "faces", "damage"),
    [(0, 4, 4), (0, -4, 1), (3, 3, 8), (-2, 4, 1), (-4, 2, 0), (-4, 4, 1), (-2, -2, -2)],
)
def test_the_damage_roll_at_most_doubles_and_never_undoes_a_wound(factor, faces, damage):
    table = attack(fight(with_sword(factor), damage_roll=True), 2, 0, faces)
    assert last_line(table, GM).detail.endswith(f": damage {damage}")
    working = table.rolls[2].working(table.game.ruleset.ladder)
    assert working.startswith(f"Damage {2 + factor}, ")


def test_a_graze_has_no_damage_roll():
    assert attack(fight(damage_roll=True), 1, 0).wounds("bart") == {"scratch": 1}


def test_a_shield_comes_off_a_blow_and_not_off_a_shot():
    assert attack(fight(bart={"shield": 2}), 2, 0).rolls[0].result == 0
    assert attack(fight(bart={"shield": 2}), 2, weapon="Bow").rolls[0].result == 2


@pytest.mark.parametrize(("yards", "needed"), [(5, 0), (5.5, 1), (10, 1), (10.5, 2), (20, 2)])
def test_a_shot_is_harder_at_range_and_meeting_it_grazes(yards, needed):
    def shot(total):
        table = on_floor(fight(), ada=[1, 10], bart=[1 + yards, 10])
        return attack(table, total, weapon="Bow").wounds("bart")

    assert (shot(needed - 1), shot(needed)) == ({}, {"scratch": 1})


def test_a_shot_past_four_times_its_range_takes_the_gms_difficulty():
    table, shot = on_floor(fight(), ada=[1, 10], bart=[22, 10]), {"target": "bart", "weapon": "Bow"}
    assert table.refuses("attack", "ada", **shot).reason == "Bart is too far: Bow reaches 20 yards."
    assert isinstance(table.refuses("attack", "ada", by=ANN, difficulty="Poor", **shot), Forbidden)
    attack(table, 3, weapon="Bow", difficulty="Superb")
    assert last_line(table, ANN).detail.startswith("Difficulty as stated. Relative degree 0")


def test_cover_adds_to_a_shot_and_a_wall_stops_it():
    fence = {"from": [8, 5], "to": [8, 15], "kind": "low"}
    table = attack(on_floor(fight(), fence, ada=[1, 10], bart=[9, 10]), 2, weapon="Bow")
    assert (table.rolls[0].against, table.wounds("bart")) == (3, {})
    walled = on_floor(fight(), fence | {"kind": "wall"}, ada=[1, 10], bart=[9, 10])
    assert "no clear line" in walled.refuses("attack", "ada", target="bart", weapon="Bow").reason


def test_one_who_is_down_makes_no_roll():
    table = fight(bart={"shield": 2})
    table.do("wound", "bart", level="near_death")
    assert attack(table, 4)["bart"]["status"] == "dead"


def test_the_higher_of_an_exchange_wounds_the_lower_and_that_is_the_targets_action():
    table = attack(fight(bart=with_sword(3), combat="simultaneous"), 0, 2)
    assert (table.wounds("ada"), table.wounds("bart")) == ({"very_hurt": 1}, {})
    assert str(last_line(table, ANN)) == "Bart hits back at Ada with Sword: a hit: Very Hurt"
    table.end_turns("ada", "doc")
    assert "has answered an attack" in table.refuses("attack", "bart", target="ada").reason
    table.do("move", "bart", yards=10)
    table.end_turns("bart")
    assert table["bart"]["has_action"]


def test_a_tie_does_nothing_and_a_second_attacker_is_safe_and_better_off():
    table = attack(fight(combat="simultaneous"), 1, 1)
    table.end_turns("ada")
    attack(table, -2, 4, who="doc")
    assert table.rolls[1].result == 3
    assert [table.wounds(who) for who in ("ada", "doc", "bart")] == [{}, {}, {}]


def test_one_who_has_acted_cannot_wound_but_is_at_no_penalty():
    table = attack(fight(combat="simultaneous"), -4, weapon="Bow")
    table.end_turns("ada", "doc")
    attack(table, 0, 3, who="bart", target="ada")
    assert (table.rolls[1].trait, table.rolls[1].result, table.wounds("bart")) == ("Sword", 3, {})


def test_the_target_answers_with_the_weapon_that_it_last_used_and_both_shields_count():
    bart = {"weapons": [SWORD, {"name": "Axe"}], "shield": 1}
    table = fight({"shield": 2}, bart, combat="simultaneous")
    table.end_turns("ada", "doc")
    attack(table, -4, -4, who="bart", target="doc", weapon="axe", end_turn=True)
    attack(table, 0, 0)
    assert [(roll.trait, roll.result) for roll in table.rolls] == [("Sword", -1), ("Axe", -4)]


def test_anyone_can_fight_unarmed():
    table = attack(fight({"weapons": []}), 4, -1, weapon="")
    assert (table.rolls[0].trait, table.wounds("bart")) == ("Brawling", {"scratch": 1})


def test_a_pulled_blow_marks_the_lightest_boxes_by_the_campaigns_word():
    wounds = {"scratch": {"name": "Bruise"}}
    table = attack(fight(wounds=wounds), 2, 0, blow="pulled")
    assert (table.wounds("bart"), last_line(table, ANN).outcome) == (
        {"bruise": 2},
        "a hit: 2 Bruises",
    )
    out = attack(fight(with_sword(9)), 2, 0, blow="pulled")
    assert (out["bart"]["status"], out.wounds("bart")) == ("down", {"scratch": 3})
    out.do("end_fight")
    assert out["bart"]["status"] == "up"


def test_a_grab_goes_by_whatever_the_campaign_calls_strength():
    table = arena({"attributes": {"Strength": "Good"}}, attributes=["Might", "Agility", "Health"])
    table.do("start")
    attack(table, 1, 0, 1, blow="grab")
    assert table["bart"]["conditions"][0]["shake_off"] == {"trait": "Might", "difficulty": "Great"}
    assert "it takes Great Might to break free" in table.log()[-2]


def test_a_power_rides_on_a_hit_and_on_a_blow_struck_back():
    venom = power({"condition": {"name": "Numb"}}, when="on_hit", **{"with": "Sword"})
    table = attack(fight(bart={"powers": [venom]}, combat="simultaneous"), 0, 1)
    assert conditions(table, "ada") == ["Numb"]


def test_a_powers_damage_is_its_number_less_the_defensive_factor_and_takes_the_action():
    table = fight({"powers": [power({"damage": 7})]}, {"armour": 1, "scale": 1}, damage_roll=True)
    table.do("add_condition", "bart", name="Warded", armour=1)
    table.do("use", "ada", power="Zap", targets=["bart"])
    assert table.wounds("bart") == {"hurt": 1}
    assert "has acted" in table.refuses("attack", "ada", target="bart").reason


@pytest.mark.parametrize("who", ["ada", "bart"])
def test_nothing_that_players_get_depends_on_a_mysterious_foes_sheet(who):
    def shown(bart):
        table = fight(
            {"powers": [power({"damage": 2})]}, bart, combat="simultaneous", damage_roll=True
        )
        table.do("mark", "bart", mysterious=True)
        table.told.clear()
        if who == "ada":
            before = table.preview("attack", "ada", target="bart", by=ANN)
            table.do("use", "ada", power="Zap", targets=["bart"])
            return before, table.shown_to(ANN)
        table.do("attack", "ada", target="bart", dice=dice(0, 2, 0))
        return [event.dump() for event in table.events(ANN)]

    assert shown({"armour": 2} | with_sword(1)) == shown({"armour": 5} | with_sword(2))


def test_a_foes_lesser_wounds_and_fudge_points_are_not_in_a_players_odds():
    plain, secret = fight(), fight(bart={"fudge_points": 1})
    for table in (plain, secret):
        table.do("wound", "bart", level="very_hurt")
    secret.do("wound", "bart", level="hurt")
    secret.do("spend_point", "bart")
    odds = [
        [table.preview("attack", "ada", target="bart", by=by) for table in (plain, secret)]
        for by in (ANN, GM)
    ]
    assert odds[0][0] == odds[0][1]
    assert odds[1][0] != odds[1][1]
