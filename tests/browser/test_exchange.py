from playwright.sync_api import expect

from tests.support.pages import site  # noqa: F401


def test_a_cast_is_pasted_and_the_campaign_moves_to_a_file_and_back(laptop, phone):
    gm, ann = laptop(), phone()
    gm.goto("/")
    gm.get_by_label("Campaign name").fill("Coffin Creek")
    gm.get_by_text("Open the table").click()
    ann.goto(gm.get_by_label("Invite link").input_value())
    ann.get_by_label("Your name").fill("Ann")
    ann.locator("button.tile").first.click()
    expect(ann.locator("#connection")).to_have_text("live")
    gm.keyboard.press("Escape")

    def open_files():
        gm.get_by_role("button", name="Menu").click()
        gm.get_by_role("button", name="Import and export").click()

    open_files()
    gm.get_by_role("button", name="Add from a spreadsheet").click()
    cells = gm.get_by_label("Paste the text")
    cells.fill("Name\tSide\tJuggling\nHob\tfoes\tGrate")
    gm.get_by_role("button", name="Preview").click()
    expect(gm.get_by_text("Row 2, column C (Juggling)")).to_be_visible()
    cells.fill(cells.input_value().replace("Grate", "Great"))
    gm.get_by_role("button", name="Preview").click()
    gm.get_by_role("button", name="Add 1 to the table").click()
    expect(ann.locator("#roster")).to_contain_text("Hob")

    open_files()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the campaign").click()
    file = download.value.path()
    gm.get_by_text("Delete this campaign").click()
    gm.get_by_label("Type the campaign's name").fill("Coffin Creek")
    gm.get_by_role("button", name="Delete it for good").click()
    expect(ann.get_by_text("opens no seat")).to_be_visible()

    gm.get_by_text("Import a campaign or a ruleset from a file").click()
    gm.get_by_label("Campaign file").set_input_files(file)
    gm.get_by_role("button", name="Import it").click()
    expect(gm.get_by_role("dialog")).to_contain_text("Ann")
    expect(gm.locator("#roster")).to_contain_text("Hob")
