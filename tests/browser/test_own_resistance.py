"""A player resists a power from a phone, and the GM rolls for one who is away."""

from playwright.sync_api import expect

from tests.support.pages import button, sit, site, starting  # noqa: F401
from tests.support.party import story

RESIST = {"trait": "Health", "difficulty": "Good"}
HOWL = {
    "name": "Howl",
    "aim": {"shape": "enemies"},
    "effects": [{"condition": {"name": "Shaken", "modifier": -1}, "resist": RESIST}],
}


def test_a_resistance_takes_a_chip_and_real_dice_in_one_tap(api, laptop, phone):
    gm = api.open_campaign()
    ann, bob = api.join(gm.invite, "Ann"), api.join(gm.invite, "Bob")
    ann.do("add", sheet={"id": "ada", "name": "Ada"})
    bob.do("add", sheet={"id": "doc", "name": "Doc"})
    gm.do("add", sheet={"id": "wolf", "name": "Wolf", "side": "foes", "powers": [HOWL]})
    gm.do("set_options", options={"own_resistance": True, "typed_dice": True})
    gm.do("give_chip", who="ada", chip="blue")
    marshal, player = sit(laptop(), gm), sit(phone(), ann)
    gm.do("use", who="wolf", power="Howl")

    asks = player.locator("#asks")
    expect(asks.get_by_role("heading", name="Ada, resist Howl")).to_be_in_viewport()
    expect(button(asks, starting("Roll Health"))).to_contain_text("38%")
    expect(chip := button(asks, starting("Blue chip"))).to_contain_text("81%")
    asks.get_by_label("Real dice").fill("nine")
    chip.tap()
    expect(asks).to_contain_text("is not a roll")
    asks.get_by_label("Real dice").fill("-1")
    chip.tap()
    expect(asks.get_by_role("heading")).to_have_count(0)
    assert "rolls Health to resist Howl: Good, success" in story(ann)[-1]

    button(marshal, "Roll it for Doc").click()
    expect(marshal.get_by_text("Waiting for a roll")).to_have_count(0)
    assert any("Doc rolls Health to resist Howl" in line for line in story(bob))
