"""Making a scene from a Universal VTT file, on the page."""

from playwright.sync_api import expect

from tests.support.pages import button, open_dialog, sit, site, starting  # noqa: F401
from tests.support.universal_vtt import as_bytes, map_file

DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "Wet_cave.UVTT"));
    document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
}"""


def test_a_picked_or_dropped_file_becomes_a_scene_and_a_missing_picture_is_asked_for(api, laptop):
    seat = api.open_campaign()
    gm = sit(laptop(), seat)
    open_dialog(gm, "new_scene")
    with gm.expect_file_chooser() as choosing:
        button(gm, starting("A map")).click()
    choosing.value.set_files({"name": "Torn.dd2vtt", "mimeType": "", "buffer": b'{"format": 0'})
    square = gm.get_by_label("One square of the map, in yards")
    square.fill("3")
    button(gm, "Make the scene").click()
    expect(gm.locator("#new-scene .problem")).to_contain_text("cut short")

    gm.evaluate(DROP, as_bytes(map_file(image="")).decode())
    expect(gm.locator("#new-scene").get_by_label("Name", exact=True)).to_have_value("Wet cave")
    square.press("Enter")
    expect(gm.locator("#status")).to_have_attribute("data-scene", "Wet cave")
    expect(gm.get_by_text("that file has no picture")).to_be_visible()
    expect(gm.get_by_label("Width, in yards")).to_have_value("24")
