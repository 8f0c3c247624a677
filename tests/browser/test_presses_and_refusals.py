"""One press does one thing, and a refusal is shown in words where it belongs."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, catch_up, open_dialog, sit, site, starting  # noqa: F401
from tests.support.party import Party

PROXY_PAGE = "<html><body><center><h1>502 Bad Gateway</h1></center>nginx</body></html>"


def stop_the_clock(page):
    """So that two taps are a double tap however slow the machine is."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def version(party):
    return party.gm.view()["version"]


def expect_changes(page, party, since, count):
    """Chat is answered after whatever the page sent before it."""
    page.evaluate(
        """() => {
            const chat = document.getElementById("chat");
            chat.elements.text.value = `After ${document.body.dataset.version}`;
            chat.requestSubmit();
        }"""
    )
    expect(page.locator("#chat [name=text]")).to_have_value("")
    assert version(party) == since + count + 1


def test_a_double_tap_counts_once_on_a_redrawn_button_and_a_later_tap_counts(api, phone):
    party, gm = Party(api), phone()
    stop_the_clock(gm)
    sit(gm, party.gm)
    for _ in range(3):
        catch_up(gm, party.gm.do("pass_time", seconds=3600)["version"])

    for dialog, name in (("", starting("↶ Undo")), ("chips?who=ace", "Draw one from the pot")):
        if dialog:
            open_dialog(gm, dialog)
        control, before = button(gm, name), version(party)
        x, y = middle(control)
        gm.touchscreen.tap(x, y)
        catch_up(gm, before + 1)
        gm.touchscreen.tap(x + 6, y - 4)
        gm.clock.run_for(400)
        if dialog:
            expect(gm.locator("dialog")).to_contain_text("Back to the pot")
        control.tap()
        catch_up(gm, before + 2)
        expect_changes(gm, party, before, 2)
        gm.clock.run_for(400)


def test_a_double_tap_on_repair_rolls_once(api, phone):
    party, gm = Party(api, "toys"), phone()
    party.gm.do("wound", who="ace", level="incapacitating")  # too hard to mend, so the form stays
    stop_the_clock(gm)
    sit(gm, party.gm)
    open_dialog(gm, "repair?who=ace")
    gm.get_by_label("I have the materials").tap()
    repair = button(gm.locator("dialog"), "Repair")
    repair.tap()  # from here on there is a result above the button, which no longer moves
    expect(gm.locator("#repair-result")).to_contain_text("it does not hold")
    gm.clock.run_for(400)

    before, (x, y) = version(party), middle(repair)
    gm.touchscreen.tap(x, y)
    expect(gm.locator(f"#repair-result #latest-{before + 1}")).to_be_visible()
    gm.touchscreen.tap(x + 6, y - 4)
    expect_changes(gm, party, before, 1)


def test_a_double_click_counts_once_and_a_busy_button_waits(api, laptop):
    party = Party(api, "toys")
    party.gm.do("wound", who="ace", level="scratch")
    gm = sit(laptop(), party.gm)
    before = version(party)
    button(gm, "Give Bo a Scratch wound").dblclick()
    catch_up(gm, before + 1)
    expect_changes(gm, party, before, 1)

    held = []

    def hold(route):
        held.append(route)

    gm.route("**/manage/rename", hold)
    open_dialog(gm, "settings")
    with gm.expect_request("**/manage/rename"):
        button(gm, "Rename").click()
    button(gm, "Rename").click()
    held[0].fulfill(status=409, content_type="text/plain", body="Not that name.")
    expect(gm.locator("dialog .problem")).to_have_text("Not that name.")
    expect(gm.locator(".htmx-request")).to_have_count(0)
    assert len(held) == 1


def test_a_proxys_error_page_is_put_into_words(api, laptop, visitors):
    gm = sit(laptop(), Party(api).gm)
    words = "The table cannot be reached just now (502). Try again in a moment."

    def break_down(address):
        gm.route(
            address,
            lambda route: route.fulfill(status=502, content_type="text/html", body=PROXY_PAGE),
        )

    break_down("**/dialog/menu")
    button(gm, "Menu").click()
    expect(gm.locator("#toast")).to_have_text(words)
    for dialog, address, press in (
        ("settings", "**/manage/rename", "Rename"),
        ("roster", "**/roster/preview", starting("Preview")),
    ):
        break_down(address)
        open_dialog(gm, dialog)
        button(gm.locator("dialog"), press).click()
        expect(gm.locator("dialog .problem:visible")).to_have_text(words)
    visitors.errors[:] = [error for error in visitors.errors if "502" not in error]


SHEETS = {
    "deadlands": {"weapons": ["Knife", "Revolver"], "skills": {"Climb": "Fair", "Guts": "Fair"}},
    "toys": {
        "attacks": [{"name": "Bite"}, {"name": "Zap"}],
        "skill_parts": {"Climb": ["arms"], "Brawl": ["arms"]},
    },
}
FAULTS = {
    "deadlands": [
        ("weapons", "name", "knife"),
        ("weapons", "name", "x" * 80),
        ("weapons", "name", ""),
        ("weapons", "shots", "900"),
        ("skills", "name", "Climb"),
        ("skills", "name", "Agility"),
        ("skills", "name", "x" * 80),
        ("skills", "name", ""),
    ],
    "toys": [
        ("attacks", "name", "Bite"),
        ("attacks", "name", ""),
        ("attacks", "skill", "x" * 80),
        ("skill_parts", "name", "Climb"),
    ],
}


@pytest.mark.parametrize("rules", FAULTS)
def test_a_fault_in_a_row_is_shown_at_that_row(api, phone, rules):
    party = Party(api, rules)
    party.gm.do("edit", who="ace", sheet=SHEETS[rules])
    ann = sit(phone(), party.ann)
    open_dialog(ann, "edit?who=ace")
    for rows, name, wrong in FAULTS[rules]:
        ann.locator("dialog details").evaluate_all("(all) => all.map((one) => one.open = true)")
        row = ann.locator(f"[data-rows='sheet.{rows}'] [data-row]").last
        field = row.locator(f"[name={name}]")
        right = field.input_value()
        field.fill(wrong)
        field.press("Enter")
        expect(row.locator("[aria-invalid]"), f"{rows}: {wrong}").to_be_focused()
        expect(row.locator("+ .problem")).to_be_in_viewport()
        field.fill(right)
