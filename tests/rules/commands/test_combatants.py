import pytest

from tests.support.rehearsal import ANN, BOB, Table, foe, hero


def names(table):
    return [one["name"] for one in table.view()["combatants"].values()]


def test_a_sheet_needs_only_a_name():
    table = Table({"sheet": {"name": "Señor Doc"}}, {"sheet": {"name": "Señor Doc"}})
    assert list(table.view()["combatants"]) == ["senor-doc", "senor-doc-2"]
    assert set(table["senor-doc"]["sheet"]["attributes"].values()) == {"Fair"}


def test_an_id_is_used_once():
    assert Table(hero("Doc")).refuses("add", **foe("Doc")).field == "sheet.id"


def test_foes_are_numbered_on_from_those_at_the_table():
    table = Table({"ready_made": "Bandit", "count": 2, "grouped": True}, {"ready_made": "Bandit"})
    assert names(table) == ["Bandit 1", "Bandit 2", "Bandit 3"]
    assert [table[f"bandit-{n}"]["group"] for n in (1, 2, 3)] == ["Bandit", "Bandit", ""]


def test_a_revealed_foe_whose_number_is_taken_gets_a_free_one():
    table = Table(*({"ready_made": "Bandit", "count": 2, "hidden": h} for h in (True, False)))
    for who in ("lurking-bandit-1", "lurking-bandit-2"):
        table.do("mark", who, hidden=False)
    assert sorted(names(table)) == [f"Bandit {number}" for number in (1, 2, 3, 4)]


def test_hidden_foes_leave_no_gap_in_the_numbers_or_ids_of_the_seen():
    table = Table(*({"ready_made": "Bandit", "count": 2, "hidden": h} for h in (True, False)))
    assert list(table.view(ANN)["combatants"]) == ["bandit-1", "bandit-2"]


def test_a_player_may_have_several_characters_but_not_without_end():
    table = Table()
    for _ in range(12):
        table.do("add", ready_made="Cora Vance", by=ANN)
    assert {one["seat"] for one in table.view()["combatants"].values()} == {"ann"}
    assert "at most 12" in table.refuses("add", ready_made="Cora Vance", by=ANN).reason


def test_a_name_is_kept_as_text_without_control_characters():
    table = Table({"sheet": {"id": "x", "name": " <b>{who}\x00\u202e  =1</b>"}})
    table.do("add_condition", "x", name="{who}")
    assert table.log()[-1] == "<b>{who} =1</b> is {who}"


@pytest.mark.parametrize(
    ("do", "terms"), [("clear_fallen", {}), ("end_fight", {"clear_fallen": True})]
)
def test_fallen_foes_are_cleared_in_one_press(do, terms):
    table = Table(hero("Ada"), foe("Bart"), foe("Clem"), foe("Dutch"))
    table.do("start")
    for who, level in (("ada", "dead"), ("bart", "dead"), ("clem", "incapacitated")):
        table.do("wound", who, level=level)
    table.do(do, **terms)
    assert names(table) == ["Ada", "Dutch"]


def test_an_edit_changes_only_the_fields_that_it_names():
    table = Table(hero("Ada", armour=1, notes="Tall"))
    table.do("edit", "ada", sheet={"name": "Adaline", "id": "other"})
    assert [table["ada"]["sheet"][key] for key in ("name", "armour", "notes")] == [
        "Adaline",
        1,
        "Tall",
    ]


def test_a_player_can_claim_only_a_hero_that_nobody_plays():
    table = Table(hero("Ada"), foe("Bart"))
    table.do("claim", "ada", by=ANN)
    assert "not free" in table.refuses("claim", "ada", by=BOB).reason
    assert "not free" in table.refuses("claim", "bart", by=BOB).reason
    table.do("assign", "ada", seat="bob")
    assert table["ada"]["seat"] == "bob"
    assert table.refuses("assign", "ada", seat="watcher").field == "seat"


def test_only_foes_are_hidden_or_mysterious():
    table = Table(hero("Ada"), foe("Bart", mysterious=True))
    assert "Only foes" in table.refuses("mark", "ada", hidden=True).reason
    table.do("mark", "bart", hidden=True)
    assert "bart" not in table.view(ANN)["combatants"]
    table.do("edit", "bart", sheet={"side": "heroes"})
    assert table.view(ANN)["combatants"]["bart"]["parry"] == "Mediocre"


def test_a_fight_can_leave_some_out_and_only_those_in_it_can_be_surprised():
    table = Table(hero("Ada"), hero("Doc"))
    assert table.refuses("start", combatants=["ada"], surprised=["doc"]).field == "surprised"
    assert table.deal("AS", combatants=["ada"]).view()["order"] == ["ada"]
    assert "already on" in table.refuses("start").reason


def test_only_a_player_with_no_living_character_claims_one():
    table = Table(hero("Ada", seat="ann"), hero("Doc", private_notes="A spy"), hero("Eli"))
    assert "already play Ada" in table.refuses("claim", "doc", by=ANN).reason
    assert "A spy" not in table.shown_to(ANN)
    for who in ("ada", "eli"):
        table.do("wound", who, level="dead")
    assert "not free" in table.refuses("claim", "eli", by=ANN).reason
    table.do("claim", "doc", by=ANN)


def test_a_claim_counts_towards_the_most_characters_that_a_player_can_have():
    table = Table(hero("Doc"), {"sheet": {"name": "Extra"}, "seat": "ann", "count": 12})
    for number in range(1, 13):
        table.do("wound", f"extra-{number}", level="dead")
    assert "at most 12" in table.refuses("claim", "doc", by=ANN).reason
