import re

from playwright.sync_api import expect

from tests.support.pages import open_dialog, site  # noqa: F401
from tests.support.party import Party

CRAB = "Tin Crab\nAttributes:\n- Durability: Great\n- Mobility: Por\nGifts:\n- Fire immunity"


def test_a_player_pastes_a_toy_prints_it_and_copies_it_with_no_clipboard_api(api, phone):
    gm, ann = Party(api, "toys").gm, phone()
    ann.add_init_script("delete Navigator.prototype.clipboard")  # as over plain HTTP
    ann.goto(f"/join/{gm.invite}")
    ann.get_by_label("Your name").fill("Cy")
    ann.get_by_role("button", name="Paste a character").tap()
    pasted, dialog = ann.get_by_label("Paste the text"), ann.get_by_role("dialog")
    pasted.fill(CRAB)
    ann.get_by_role("button", name="Preview").tap()
    expect(dialog).to_contain_text("Line 4: “Mobility: Por” was not understood")
    pasted.fill(CRAB.replace("Por", "Poor"))
    ann.get_by_role("button", name="Preview").tap()
    expect(dialog).to_contain_text("Tin Crab is immune to Fire")
    ann.get_by_role("button", name="Add 1 to the table").tap()
    expect(ann.locator("#roster")).to_contain_text("Tin Crab")

    open_dialog(ann, "character?who=tin-crab")
    ann.emulate_media(media="print")
    expect(dialog.get_by_role("button", name="Edit", exact=True)).to_be_hidden()
    expect(dialog.get_by_text("Fire immunity")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", ann.pdf())) == 1
    ann.emulate_media(media="screen")

    dialog.get_by_text("Copy, print or download").tap()
    ann.get_by_role("button", name="Copy as text").tap()
    ann.get_by_role("button", name="Copy", exact=True).tap()
    expect(dialog).to_contain_text("✓ Copied")
    ann.keyboard.press("Escape")
    ann.get_by_role("button", name="Menu").tap()
    ann.get_by_role("button", name="Add a character").tap()
    ann.get_by_role("button", name="Paste a character").tap()
    pasted.press("Control+V")
    expect(pasted).to_have_value(re.compile(r"^Tin Crab\n(.*\n)+- Mobility: Poor\n"))
