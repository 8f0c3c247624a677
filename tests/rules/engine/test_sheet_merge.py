"""Two people edit one sheet at once."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from combat.rules.engine.sheet_merge import Clash
from tests.support.rehearsal import ANN, Table, hero

both_games = pytest.mark.parametrize("rules", ["deadlands", "toys"])


class Form:
    """Ann's sheet as it was when she opened it."""

    def __init__(self, rules="deadlands", **sheet):
        skills = {"Sneak": "Fair", "Search": "Good"}
        self.table = Table(hero("Ada", seat="ann", skills=skills, **sheet), rules=rules)
        self.baseline = self.now

    @property
    def now(self):
        return self.table.state.combatants["ada"].sheet.model_dump(mode="json", exclude={"id"})

    def rows(self, field):
        return [row | {"was": row["name"]} for row in self.baseline[field]]

    def meanwhile(self, **sheet):
        self.table.do("edit", "ada", sheet=sheet)

    def save(self, settled=(), **sheet):
        terms = {"baseline": self.baseline, "settled": dict(settled)}
        self.table.do("edit", "ada", by=ANN, sheet=sheet, **terms)

    def clash(self, settled=(), **sheet):
        before = self.now
        with pytest.raises(Clash) as raised:
            self.save(settled, **sheet)
        assert self.now == before
        return raised.value.field.removeprefix("clash."), raised.value.reason


@both_games
def test_changes_to_different_attributes_skills_and_texts_all_stand(rules):
    form = Form(rules)
    other = next(iter(form.baseline["attributes"]))
    form.meanwhile(attributes={"Strength": "Great"}, notes="Wanted")
    form.meanwhile(skills={"Sneak": "Great", "Search": "Good", "Law": "Fair"})
    mine = {
        "attributes": form.baseline["attributes"] | {other: "Poor"},
        "skills": {"Sneak": "Fair", "Bluff": "Good"},
        "private_notes": "Guilty",
    }
    form.save(**form.baseline | mine)
    assert form.now == form.baseline | {
        "attributes": form.baseline["attributes"] | {other: "Poor", "Strength": "Great"},
        "skills": {"Sneak": "Great", "Bluff": "Good", "Law": "Fair"},
        "notes": "Wanted",
        "private_notes": "Guilty",
    }


def test_changes_to_different_fields_of_one_weapon_both_stand_though_it_is_renamed():
    form = Form(weapons=["Revolver", "Knife"])
    revolver, knife = form.baseline["weapons"]
    form.meanwhile(weapons=[revolver | {"rating": "Great"}, knife | {"name": "Tooth"}, "Shotgun"])
    revolver, knife = form.rows("weapons")
    form.save(weapons=[revolver | {"name": "Betsy", "shots": 5}, knife | {"rating": "Good"}])
    assert [(w["name"], w["rating"], w["shots"]) for w in form.now["weapons"]] == [
        ("Betsy", "Great", 5),
        ("Tooth", "Good", 6),
        ("Shotgun", "Good", 2),
    ]


def test_lists_of_plain_words_are_merged_entry_by_entry():
    form = Form("toys", gifts=["Soft", "Soft", "Warm"], materials=["glue"])
    form.meanwhile(gifts=["Soft", "Soft"], materials=["glue", "wool"])
    form.save(gifts="Soft\nSoft\nWarm\nBrave", materials="thread")
    assert form.now["gifts"] == ["Soft", "Soft", "Brave"]
    assert form.now["materials"] == ["thread", "wool"]


@both_games
@pytest.mark.parametrize(("choice", "level"), [("mine", "Good"), ("theirs", "Great")])
def test_a_clash_changes_nothing_until_it_is_settled(rules, choice, level):
    form = Form(rules)
    form.meanwhile(attributes={"Strength": "Great"})
    mine = {"attributes": {"Strength": "Good"}, "notes": "Typed at length"}
    token, reason = form.clash(**mine)
    assert reason.endswith("changed “Strength” in the attributes.\nTheirs: Great\nYours: Good")
    form.save({token: choice}, **mine)
    assert (form.now["attributes"]["Strength"], form.now["notes"]) == (level, "Typed at length")


