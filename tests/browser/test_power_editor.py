"""The editor of powers, on a phone and by keyboard."""

from playwright.sync_api import expect

from tests.support.pages import button, expect_live, open_dialog, sit, site, starting  # noqa: F401
from tests.support.party import Party


def test_a_power_is_written_by_keyboard_and_its_draft_outlasts_leaving(api, phone):
    party = Party(api)
    ann = sit(phone(), party.ann)
    dialog = ann.locator("dialog")
    open_dialog(ann, "powers?who=ace")
    dialog.get_by_label("Search the powers").fill("no such thing")
    expect(dialog.get_by_text("No power has those words.")).to_be_visible()
    button(dialog, "Write a new one").press("Enter")
    button(dialog, starting("Blast")).press("Enter")
    name, uses = dialog.get_by_label("Its name"), dialog.get_by_label("The number of uses")
    name.fill("Nitro")
    button(dialog, "+ Another effect").press("Enter")
    expect(dialog.get_by_label("What happens").nth(1)).to_be_focused()
    ann.keyboard.press("End")
    expect(dialog.get_by_label("The push")).to_be_visible()
    expect(dialog.get_by_label("What happens").nth(1)).to_be_focused()
    expect(ann.locator("#power-verdict")).to_have_text(
        "On someone ordinary: 19% to land, then Very Hurt and Pushed."
    )
    uses.fill("many")

    ann.keyboard.press("Escape")
    ann.reload()
    expect_live(ann)
    open_dialog(ann, "power-editor?who=ace")
    expect(name).to_have_value("Nitro")
    button(dialog, "Save").press("Enter")
    expect(uses).to_be_focused()
    expect(dialog.locator(".problem")).to_have_text("The number of uses must be a whole number.")
    assert dialog.evaluate("(it) => it.scrollWidth <= it.clientWidth")
    ann.context.set_offline(True)
    with ann.expect_event("requestfailed", lambda request: "power" in request.url):
        uses.fill("3")
    button(dialog, "Save").press("Enter")
    expect(dialog.locator(".problem")).to_contain_text("cannot be reached")
    assert ann.get_by_text("cannot be reached").count() == 1
    ann.context.set_offline(False)
    button(dialog, "Save").press("Enter")
    expect(button(dialog, "Edit Nitro")).to_be_visible()
    expect(dialog.locator(".power-card")).to_contain_text("Nitro 3 of 3 left")
    expect(dialog.locator(".power-card")).to_contain_text("Good damage; pushed 2 yards")
    open_dialog(ann, "power-editor?who=ace")
    expect(button(dialog, starting("Blast"))).to_be_visible()
    expect(dialog).not_to_contain_text("Unsent draft")
