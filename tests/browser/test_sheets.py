"""Editing sheets in a real browser, while someone else does too."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, expect_live, sit, site  # noqa: F401
from tests.support.party import Party, rules  # noqa: F401


def show_sheet(page, who):
    page.locator(f'[hx-get="dialog/character?who={who}"]').first.dispatch_event("click")
    return page.locator("#dialog")


def edit(page, who="ace"):
    button(show_sheet(page, who), "Edit").click()
    return page.locator("#sheet-form")


def save(form):
    button(form, "Save").click()
    expect(form).to_have_count(0)


def ace(party):
    return party.gm.view()["combatants"]["ace"]


@pytest.fixture
def party(api, rules):  # noqa: F811
    return Party(api, rules)


def test_both_changes_stand_and_a_clash_is_settled_with_nothing_lost(party, phone):
    party.gm.do("edit", who="ace", sheet={"skills": {"Sneak": "Fair", "Search": "Fair"}})
    page = sit(phone(), party.ann)
    form = edit(page)
    skills = form.locator("[data-rows='sheet.skills'] [data-row]")
    form.get_by_label("Strength", exact=True).select_option("Good")
    skills.first.get_by_label("Level").select_option("Great")
    meanwhile = {"Sneak": "Fair", "Search": "Superb", "Law": "Good"}
    party.gm.do("edit", who="ace", sheet={"skills": meanwhile, "attributes": {"Strength": "Poor"}})
    button(form, "Save").tap()
    expect(form.get_by_text("Theirs: Poor")).to_be_in_viewport()
    expect(button(form, "Keep mine")).to_be_in_viewport()
    form.get_by_label("Name", exact=True).press("Enter")  # asks again, and chooses neither
    expect(form.locator("[data-clash]")).to_be_focused()
    button(form, "Keep mine").tap()
    expect(form).to_have_count(0)
    assert ace(party)["sheet"]["skills"] == meanwhile | {"Sneak": "Great"}
    assert ace(party)["sheet"]["attributes"]["Strength"] == "Good"


def test_a_renamed_weapon_stays_loaded_and_a_nameless_one_is_asked_about(api, phone):
    party = Party(api, "deadlands")
    party.gm.do("edit", who="ace", sheet={"weapons": ["Revolver"]})
    party.gm.do("set_weapon", who="ace", weapon="Revolver", state="drawn", loaded=2)
    page = sit(phone(), party.ann)
    form = edit(page)
    form.get_by_text("Weapons and armour").tap()
    weapons = form.locator("[data-rows='sheet.weapons'] [data-row]")
    weapons.first.get_by_label("Weapon").fill("Betsy")
    weapons.first.get_by_label("Damage").select_option("Good")
    button(form, "+ Another").tap()
    button(form, "+ Another").tap()  # left as it was offered
    weapons.nth(1).get_by_label("Its skill").fill("Shotin")
    button(form, "Save").tap()
    expect(form.get_by_role("alert")).to_contain_text("(row 2), name is needed")
    weapons.nth(1).get_by_label("Weapon").fill("Spare")
    save(form)
    carried = {name: (w["state"], w["loaded"]) for name, w in ace(party)["weapons"].items()}
    assert carried == {"Betsy": ("drawn", 2), "Spare": ("holstered", 6)}
    expect(page.get_by_text("Spare uses “Shotin”")).to_be_in_viewport()


def test_toys_get_their_parts_from_the_builder_or_the_sheet_and_share_no_bestiary_name(api, laptop):
    party = Party(api, "toys")
    gm = sit(laptop(), party.gm)
    button(gm, "+ Add").click()
    button(gm, "Type a whole sheet").click()
    form = gm.locator("#sheet-form")
    form.get_by_label("Name", exact=True).fill("Rat")
    form.get_by_label("Defends with").fill("Doge")
    form.get_by_text("Parts that each skill uses").click()
    expect(form.get_by_text("Is “Dodge” the same skill?")).to_be_in_viewport()
    form.get_by_label("Defends with").fill("Dodge")
    button(form, "Bring to the table").click()
    expect(form).to_be_hidden()
    usual = {"Brawl": ["arms"], "Dodge": ["legs"], "Repair": ["arms"]}
    assert party.gm.view()["combatants"]["rat-2"]["sheet"]["skill_parts"] == usual

    party.gm.do("save_beast", who="rat")
    button(show_sheet(gm, "rat-2"), "Save to the bestiary").click()
    expect(gm.get_by_text("already has a different Rat")).to_be_visible()
    button(gm, "Keep both").click()
    expect(gm.get_by_role("button", name="Forget Rat")).to_have_count(2)

    dialog = show_sheet(gm, "ace")
    expect(dialog.get_by_text("No skill is linked")).to_be_visible()
    button(dialog, "Link the usual skills").click()
    expect(dialog.get_by_text("No skill is linked")).to_have_count(0)
    assert ace(party)["sheet"]["skill_parts"]["Dodge"] == ["legs"]


def test_a_draft_that_comes_back_after_a_reload_still_knows_what_it_began_from(party, laptop):
    page = sit(laptop(), party.ann)
    edit(page).get_by_label("Strength", exact=True).select_option("Good")
    party.gm.do("edit", who="ace", sheet={"attributes": {"Strength": "Poor"}, "notes": "Cursed"})
    page.goto(page.url.partition("#")[0] + "?again")
    expect_live(page)
    form = edit(page)
    button(form, "Save").click()
    button(form, "Keep theirs").click()
    expect(form).to_have_count(0)
    sheet = ace(party)["sheet"]
    assert (sheet["attributes"]["Strength"], sheet["notes"]) == ("Poor", "Cursed")
