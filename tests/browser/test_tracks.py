"""A countdown, a chase and a duel, from the GM's laptop and a player's phone."""

from playwright.sync_api import expect

from tests.support.pages import button, sit, site, starting  # noqa: F401
from tests.support.party import Party

SURE = {"Guts": "Good", "Quick Draw": "Good"}


def with_real_dice(page, panel, total):
    button(page.locator(panel), "Options…").click()
    page.get_by_label("Real dice").fill(total)
    button(page, "Roll the dice").click()
    expect(page.locator("#dialog")).to_be_hidden()


def test_from_a_lit_fuse_to_a_shot(api, laptop, phone):
    party = Party(api)
    party.gm.do("set_options", options={"typed_dice": True})
    for who in ("ace", "rat"):
        party.gm.do("edit", who=who, sheet={"weapons": ["Revolver"], "skills": SURE})
    gm, ann = sit(laptop(), party.gm), sit(phone(), party.ann)
    dialog = gm.locator("#dialog")

    def open_tracks():
        button(gm, "Menu").click()
        button(dialog, "Tracks and chases").click()

    expect(ann.locator("#tracks")).to_be_hidden()
    open_tracks()
    dialog.get_by_label("A new track").fill("Fuse")
    dialog.get_by_label("Steps").fill("2")
    button(dialog, "Make a countdown").click()
    button(gm.locator("#tracks"), "Step Fuse on").click()
    fuse = ann.get_by_role("group", name="Fuse")
    expect(fuse).to_contain_text("1 left")
    expect(fuse).to_be_in_viewport()

    button(gm, "Ask for a roll").click()
    dialog.get_by_label("It moves a track").select_option("Fuse")
    button(dialog, "Agility").click()
    expect(ann.locator("#asks")).to_contain_text("A failure moves Fuse.")
    with_real_dice(ann, "#asks", "-2")
    expect(fuse).to_contain_text("Run out")
    party.gm.do("cancel_ask", who="bo")

    party.gm.do("add_track", name="The posse closes in on the old mill", steps=20)
    open_tracks()
    dialog.get_by_text("Rename", exact=True).first.click()
    dialog.get_by_label("A new name for Fuse").fill("The fuse in the cellar")
    button(dialog, "Rename it").click()
    expect(fuse).to_contain_text("The fuse in the cellar")
    expect(ann.locator("#tracks").get_by_text("0 of 20")).to_be_in_viewport(ratio=1)
    button(dialog, starting("A chase")).click()
    button(dialog, "Start the chase").click()
    button(ann, starting("Catch Rat")).click()
    expect(gm.locator("#log")).to_contain_text("Ace rolls Agility against Rat's Agility")
    party.gm.do("move_runner", who="ace", spaces=10)
    expect(ann.get_by_role("group", name="The chase")).to_contain_text("Ace has caught Rat")
    button(gm, "Put the chase away").click()

    open_tracks()
    button(dialog, starting("A duel")).click()
    button(dialog, "Call the duel").click()
    button(ann, starting("Stare Rat down")).click()
    button(gm, starting("Rat stares")).click()
    expect(button(gm, starting("Rat draws"))).to_be_visible()
    with_real_dice(gm, "#duel", "-3")
    with_real_dice(ann, "#duel", "+3")
    expect(gm.locator("#log")).to_contain_text("Ace outdraws Rat and shoots first")
    button(ann, starting("Fire at Rat")).click()
    expect(gm.locator("#log .entry").last).to_contain_text("Ace shoots at Rat")
