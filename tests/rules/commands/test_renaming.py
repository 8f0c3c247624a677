"""Whatever hangs on a name on a sheet follows it when it is renamed."""

import pytest

from tests.rules.toys.playroom import HIT, Playroom, toy
from tests.rules.toys.playroom import foe as toy_foe
from tests.support.rehearsal import Table, foe, hero

GUN = {"name": "Revolver", "state": "drawn", "loaded": 2}
SHOT = {"mode": "aimed", "targets": ["bart"], "range": "short"}


def sheet(table, who="ada"):
    return table.state.combatants[who].sheet


def rename(table, field, who="ada", **names):
    """As the form does it."""
    rows = sheet(table, who).shown[field]
    if isinstance(rows, dict):
        rows = [{"name": name, "level": level} for name, level in rows.items()]
    rows = [row | {"was": row["name"], "name": names.get(row["name"], row["name"])} for row in rows]
    table.do("edit", who, sheet={field: rows})


def carried(table):
    return {name: (one["state"], one["loaded"]) for name, one in table["ada"]["weapons"].items()}


@pytest.fixture
def armed():
    table = Table(hero("Ada", weapons=["Revolver", "Derringer"]), foe("Bart"))
    table.do("set_weapon", "ada", weapon="Revolver", state="drawn", loaded=2)
    return table


def test_a_renamed_weapon_stays_as_drawn_and_as_loaded(armed):
    rename(armed, "weapons", Revolver="Betsy")
    assert carried(armed) == {"Betsy": ("drawn", 2), "Derringer": ("holstered", 2)}


def test_a_program_renames_a_weapon_by_changing_its_name_alone(armed):
    revolver, derringer = sheet(armed).shown["weapons"]
    armed.do("edit", "ada", sheet={"weapons": [derringer, revolver | {"name": "Betsy"}]})
    assert carried(armed)["Betsy"] == ("drawn", 2)
    armed.do("edit", "ada", sheet={"weapons": [derringer, "Carbine"]})
    assert carried(armed)["Carbine"] == ("holstered", 7)


def test_two_weapons_can_trade_names(armed):
    rename(armed, "weapons", Revolver="Derringer", Derringer="Revolver")
    assert carried(armed) == {"Derringer": ("drawn", 2), "Revolver": ("holstered", 2)}


def test_a_new_weapon_under_the_old_name_arrives_fresh(armed):
    revolver = sheet(armed).shown["weapons"][0]
    rows = [revolver | {"was": ""}, revolver | {"name": "Betsy", "was": "Revolver"}]
    armed.do("edit", "ada", sheet={"weapons": rows})
    assert carried(armed) == {"Revolver": ("holstered", 6), "Betsy": ("drawn", 2)}


def test_a_quick_drawn_weapon_can_still_be_fired_and_stays_the_usual_one():
    table = Table(hero("Ada", weapons=["Revolver"]), foe("Bart")).deal("AS 3C")
    table.do("quick_draw", "ada", weapon="Revolver", dice="+++0")
    rename(table, "weapons", Revolver="Betsy")
    table.do("shoot", "ada", weapon="Betsy", **SHOT | {"mode": "snap"}, dice="---0")
    rename(table, "weapons", Betsy="Bess")
    assert table.state.combatants["ada"].habit.weapon == "Bess"


def test_a_declared_shot_is_fired_with_the_renamed_weapon():
    table = Table(hero("Ada", weapons=[GUN]), foe("Bart")).deal("3C AS")
    table.do("hold", "bart")
    table.do("shoot", "ada", weapon="revolver", **SHOT)
    rename(table, "weapons", Revolver="Betsy")
    table.do("pass", "bart", dice="---0")
    assert carried(table) == {"Betsy": ("drawn", 1)}


def test_weapons_gifts_and_asked_rolls_follow_a_renamed_skill_or_hex():
    gifts = [{"name": "Keen", "trait": "gunnery"}, {"name": "Touched", "trait": "Flash"}]
    own = {"skills": {"Gunnery": "Great"}, "hexes": [{"name": "Flash"}], "gifts": gifts}
    table = Table(hero("Ada", weapons=[GUN | {"skill": "Gunnery"}], **own))
    table.do("ask_roll", combatants=["ada"], trait="Gunnery", difficulty="Fair")
    rename(table, "skills", Gunnery="Pistols")
    rename(table, "hexes", Flash="Glare")
    assert sheet(table).weapons[0].skill == table.state.setting.asks[0].trait == "Pistols"
    assert [gift.trait for gift in sheet(table).gifts] == ["Pistols", "Glare"]


def test_one_of_the_games_skills_typed_over_another_takes_nothing_along():
    table = Table(hero("Ada", weapons=[GUN], skills={"Shootin'": "Great"}))
    rename(table, "skills", **{"Shootin'": "Law"})
    assert sheet(table).weapons[0].skill == "Shootin'"


def test_a_toys_attacks_defence_and_parts_follow_a_renamed_skill():
    table = Playroom(toy("Ada", skill_parts={"Brawl": ["arms"], "Dodge": ["legs"]}))
    rename(table, "skills", Brawl="Wrestle", Dodge="Duck")
    assert (sheet(table).attacks[0].skill, sheet(table).defence) == ("Wrestle", "Duck")
    assert sheet(table).skill_parts == {"Wrestle": ("arms",), "Duck": ("legs",)}


def test_a_renamed_attack_stays_the_usual_one():
    table = Playroom(toy("Ada", Mobility="Great"), toy_foe("Moth")).do("start")
    table.do("attack", "ada", target="moth", attack="Claw", dice=f"{HIT} ----")
    rename(table, "attacks", Claw="Swipe")
    assert table.state.combatants["ada"].habit.attack == "Swipe"


def test_wounds_skills_and_a_repair_under_way_follow_a_renamed_part():
    ada = toy("Ada", Repairability="Good", Mobility="Great", skill_parts={"Dodge": ["legs"]})
    table = Playroom(ada, toy_foe("Moth")).do("wound", "ada", level="deep", part="legs").do("start")
    table.do("repair", "ada", target="ada", level="deep", materials=True)
    table.do("edit", "ada", sheet={"parts": "head, body, arms, wheels"})
    assert table["ada"]["hurt_parts"] == {"wheels": 1}
    assert sheet(table).parts_used("Dodge") == ("wheels",)
    assert table.state.fight.work["ada"].wound.part == "wheels"
