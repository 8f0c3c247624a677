import base64
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.support.pages import button, open_dialog, sit, site  # noqa: F401
from tests.support.party import Party, Tab

SCRIPT_LOADED = (
    """() => import(new URL("faces.js", document.querySelector("[src$='/table.js']").src))"""
)
CARRY = """([type, text]) => {
    const carried = new DataTransfer();
    carried.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], "me.png"));
    const options = { bubbles: true, clipboardData: carried, dataTransfer: carried };
    const kind = type === "drop" ? DragEvent : ClipboardEvent;
    document.activeElement.dispatchEvent(new kind(type, options));
}"""


def stripes():
    """Red, green and blue squares, from the left."""
    picture, file = Image.new("RGB", (900, 300)), BytesIO()
    for index, colour in enumerate(("red", "lime", "blue")):
        picture.paste(colour, (300 * index, 0, 300 * (index + 1), 300))
    picture.save(file, "PNG")
    return file.getvalue()


def colours(party, who):
    """Which of red, green and blue is strongest at the stored portrait's left and right edges."""
    slug = party.gm.view()["combatants"][who]["sheet"]["portrait"]
    with Image.open(BytesIO(Tab.of(party.gm).get(f"portrait/{slug}").content)) as stored:
        edges = [stored.getpixel((x, 128)) for x in (8, 247)]
    return "".join("RGB"[pixel.index(max(pixel))] for pixel in edges)


def test_a_player_picks_a_face_and_then_crops_a_portrait_by_dragging(api, phone):
    party = Party(api, "toys")
    party.gm.do("start")
    ann = sit(phone(), party.ann)
    head = button(ann, "Change the face").locator("img")
    open_dialog(ann, "character?who=ace")
    head.tap()
    button(ann, "More faces").tap()
    expect(ann.locator("#dialog")).to_have_attribute("data-shown", "face?who=ace&page=1")
    chosen = button(ann, "Duck").locator("img").get_attribute("src")
    button(ann, "Duck").tap()
    expect(head).to_have_attribute("src", chosen)

    head.tap()
    ann.evaluate(SCRIPT_LOADED)
    with ann.expect_file_chooser() as chooser:
        button(ann, "Upload a portrait").tap()
    chooser.value.set_files({"name": "me.png", "mimeType": "image/png", "buffer": stripes()})
    canvas = ann.locator(".cropper canvas")
    canvas.hover()
    box = canvas.bounding_box()
    ann.mouse.down()
    ann.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2)
    ann.mouse.up()
    button(ann, "Use this portrait").tap()
    expect(head).to_have_js_property("naturalWidth", 256)
    assert colours(party, "ace") == "RG"

    head.tap()
    button(ann, "Take the portrait off").tap()
    expect(head).to_have_attribute("src", chosen)


def test_the_gm_drops_or_pastes_a_groups_portrait_and_crops_it_by_keyboard(api, laptop):
    party = Party(api)
    party.gm.do("add", ready_made="Bandit", count=2, grouped=True)
    gm = sit(laptop(), party.gm)
    open_dialog(gm, "face?who=bandit-1")
    gm.evaluate(SCRIPT_LOADED)
    gm.evaluate(CARRY, ["drop", base64.b64encode(b"Wanted").decode()])
    expect(gm.get_by_text("That file is not a PNG")).to_be_visible()
    gm.evaluate(CARRY, ["paste", base64.b64encode(stripes()).decode()])
    expect(gm.locator(".cropper canvas")).to_be_focused()
    for key in ["+"] * 3 + ["ArrowLeft"] * 16:
        gm.keyboard.press(key)
    button(gm, "Use this portrait").click()
    expect(button(gm, "Change the face")).to_be_visible()
    assert colours(party, "bandit-2") == "GB"
    assert party.gm.view()["mat"] is None
