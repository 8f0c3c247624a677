"""The GM builds rooms and doors, and reveals them."""

import re

from playwright.sync_api import expect

from tests.support.pages import button, sit, site  # noqa: F401
from tests.support.scene import drag, spot


def test_rooms_share_a_door_that_a_list_locks_and_a_tap_reveals_one(api, visitors):
    gm = api.open_campaign()
    gm.do("lay_mat", width=40, height=30)
    ann = api.join(gm.invite, "Ann")
    page = sit(visitors.open(), gm)
    panel, undo = page.locator("#build"), page.locator("[data-key=u]")
    button(page, "Build").click()
    button(panel, "Walls").click()
    drag(page, (4, 3), (16, 12))
    expect(page.locator("[data-walls~=w1]")).to_have_count(1)
    drag(page, (16.2, 3.2), (28, 12.2))
    expect(page.locator("[data-walls~=w5]")).to_have_count(1)
    button(panel, "Door").click()
    page.mouse.click(*spot(page, 16.2, 7))
    expect(page.locator("[data-walls][data-kind=door]")).to_have_count(1)
    assert len(gm.view()["scene"]["walls"]) == 9

    button(panel, "Edit").press("Enter")
    button(panel, "List").press("Enter")
    panel.get_by_label("Kind to list").select_option("door")
    page.keyboard.press("ArrowDown")
    panel.get_by_label("State").select_option("locked")
    button(panel, "Change").press("Enter")
    expect(panel.get_by_role("option", name="Door, locked: 2 yards down")).to_be_visible()

    button(panel, "Fog").click()
    button(panel, "By hand").click()
    expect(button(panel, "Reveal")).to_be_visible()
    gm.do("add", sheet={"name": "Ada"}, at=[8, 9])
    hint = page.locator("#scene-hint")
    expect(hint).to_have_attribute("data-fog-note", re.compile("Ada is in the dark"))
    page.mouse.click(*spot(page, 8, 5))
    expect(undo).to_have_attribute("title", re.compile("reveals a room"))
    expect(hint).to_have_attribute("data-fog-note", "")
    seen = ann.view()["scene"]["walls"]
    assert 15.9 < max(wall[end][0] for wall in seen for end in ("from", "to")) < 16.3

    page.keyboard.press("Control+z")
    expect(hint).to_have_attribute("data-fog-note", re.compile("Ada is in the dark"))

    button(panel, "Label").click()
    page.mouse.click(*spot(page, 22, 7))
    page.get_by_label("Label, which").fill("Trapdoor")
    page.reload()
    button(page, "Build").click()
    button(panel, "Save").click()
    expect(page.locator("[data-label-id]")).to_have_text("Trapdoor")
