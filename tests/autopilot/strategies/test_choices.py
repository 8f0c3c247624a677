"""What the autopilot does in plain situations, and what it does not know."""

import pytest

from combat.autopilot.strategies.games import strategy_for
from combat.rules.chance import Luck
from tests.support.rehearsal import Table, foe, hero

GUN = {"name": "Revolver", "state": "drawn"}
FIRE_AND_PINS = [{"name": "Scorch", "type": "Fire"}, {"name": "Prick", "type": "Poking"}]
QUICK = {"Mobility": "Great"}


def choice(table, who=None):
    pilot = strategy_for(table.game)
    return pilot.choose(table.state, who or pilot.waiting_for(table.state)[0])


def gunfight(ada, *foes):
    table = Table(hero("Ada", **ada), *(foes or [foe("Bart")]))
    return table.deal(" ".join(["AS", "KS", "QS"][: len(table.state.combatants)]))


def scuffle(*cast):
    table = Table(*cast, rules="toys")
    table.do("start")
    return table


def test_it_keeps_the_best_card():
    table = Table(hero("Ada"), foe("Bart"))
    table.do("start")
    table.do("deal", dice="0000 -000", cards="3C KH 5D")
    table.send(choice(table), Luck(0))
    assert table["ada"]["card"] == "KH"


@pytest.mark.parametrize(
    ("ada", "do"),
    [
        (
            {"weapons": ["Revolver"], "skills": {"Shootin'": "Good", "Quick Draw": "Good"}},
            "quick_draw",
        ),
        ({"weapons": ["Carbine"], "skills": {"Shootin'": "Good"}}, "draw"),
        ({"weapons": [GUN | {"loaded": 0}], "skills": {"Shootin'": "Good"}}, "reload"),
        ({"weapons": [GUN], "skills": {"Shootin'": "Good"}}, "shoot"),
        ({"weapons": [GUN], "skills": {"Shootin'": "Abysmal", "Fightin'": "Superb"}}, "strike"),
    ],
)
def test_it_readies_and_uses_its_best_weapon(ada, do):
    assert choice(gunfight(ada))["do"] == do


@pytest.mark.parametrize(
    ("skill", "mode", "targets"),
    [("Poor", "aimed", {"bart"}), ("Superb", "snap", {"bart", "cole"})],
)
def test_it_aims_or_snap_fires_by_the_odds(skill, mode, targets):
    ada = {"weapons": [GUN], "skills": {"Shootin'": skill}}
    shot = choice(gunfight(ada, foe("Bart"), foe("Cole")))
    assert (shot["mode"], set(shot["targets"])) == (mode, targets)


def test_it_fires_straight_after_a_quick_draw():
    table = gunfight({"weapons": ["Revolver"]})
    table.do("quick_draw", "ada", weapon="Revolver", dice="+++0")
    assert (choice(table)["do"], choice(table)["mode"]) == ("shoot", "snap")


@pytest.mark.parametrize(("at", "answer"), [([12, 10], "interrupt"), ([45, 10], "pass")])
def test_a_holder_interrupts_only_if_it_could_reach_someone(at, answer):
    table = gunfight({}, foe("Bart", weapons=[GUN]))
    table.do("lay_mat")
    table.do("place", "ada", to=[10, 10])
    table.do("place", "bart", to=at)
    table.do("hold", "ada")
    table.do("shoot", "bart", weapon="Revolver", targets=["ada"])
    assert choice(table) == {"do": answer, "who": "ada"}


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_it_closes_the_distance_before_it_strikes(rules):
    table = gunfight({}) if rules == "deadlands" else scuffle(hero("Ada"), foe("Bart"))
    table.do("lay_mat")
    table.do("place", "ada", to=[10, 10])
    table.do("place", "bart", to=[19, 10])
    assert choice(table)["do"] == "move"
    table.send(choice(table), Luck(0))
    assert choice(table)["target"] == "bart"


def test_it_cannot_pick_on_a_hidden_foe():
    soft = foe("Lurker", hidden=True, attributes={"Health": "Terrible"})
    assert choice(gunfight({}, soft, foe("Bart", armour=1)))["target"] == "bart"
    assert choice(gunfight({}, soft))["do"] == "hold"


@pytest.mark.parametrize(("mysterious", "target"), [(False, "soft"), (True, "bart")])
def test_it_cannot_tell_that_a_mysterious_foe_is_soft(mysterious, target):
    soft = foe("Soft", mysterious=mysterious, attributes={"Health": "Terrible"})
    assert choice(gunfight({}, foe("Bart"), soft))["target"] == target
    soft = foe("Soft", mysterious=mysterious, attributes={"Durability": "Terrible"})
    assert choice(scuffle(hero("Ada"), foe("Bart"), soft))["target"] == target


@pytest.mark.parametrize(("attacker", "defender"), [(hero, foe), (foe, hero)])
def test_a_toy_gives_up_a_damage_type_only_once_it_has_seen_it_fail(attacker, defender):
    table = scuffle(
        attacker("Ada", attacks=FIRE_AND_PINS, attributes=QUICK),
        defender("Bart", reactions={"Fire": "immune"}),
    )
    assert choice(table)["attack"] == "Scorch"
    table.do("attack", "ada", target="bart", attack="Scorch", dice="++++ ----")
    assert choice(table)["attack"] == "Prick"


def test_a_toy_repairs_a_fallen_friend_if_that_is_quick():
    def with_friend(repairability):
        table = scuffle(
            hero("Ada", attributes=QUICK, skills={"Repair": "Great"}),
            hero("Clay", attributes={"Repairability": repairability}),
            foe("Bart"),
        )
        table.do("wound", "clay", level="incapacitating")
        return choice(table)

    assert (with_friend("Superb")["do"], with_friend("Superb")["target"]) == ("repair", "clay")
    assert with_friend("Fair")["do"] == "attack"


@pytest.mark.parametrize("rules", ["deadlands", "toys", "fudge"])
@pytest.mark.parametrize("is_held", [False, True])
def test_it_stands_up_if_it_can_and_then_fights_on(rules, is_held):
    table = Table(hero("Ada"), foe("Bart"), rules=rules)
    table.deal("AS KS") if rules == "deadlands" else table.do("start", luck=0)
    who = table.current
    table.do("add_condition", who, name="Prone")
    if is_held:
        table.do("add_condition", who, name="Tied", move=0)
    else:
        assert choice(table) == {"do": "stand_up", "who": who}
        table.send(choice(table), Luck(0))
    assert choice(table, who)["do"] != "stand_up"
    table.send(choice(table, who), Luck(0))
