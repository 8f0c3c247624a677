import pytest

from combat.rules.engine.pending_edits import revision_of
from combat.rules.engine.viewer import GM
from tests.support.rehearsal import ANN, BOB, Table, foe, hero


def saloon(**options):
    ada = hero("Ada", seat="ann", skills={"Gunplay": "Good"}, weapons=["Revolver"], money=5)
    return Table(ada, foe("Bart"), **options)


def sheet(table):
    return table.state.combatants["ada"].sheet


def detail(table, viewer):
    return table.events(viewer)[-1].line(table.game.ruleset.ladder).detail


def test_an_edit_is_logged_with_its_values_but_never_private_notes():
    table = saloon()
    revolver = sheet(table).shown["weapons"][0] | {"shots": 5}
    skills = [{"name": "Gunnery", "level": "Great", "was": "Gunplay"}]
    changes = {"skills": skills, "weapons": [revolver], "gifts": ["Brave"], "money": 7.5}
    table.do("edit", "ada", sheet=changes | {"private_notes": "Arsonist"}, by=ANN)
    assert detail(table, BOB).split(" · ") == [
        "Skills: Gunplay → Gunnery",
        "Gunnery: Good → Great",
        "Revolver, shots: 6 → 5",
        "Gifts: none → Brave",
        "Money: 5 → 7.50",
    ]
    assert "Arsonist" not in repr([told.dump() for told in table.told])


def test_an_edit_of_a_power_or_a_hex_is_logged_in_sentences():
    table, bolt = saloon(), {"name": "Bolt", "uses": 2, "effects": [{"damage": "Fair"}]}
    table.do("edit", "ada", sheet={"powers": [bolt]})
    assert detail(table, BOB) == "Powers: none → Bolt. One target: Fair damage. 2 uses."
    table.do("edit", "ada", sheet={"hexes": [{"name": "Gust", "effects": [{"push": 1}]}]})
    changed = {
        "hexes": [{"name": "Gust", "effects": [{"push": 2}]}],
        "powers": [bolt | {"uses": 5, "effects": [{"damage": "Great"}]}],
    }
    table.do("edit", "ada", sheet=changed)
    assert sorted(detail(table, BOB).split(" · ")) == [
        "Bolt, what it does: One target: Fair damage. → One target: Great damage.",
        "Bolt, what it takes: 2 uses. → 5 uses.",
        "Gust, what it does: One target: pushed 1 yard. → One target: pushed 2 yards.",
    ]


def test_a_long_note_is_shown_where_it_changed():
    table = saloon()
    table.do("edit", "ada", sheet={"notes": "la " * 900 + "cat"})
    table.do("edit", "ada", sheet={"notes": "la " * 900 + "dog"})
    assert detail(table, BOB) == f"Notes: …a {'la ' * 6}cat → …a {'la ' * 6}dog"


@pytest.mark.parametrize(("who", "side"), [("bart", "foes"), ("bart", "heroes"), ("ada", "foes")])
def test_the_values_on_a_foes_sheet_are_for_the_gm_alone(who, side):
    table = saloon()
    table.do("edit", who, sheet={"gear": "Skeleton key"})
    table.told.clear()
    table.do("edit", who, sheet={"side": side, "money": 4321})
    assert "4,321" in detail(table, GM)
    assert "4,321" not in repr([event.dump() for event in table.events(BOB)])


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_a_players_edit_waits_but_the_notes_do_not(rules):
    table = Table(hero("Ada", seat="ann"), rules=rules, approve_edits=True)
    table.do("edit", "ada", sheet={"name": "Zelda", "private_notes": "Arsonist"}, by=ANN)
    assert (sheet(table).name, sheet(table).private_notes) == ("Ada", "Arsonist")
    assert ["Zelda" in table.shown_to(seat) for seat in (GM, ANN, BOB)] == [True, True, False]
    table.do("approve_edit", "ada")
    assert (table.log(BOB)[-1], detail(table, BOB)) == (
        "Zelda is edited by Ann, as GM approves",
        "Name: Ada → Zelda",
    )
    table.refuses("approve_edit", "ada")


def test_a_second_edit_adds_to_the_first_and_both_merge_with_the_gms():
    table = saloon(approve_edits=True)
    table.do("edit", "ada", sheet={"faults": [{"name": "Shaky", "trait": "Gunplay"}]})
    for was, name in (("Gunplay", "Gunnery"), ("Gunnery", "Pistols")):
        row = {"name": name, "level": "Good", "was": was}
        table.do("edit", "ada", sheet={"skills": [row]}, by=ANN)
    seen = revision_of(table.state.combatants["ada"].pending_edit)
    table.do("edit", "ada", sheet={"armour": 1}, by=ANN)
    table.do("edit", "ada", sheet={"skills": {"Gunplay": "Great", "Sneak": "Fair"}, "money": 9})
    assert "just changed" in table.refuses("approve_edit", "ada", revision=seen).reason
    table.do("approve_edit", "ada")
    now = sheet(table)
    assert (now.skills, now.armour, now.money) == ({"Pistols": 2, "Sneak": 0}, 1, 9)
    assert now.faults[0].trait == "Pistols"


@pytest.mark.parametrize(("choice", "money"), [("mine", 100), ("theirs", 9)])
def test_the_gm_settles_a_clash(choice, money):
    table = saloon(approve_edits=True)
    table.do("edit", "ada", sheet={"money": 100, "armour": 1}, by=ANN)
    table.do("edit", "ada", sheet={"money": 9})
    assert "the money changed too" in table.refuses("approve_edit", "ada").reason
    table.do("approve_edit", "ada", on_clash=choice)
    assert (sheet(table).money, sheet(table).armour) == (money, 1)


def test_a_declined_edit_is_kept_for_its_player_to_change():
    table = saloon(approve_edits=True)
    table.do("edit", "ada", sheet={"gear": "A fine long rope", "armour": 9}, by=ANN)
    table.do("decline_edit", "ada")
    table.refuses("approve_edit", "ada")
    assert "A fine long rope" in table.shown_to(ANN)
    table.do("edit", "ada", sheet={"armour": 0}, by=ANN)
    table.do("approve_edit", "ada")
    assert (sheet(table).gear, sheet(table).armour) == ("A fine long rope", 0)
