"""The GM adds a bystander, and makes sheets that no player hears of."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, open_dialog, sit, site  # noqa: F401
from tests.support.party import Party, story


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
@pytest.mark.usually_in("deadlands")
def test_a_sheet_is_made_hidden_or_elsewhere_and_nobody_arrives(api, laptop, rules):
    party = Party(api, rules)
    party.gm.do("add_scene", id="attic", name="Attic")
    page, heard = sit(laptop(), party.gm), story(party.ann)
    dialog = page.get_by_role("dialog")

    def type_sheet(name):
        open_dialog(page, "foes")
        button(dialog, "Type a whole sheet").click()
        expect(button(dialog, "Only keep in the bestiary")).to_be_visible()
        dialog.get_by_label("Name", exact=True).first.fill(name)

    def press(name):
        button(dialog, name).click()
        expect(dialog).to_be_hidden()

    type_sheet("Snitch")
    dialog.get_by_label("Side").select_option("Bystanders")
    dialog.get_by_label("Hidden from the players").check()
    press("Bring to the table")
    type_sheet("Moth")
    dialog.get_by_label("Where").select_option("Attic")
    press("Bring to the table")
    type_sheet("Wolf")
    press("Only keep in the bestiary")
    type_sheet("Wolf")
    button(dialog, "Only keep in the bestiary").click()
    expect(dialog.get_by_text("The bestiary already has")).to_be_visible()

    file = party.gm.export()
    assert file["combatants"][-1]["sheet"]["side"] == "bystanders"
    assert [one["sheet"]["name"] for one in file["scenes"][0]["combatants"]] == ["Moth"]
    assert [one["name"] for one in file["bestiary"]] == ["Wolf"]
    assert story(party.ann) == heard
