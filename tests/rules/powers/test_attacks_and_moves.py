import pytest

from tests.support.powers import MARK, always, duel, fighting, marked, on_floor, power
from tests.support.rehearsal import ANN, Table, foe, hero

GUN = {"weapons": [{"name": "Revolver", "state": "drawn"}], "skills": {"Shootin'": "Fair"}}


def rider(attack, *effects, **fields):
    return power(*effects, when="on_hit", **{"with": attack}, **fields)


@pytest.mark.parametrize(("dice", "caught"), [("++00", ["bart"]), ("--00", [])])
def test_a_rider_works_on_a_hit_with_its_own_weapon(dice, caught):
    other = rider("Revolver", {"wind": 6}, name="Sting")
    table = fighting(duel(rider("unarmed", MARK), other, **GUN))
    table.do("strike", "ada", target="bart", dice=dice)
    assert marked(table) == caught
    assert not any("Sting" in line for line in table.log())


def test_a_riders_wound_is_part_of_the_attack_and_its_uses_run_out():
    table = duel(rider("Revolver", {"damage": "Poor"}, {"push": 25}, uses=1), **GUN)
    fighting(on_floor(table, ada=[2, 10], bart=[4, 10], cole=[2, 2]))
    shots = {"weapon": "Revolver", "mode": "snap", "targets": ["bart"], "shots": 2}
    table.do("shoot", "ada", dice="0000 0000", **shots)
    blows = [blow.dealt for blow in table.state.combatants["bart"].blows]
    assert (blows, table["bart"]["at"]) == (["hurt", "hurt", "scratch"], [29, 10])


def test_a_toys_rider_follows_the_attacks_own_dice():
    glue = MARK | {"resist": {"trait": "Strength", "difficulty": "Good"}}
    table = fighting(duel(rider("Bump", glue), rules="toys"))
    table.do("attack", "ada", target="bart", attack="Bump", dice="+000 0000 0000 0000")
    assert (table.rolls[-1].trait, marked(table)) == ("Strength", ["bart"])


def test_armour_is_in_an_attack_and_in_what_players_know_of_the_defences():
    table = fighting(duel(bart={"powers": [always("Hide", armour=2)]}, **GUN))
    assert table.view(ANN)["combatants"]["bart"]["armour"] == 2
    table.do("shoot", "ada", weapon="Revolver", targets=["bart"], dice="0000")
    assert table.wounds("bart") == {"scratch": 1}


@pytest.mark.parametrize("is_rolled", [False, True])
def test_a_toys_armour_is_as_good_as_durability(is_rolled):
    def attack(**bart):
        table = fighting(duel(rules="toys", bart=bart, options={"roll_durability": is_rolled}))
        bump = {"target": "bart", "attack": "Bump"}
        odds = table.preview("attack", "ada", **bump).odds
        table.do("attack", "ada", dice="+000 0000 +++0" + "0000" * is_rolled, **bump)
        return odds, table.wounds("bart"), table["bart"]["durability"]

    padded = attack(powers=[always("Padded", armour=2)])
    assert padded == attack(attributes={"Durability": "Great"})
    assert padded[1] == {"light": 1}


@pytest.mark.parametrize(
    ("rules", "units", "usual"), [("deadlands", "yards", 8), ("toys", "inches", 12)]
)
@pytest.mark.parametrize("factor", [0, 0.5, 2])
def test_a_move_is_multiplied(rules, units, usual, factor):
    table = fighting(duel(rules=rules))
    table.do("add_condition", "ada", name="Odd", move=factor)
    assert table["ada"]["pace" if rules == "deadlands" else "inches"] == usual * factor
    assert "move" in table.refuses("move", "ada", **{units: usual * factor + 1}).reason
    if factor:
        table.do("move", "ada", **{units: usual * factor})


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_a_groups_turn_passes_over_the_stunned_and_keeps_the_held_in_place(rules):
    gang = [foe(name, group="Gang") for name in ("Bart", "Cole", "Dan")]
    table = Table(*gang, hero("Ada"), rules=rules)
    on_floor(table, bart=[30, 5], cole=[30, 10], dan=[30, 15], ada=[2, 10])
    table.do("add_condition", "cole", name="Dazed", stunned=True)
    table.do("add_condition", "dan", name="Held", move=0)
    table.deal("AS KS") if rules == "deadlands" else table.do("start")
    table.do("play_group", "bart", luck=1)
    assert [table[who]["at"][0] == 30 for who in ("bart", "cole", "dan")] == [False, True, True]
    assert table.current == "ada"


def test_a_volley_stops_at_a_member_who_is_stunned():
    table = Table(
        *(foe(name, group="Gang", **GUN) for name in ("Bart", "Cole", "Dan")), hero("Ada")
    )
    table.do("add_condition", "cole", name="Dazed", stunned=True)
    shot = {"weapon": "Revolver", "targets": ["ada"], "whole_group": True}
    table.deal("AS KS").do("shoot", "bart", dice="---0", **shot)
    assert table.current == "dan"
