"""The chat box on a phone."""

from playwright.sync_api import expect

from tests.support.pages import sit, site  # noqa: F401
from tests.support.party import Party


def test_a_near_miss_is_asked_about_in_view_and_the_line_stays(api, phone):
    party = Party(api)
    party.ann.do("edit", who="ace", sheet={"skills": {"Guts": "Good"}})
    page = sit(phone(), party.ann)
    page.get_by_role("navigation", name="Parts of the table").get_by_text("Log").tap()
    box = page.get_by_label("Say something")
    box.fill("/roll Gutz to stay calm")
    box.press("Enter")
    expect(page.get_by_text("Did you mean Guts?")).to_be_in_viewport(ratio=1)
    expect(box).to_have_value("/roll Gutz to stay calm")

    box.fill("/roll 20d1000 loot")
    box.press("Enter")
    dice = page.locator("#log .numbered .die")
    expect(dice).to_have_count(20)
    expect(dice.last).to_be_in_viewport(ratio=1)
    expect(box).to_have_value("")
