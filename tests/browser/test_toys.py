"""Accursed Toys in a real browser: the GM on a laptop, and a player on a small touch screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.action_bar import main_button, tap, tap_floor
from tests.support.pages import button, site, starting  # noqa: F401


@pytest.fixture
def gm(laptop):
    gm = laptop()
    gm.goto("/")
    gm.get_by_label("Campaign name").fill("Under the Bed")
    gm.get_by_role("radio", name="Accursed Toys").check()
    gm.get_by_role("button", name="Open the table").click()
    return gm


@pytest.fixture
def invited(gm, phone):
    """A player who has opened the invite and typed a name."""
    ann = phone()
    ann.goto(gm.get_by_label("Invite link").input_value())
    ann.get_by_label("Your name").fill("Ann")
    button(gm, "Close").click()
    return ann


def add_foe(gm, name):
    button(gm, "+ Add").click()
    gm.locator("dialog .tile", has_text=name).click()
    expect(gm.locator("#roster")).to_contain_text(name)


def lay_a_floor(gm):
    gm.evaluate(
        """() => {
            const lay = document.body.appendChild(document.createElement("button"));
            lay.dataset.command = '{"do": "lay_mat"}';
            lay.click();
            lay.remove();
        }"""
    )


def build_a_dragon(ann):
    ann.get_by_role("button", name="Build your own toy").tap()
    form = ann.locator("#sheet-form")
    expect(form).to_contain_text("left to pick: 1 Great, 3 Good, 5 Fair and 7 Mediocre")
    form.get_by_label("Name", exact=True).fill("Sock Dragon")
    form.get_by_label("Repairability").select_option("Superb")
    skills = form.locator("[data-rows='sheet.skills'] [data-row]")
    skills.nth(0).get_by_label("Skill").fill("Brawl")
    skills.nth(1).get_by_label("Skill").fill("Repair")
    # With Superb Repairability, this mends a Deep wound whatever the dice show.
    skills.nth(1).get_by_label("Level").select_option("Legendary")
    expect(form).to_contain_text("left to pick: 3 Good, 5 Fair and 7 Mediocre")
    expect(form).to_contain_text("More than the game suggests: 1 Legendary")
    form.get_by_label("Attack", exact=True).fill("Static zap")
    form.get_by_label("Fire", exact=True).select_option("vulnerable")
    form.get_by_label("Body parts").fill("head, body, arms, legs, tail")
    form.get_by_label("Repair materials").fill("wool")
    button(form, "Bring to the table").tap()


def test_a_toy_is_built_moved_wounded_and_repaired(gm, invited):
    ann = invited
    build_a_dragon(ann)
    add_foe(gm, "Pin Cushion")  # slower than the dragon
    lay_a_floor(gm)
    expect(gm.locator("#token-sock-dragon")).to_be_visible()
    button(gm, "Start the fight").click()

    prompt, token = ann.locator("#prompt"), gm.locator("#token-sock-dragon")
    expect(prompt).to_contain_text("2 actions left")
    expect(prompt).to_contain_text("Static zap")
    start = token.get_attribute("data-at")
    tap_floor(ann, "sock-dragon", "pin-cushion", down=-7.5)
    tap(button(prompt, starting("Move 7")))
    expect(gm.locator("#log")).to_contain_text(re.compile(r"Sock Dragon moves 7(\.\d)? inches"))
    expect(token).not_to_have_attribute("data-at", start)
    moved = token.get_attribute("data-at")
    expect(ann.locator("#token-sock-dragon")).to_have_attribute("data-at", moved)

    tap_floor(ann, "sock-dragon", "pin-cushion", down=14)
    expect(prompt).to_contain_text("inches, and Sock Dragon can move 12.")
    tap(button(prompt, "Cancel"))
    expect(prompt).to_contain_text("1 action left")
    expect(token).to_have_attribute("data-at", moved)

    button(gm, "Wound").click()
    gm.locator("dialog .tile", has_text="Sock Dragon").click()
    gm.get_by_role("radio", name="Deep", exact=True).check()
    gm.get_by_label("Part, if it lands as Deep").select_option("tail")
    gm.get_by_label("Damage type").select_option("Fire")
    button(gm, "Give the wound").click()
    figure = ann.locator("#own .figure")
    expect(figure.locator(".part.torn")).to_have_class(re.compile("tail"))
    expect(figure).to_contain_text("tail: 1 Deep wound, −1")

    prompt.get_by_role("radio", name="Repair", exact=True).tap()
    expect(prompt).to_contain_text("Needs Superb · 1 action · 100%")
    tap(button(prompt, "Repair Sock Dragon · 100%"))
    expect(prompt.locator(".problem")).to_contain_text("needs new materials: wool")
    prompt.get_by_label("I have the materials").tap()
    tap(main_button(ann))
    expect(gm.locator("#log")).to_contain_text(re.compile(r"Deep wound \(tail\): [^:]*mended"))
    expect(figure.locator(".part.torn")).to_have_count(0)
    expect(prompt).to_contain_text("Pin Cushion's turn")
    assert ann.evaluate("document.documentElement.scrollWidth") == 360

    # Between fights, the dialog stays open from one try to the next, and shows how each went.
    for _ in range(2):
        gm.get_by_role("button", name="Give Sock Dragon a Scratch").click()
        expect(gm.locator("#row-sock-dragon [aria-busy]")).to_have_count(0)
    button(gm, "Menu").click()
    button(gm.locator("dialog"), "End the fight").click()
    expect(ann.locator("#hurt")).to_be_visible()
    button(ann.locator("#hurt"), "Sock Dragon").tap()
    dialog = ann.locator("dialog")
    button(dialog, "Repair").tap()
    expect(dialog.locator("#repair-result")).to_contain_text("mended")
    button(dialog, "Repair").tap()
    expect(dialog).to_contain_text("has no wound to mend")


def test_an_attack_is_remembered_and_the_gm_ends_a_turn_with_one(gm, invited):
    ann = invited
    ann.get_by_role("button", name="Patience Patch").tap()
    expect(gm.locator("#roster")).to_contain_text("Patience Patch")
    add_foe(gm, "Pin Cushion")
    add_foe(gm, "Vacuum Cleaner")  # too durable for Patience to do more than scratch
    button(gm, "Start the fight").click()

    prompt = ann.locator("#prompt")
    prompt.get_by_role("radio", name="Seam ripper").tap()
    prompt.get_by_role("radio", name="Vacuum Cleaner").tap()
    expect(main_button(ann)).to_contain_text("Attack Vacuum Cleaner twice")
    button(prompt, "Once").tap()
    expect(gm.locator("#log")).to_contain_text("attacks Vacuum Cleaner with Seam ripper")
    expect(prompt).to_contain_text("1 action left")
    expect(prompt.get_by_role("radio", name="Seam ripper")).to_be_checked()
    expect(prompt.get_by_role("radio", name="Vacuum Cleaner")).to_be_checked()

    button(gm, "End Patience Patch's turn").click()
    expect(prompt).to_contain_text("Vacuum Cleaner's turn")
    gm.get_by_text("change", exact=True).click()
    button(gm, "Attack once, and end turn").click()
    expect(gm.locator("#log")).to_contain_text("Vacuum Cleaner attacks Patience Patch")
    expect(prompt).to_contain_text("Pin Cushion's turn")


def test_an_opened_tab_keeps_its_choices_and_follows_the_table(gm, invited):
    ann = invited
    ann.get_by_role("button", name="Patience Patch").tap()
    expect(gm.locator("#roster")).to_contain_text("Patience Patch")
    add_foe(gm, "Pin Cushion")
    button(gm, "Start the fight").click()

    gm.get_by_text("Act for Patience Patch").click()
    for page in (ann, gm):
        page.locator("#prompt .more summary").click()
        page.locator("#prompt").get_by_role("radio", name="Check").check()
        page.get_by_label("Difficulty").select_option("Superb")
        expect(page.locator("#prompt .aim-line:visible")).to_contain_text("against Superb")
    gm.get_by_role("button", name="Give Patience Patch a Deep").click()
    for page in (ann, gm):
        expect(page.get_by_role("group", name="Also uses these hurt parts")).to_be_visible()
        expect(page.get_by_label("Difficulty")).to_have_value("Superb")

    button(ann, starting("Roll the dice")).tap()
    expect(gm.locator("#log")).to_contain_text("Superb")
    for page in (ann, gm):
        expect(button(page, starting("Attack Pin Cushion"))).to_be_visible()
