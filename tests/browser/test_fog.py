"""Exploring in the fog, by finger and keyboard, with the GM looking on."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.fog import BACK_ROOM, build_house
from tests.support.pages import button, sit, site, starting  # noqa: F401
from tests.support.party import Party
from tests.support.scene import expect_at, spot

_DARKNESS = """([x, y, wanted]) => {
  const canvas = document.querySelector("#scene-fog > :last-child");
  const at = canvas && [(x / 40) * canvas.width, (y / 20) * canvas.height];
  const alpha = canvas?.getContext("2d").getImageData(...at, 1, 1).data[3];
  return canvas && wanted === (alpha > 250 ? "black" : alpha > 5 ? "dim" : "bright");
}"""


def expect_floor(page, x, y, light):
    page.wait_for_function(_DARKNESS, arg=[x, y, light])


def test_a_player_opens_a_door_and_goes_round_while_the_gm_looks_on(api, visitors, laptop):
    party, loaded = Party(api), []
    build_house(party.gm.do)
    party.gm.do("show_scene", scene="house")
    for who, to in {"ace": [15, 10], "bo": [2, 2], "rat": BACK_ROOM}.items():
        party.gm.do("place", who=who, to=to)
    ann = visitors.open(**PHONE, reduced_motion="reduce")
    ann.on("requestfinished", lambda one: loaded.append((one.resource_type, one)))
    sit(ann, party.ann)
    expect(button(ann, "Nearby")).to_be_visible()
    expect_floor(ann, 25, 10, "black")
    sizes = [one.sizes() for kind, one in list(loaded) if kind != "image"]
    assert sum(one["responseHeadersSize"] + one["responseBodySize"] for one in sizes) < 120_000
    assert spot(ann, 20, 10)[0] < 360 - 22  # the door has a finger's room

    gm = sit(laptop(), party.gm)
    expect_floor(gm, 25, 10, "dim")
    gm.wait_for_load_state("networkidle")
    gm.mouse.click(*spot(gm, 20, 10), button="right")  # the page's first touch of the scene
    expect(button(gm, "Lock")).to_be_visible()
    button(gm, "Look as they do").click()
    expect_floor(gm, 25, 10, "black")
    expect(gm.locator("#token-rat")).to_have_count(0)

    ann.touchscreen.tap(*spot(ann, 20, 10))  # too far, so Ace walks up to it
    expect(ann.locator("#scene-announcer")).to_have_text("Rat is 12 yards east.")
    expect(ann.locator("#announcer")).to_have_text("Rat comes into sight")
    for page in (ann, gm):
        expect_floor(page, 25, 10, "bright")
        expect_at(page, "rat", *BACK_ROOM)
    for who in ("ace", "rat"):
        expect(ann.locator(f"#token-{who}")).to_be_in_viewport(ratio=1)

    ann.locator("#token-ace").press("l")
    button(ann, starting("Close the door")).press("Enter")
    expect(ann.locator("#token-rat")).to_contain_text("last seen here")
    expect_floor(ann, 25, 10, "dim")
    button(gm, "Look as they do").click()
    expect(gm.locator("#token-rat")).to_contain_text("out of their sight")

    gm.mouse.click(*spot(gm, 20, 10))
    expect_floor(ann, 25, 10, "bright")
    party.gm.do("place", who="ace", to=[19, 14])
    expect_at(ann, "ace", 19, 14)
    ann.touchscreen.tap(*spot(ann, 23, 12))
    expect(ann.locator("[data-sketch=way] polyline").last).to_be_visible()
    assert party.gm.view()["combatants"]["ace"]["at"] == [19, 14]
    button(ann, starting("Go 6.")).tap()
    expect_at(gm, "ace", 23, 12)
