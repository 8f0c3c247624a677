"""Tabs and folds whose fields are fetched when they are opened."""

import re

from playwright.sync_api import expect

from tests.support.pages import button, catch_up, sit, site, starting  # noqa: F401
from tests.support.party import Party

OPEN_FORM = ".ways > form:visible"


def gunfight(api):
    party = Party(api)
    party.gm.do("edit", who="ace", sheet={"weapons": [{"name": "Revolver", "state": "drawn"}]})
    party.gm.do("add", sheet={"id": "bat", "name": "Bat", "side": "foes"})
    party.to_turn_of("ace")
    return party


def open_tab(page, label):
    page.locator(".ways > .choice", has_text=label).click()
    return page.locator(OPEN_FORM)


def test_an_opened_tab_keeps_its_choices_and_follows_the_table(api, phone):
    party = gunfight(api)
    ann = sit(phone(), party.ann)
    with ann.expect_event("requestfailed"):  # the first try is lost, and the page tries again
        ann.route("**/part/action?*", lambda route: route.abort("connectionreset"), times=1)
        form = open_tab(ann, "Snap fire")
    form.get_by_role("radio", name="Bat").check()
    form.get_by_role("radio", name="Cover +1").check()
    expect(form.locator(".go")).to_contain_text("Fire 2 shots at Bat, and end turn")

    catch_up(ann, party.gm.do("edit", who="bat", sheet={"name": "Owl"})["version"])
    expect(form.get_by_role("radio", name="Owl")).to_be_checked()
    expect(form.get_by_role("radio", name="Cover +1")).to_be_checked()
    expect(form.locator(".odds").first).to_be_visible()
    form.get_by_text("change", exact=True).tap()
    button(form, "Fire, and keep the turn").tap()
    expect(ann.locator("#prompt")).to_contain_text("The complex action is spent.")
    assert party.ann.view()["combatants"]["ace"]["weapons"]["Revolver"]["loaded"] == 4


def test_the_marshal_acts_for_a_player_and_targets_from_the_scene(api, laptop):
    party = gunfight(api)
    party.gm.do("lay_mat", width=30, height=20)
    for who, x in (("ace", 5), ("rat", 9), ("bat", 13)):
        party.gm.do("place", who=who, to=[x, 10])
    gm = sit(laptop(), party.gm)
    gm.get_by_text("Act for Ace").click()
    form = open_tab(gm, "Snap fire")
    form.get_by_text("change", exact=True).click()
    form.get_by_text("Difficulty, Advantage and modifier").click()
    form.get_by_label("Modifier").fill("2")
    form.get_by_text("change", exact=True).click()
    gm.locator('.token[data-who="bat"]').click()
    form.get_by_text("change", exact=True).click()
    expect(form.get_by_role("radio", name="Bat")).to_be_checked()

    catch_up(gm, party.gm.do("edit", who="bat", sheet={"name": "Owl"})["version"])
    expect(form.get_by_role("radio", name="Owl")).to_be_checked()
    expect(form.get_by_label("Shots")).to_be_visible()
    expect(form.get_by_label("Modifier")).to_have_value("2")
    with gm.expect_request(re.compile("preview")) as asked:
        form.get_by_role("radio", name="Cover +1").check()
    assert "modifier" in asked.value.post_data
    button(form, starting("Fire 2 shots at Owl, and end turn")).click()
    expect(gm.get_by_text("Act for Ace")).to_have_count(0)
    assert party.gm.view()["combatants"]["ace"]["weapons"]["Revolver"]["loaded"] == 4
