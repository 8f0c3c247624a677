"""A GM opens a Fudge campaign, makes it their own, and hands its rules to another."""

from playwright.sync_api import expect

from tests.support.pages import button, expect_live, site, starting  # noqa: F401


def paste(field, text):
    field.evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def open_house_rules(page):
    button(page, "Menu").click()
    button(page.locator("#dialog"), "House rules").click()
    expect(page.locator("#listed-skills option").first).to_be_attached()  # its script has run


def open_campaign(page, start):
    page.goto("/")
    page.get_by_label("Campaign name").fill("The Fens")
    expect(page.get_by_text("Start from")).to_be_hidden()
    page.get_by_role("radio", name=starting("Fudge")).check()
    page.get_by_role("radio", name=start).check()
    button(page, "Open the table").click()
    button(page, "To the table").click()
    expect_live(page)
    return page


def test_house_rules_are_written_on_a_phone_and_opened_by_another_gm(phone, laptop, tmp_path):
    gm = open_campaign(phone(), "Fantasy")
    button(gm, "Menu").tap()
    button(gm, "Add a hero").tap()
    button(gm, starting("Fenwick")).tap()
    expect(gm.locator("#dialog")).to_be_hidden()
    open_house_rules(gm)
    attributes, skills, wounds = (
        gm.locator(f"[data-rows={name}]") for name in ("attributes", "skills", "wounds")
    )
    gm.get_by_label("Level +4").fill("Mythic")
    gm.get_by_label("Level +5").fill("Good")
    attributes.get_by_role("textbox").first.fill("Brawn")
    expect(gm.get_by_role("combobox", name="Added to damage")).to_have_value("Brawn")
    attributes.get_by_role("button", name="Remove").nth(4).tap()
    expect(gm.get_by_role("combobox", name="Against fear")).to_have_value("")
    button(wounds, "+ Wound").tap()
    gm.keyboard.type("Bruised")
    wounds.get_by_label("Damage ≥").last.fill("2")
    button(gm, "Clear the skills").tap()
    button(skills, "+ Skill").tap()
    paste(skills.get_by_role("textbox"), "Poling\nEel Fishing, Sorcery\n")
    button(gm, "Save the rules").tap()
    expect(gm.locator(".rungs .problem")).to_have_text("“Good” is on the ladder twice.")
    expect(gm.get_by_label("Level +5")).to_be_focused()

    gm.reload()
    open_house_rules(gm)
    expect(gm.get_by_role("combobox", name="Added to damage")).to_have_value("Brawn")
    expect(wounds.get_by_role("textbox").nth(1)).to_have_value("Bruised")
    gm.get_by_label("Level +5").fill("Godlike")
    expect(gm.locator(".preview")).to_contain_text("Spirit is lost from every sheet")
    expect(gm.locator("[name=warned]")).to_have_value(starting("Spirit is lost"))
    button(gm, "Save the rules").tap()
    expect(gm.locator("#dialog")).to_be_hidden()

    open_house_rules(gm)
    expect(gm.get_by_text("Unsent draft")).to_be_hidden()
    button(gm, "Starting sets and files").tap()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download this ruleset").tap()
    download.value.save_as(file := tmp_path / "fens.json")

    other = open_campaign(laptop(), "The defaults")
    open_house_rules(other)
    button(other, "Starting sets and files").click()
    other.get_by_label("Open a ruleset file").set_input_files(file)
    expect(other.locator("#ruleset-preview")).to_contain_text("Superb, Mythic, Godlike.")
    button(other, "Play by these rules").click()
    expect(other.locator("#dialog")).to_be_hidden()
    button(other, "Menu").click()
    with other.expect_popup() as opened:
        other.get_by_role("link", name="Rules", exact=True).click()
    rules = opened.value.locator("article")
    expect(rules).to_contain_text("Those on offer are Poling, Eel Fishing and Sorcery")
    expect(rules).to_contain_text("Scratch up to 4, and Bruised from 5")
    expect(rules).to_contain_text("Brawn in melee")
