from PIL import Image
from playwright.sync_api import expect

from tests.support.pages import button, sit, site  # noqa: F401
from tests.support.party import Party


def test_a_picture_is_sent_only_with_pin_it_and_can_be_deleted_once_down(
    api, laptop, phone, tmp_path
):
    party = Party(api)
    gm, ann = sit(laptop(), party.gm), sit(phone(), party.ann)
    Image.new("RGB", (40, 30), "tan").save(tmp_path / "poster.avif")
    (tmp_path / "poster.png").write_text("Not a picture")
    uploads = []
    gm.on("request", lambda request: "pin-picture" in request.url and uploads.append(request))

    button(gm, "Menu").click()
    button(gm, "Pin a note").click()
    gm.get_by_label("The note").fill("Wanted: Bart")
    gm.get_by_label("A picture").set_input_files(tmp_path / "poster.png")
    button(gm, "Pin it").click()
    expect(gm.get_by_text("That file is not a PNG")).to_be_visible()
    gm.get_by_label("A picture").set_input_files(tmp_path / "poster.avif")
    with gm.expect_response("**/dialog/pin"):  # the open dialog is drawn again, and keeps the file
        party.ann.do("say", text="Anything yet?")
    assert (len(uploads), party.ann.view()["note"]) == (1, {"text": "", "picture": ""})
    button(gm, "Pin it").click()
    expect(ann.locator("#pinned")).to_contain_text("Wanted: Bart")
    expect(ann.locator("#pinned img")).to_have_js_property("naturalWidth", 40)

    button(gm, "Menu").click()
    button(gm, "Pin a note").click()
    gm.get_by_label("A picture").set_input_files(tmp_path / "poster.avif")
    button(gm, "Unpin it all").click()
    expect(ann.locator("#pinned")).not_to_contain_text("Wanted")
    button(gm, "Menu").click()
    button(gm, "Import and export").click()
    expect(gm.get_by_text("It leaves out 1 unused picture,")).to_be_visible()
    gm.get_by_role("button", name="Pictures See where").click()
    expect(button(gm, "Delete picture 1")).to_be_visible()
    gm.once("dialog", lambda question: question.accept())
    button(gm, "Delete picture 1").click()
    expect(gm.get_by_text("This campaign has no pictures.")).to_be_visible()


def test_an_import_shows_its_progress_and_then_its_refusal(phone, tmp_path):
    page, held = phone(), []
    (tmp_path / "campaign.json").write_text("Name,Side")
    page.goto("/import")
    page.route("**/import", lambda route: held.append(route))  # noqa: PLW0108 (it needs a function)
    answer = {"doing": "Checking the log", "percent": 20}
    page.route("**/import/progress/*", lambda route: route.fulfill(json=answer))
    page.get_by_label("Campaign file").set_input_files(tmp_path / "campaign.json")
    button(page, "Import it").click()
    expect(page.get_by_text("Checking the log…")).to_be_visible()
    expect(page.locator("progress")).to_have_js_property("value", 20)
    held.pop().continue_()
    expect(page.get_by_text("That file is not JSON")).to_be_visible()
    expect(page.locator("progress")).to_be_hidden()