def test_a_choice_settles_only_the_clash_that_was_shown():
    form = Form()
    form.meanwhile(notes="Theirs", gear="Rope")
    mine = {"notes": "Mine", "gear": "Lamp"}
    notes, _ = form.clash(**mine)
    gear, _ = form.clash({notes: "mine"}, **mine)
    form.meanwhile(gear="Rope and a map")
    assert "Rope and a map" in form.clash({notes: "mine", gear: "mine"}, **mine)[1]


def test_a_row_that_one_removed_and_the_other_changed_is_a_clash():
    form = Form(weapons=["Revolver"])
    form.meanwhile(weapons=[])
    mine = [form.rows("weapons")[0] | {"shots": 5}]
    token, reason = form.clash(weapons=mine)
    assert "removed “Revolver” in the weapons" in reason
    form.save({token: "mine"}, weapons=mine)
    assert form.now["weapons"][0]["shots"] == 5


def test_the_same_change_by_both_is_no_clash():
    form = Form()
    form.meanwhile(skills={"Prowl": "Fair", "Search": "Great", "Law": "Good"})
    levels = [("Prowl", "Fair", "Sneak"), ("Search", "Great", "Search"), ("law", "Good", "")]
    form.save(skills=[{"name": name, "level": level, "was": was} for name, level, was in levels])
    assert form.now["skills"] == {"Prowl": "Fair", "Search": "Great", "Law": "Good"}


def test_one_name_given_to_two_rows_is_refused():
    form = Form()
    form.meanwhile(skills={"Sneak": "Fair", "Search": "Good", "Prowl": "Great"})
    rows = [{"name": "Prowl", "level": "Fair", "was": "Sneak"}]
    refusal = form.table.refuses("edit", "ada", sheet={"skills": rows}, baseline=form.baseline)
    assert "someone else put “Prowl” in the skills too" in refusal.reason


SKILLS = st.dictionaries(st.sampled_from("ABCDE"), st.sampled_from(["Fair", "Good", "Great"]))


@seed(1)
@settings(max_examples=60, deadline=None)
@given(SKILLS, SKILLS, SKILLS)
def test_each_skill_ends_as_whoever_changed_it_left_it(base, mine, theirs):
    form, settled = Form(), {}
    form.meanwhile(skills=base)
    form.baseline = form.now
    form.meanwhile(skills=theirs)
    changed = {name for name in "ABCDE" if mine.get(name) != base.get(name)}
    for name in changed:
        if theirs.get(name) not in (base.get(name), mine.get(name)):
            settled[form.clash(settled, skills=mine)[0]] = "mine"
    form.save(settled, skills=mine)
    levels = {name: (mine if name in changed else theirs).get(name) for name in "ABCDE"}
    assert form.now["skills"] == {name: level for name, level in levels.items() if level}


@both_games
def test_with_no_baseline_a_field_is_replaced_whole(rules):
    form = Form(rules)
    form.meanwhile(skills={"Law": "Good", "Sneak": "Poor"})
    assert list(form.now["skills"].items()) == [("Law", "Good"), ("Sneak", "Poor")]


@pytest.mark.parametrize(
    ("rules", "field", "typed"),
    [
        ("toys", "attacks", {"type": "Fire"}),
        ("toys", "skills", {"level": "Good"}),
        ("toys", "skill_parts", {"parts": "arms"}),
        ("deadlands", "skills", {"level": "Good"}),
        ("deadlands", "weapons", {"shots": 2}),
        ("deadlands", "hexes", {"effect": "A flash"}),
        ("deadlands", "gifts", {"trait": "Guts"}),
        ("deadlands", "faults", {"trait": "Guts"}),
    ],
)
@pytest.mark.parametrize("name", [{}, {"name": ""}, {"name": " "}])
def test_a_row_with_something_in_it_is_asked_for_its_name(rules, field, typed, name):
    refusal = Table(rules=rules).refuses("add", **hero("Ada", **{field: [typed | name]}))
    assert refusal.field == f"sheet.{field}.0.name"
    assert refusal.reason.endswith("(row 1), name is needed.")


@pytest.mark.parametrize(
    ("field", "rows"), [("weapons", ["Knife", "Knife"]), ("hexes", [{"name": "Health"}])]
)
def test_a_name_listed_twice_is_the_fault_of_its_own_list(field, rows):
    assert Table().refuses("add", **hero("Ada", **{field: rows})).field == f"sheet.{field}"
