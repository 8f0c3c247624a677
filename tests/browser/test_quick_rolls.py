"""The rolls between fights, and how many taps each takes."""

from playwright.sync_api import expect

from tests.support.pages import button, catch_up, sit, site, starting  # noqa: F401
from tests.support.party import Party


def tapping(page, *controls):
    """Each control is one tap, and the last sends one command."""
    version = int(page.locator("body").get_attribute("data-version"))
    for control in controls:
        control.click()
    catch_up(page, version + 1)


def last_entry(page):
    return page.locator("#log .entry").last


def test_the_rolls_of_an_evening(api, laptop, phone):
    party = Party(api)
    gm, ann = sit(laptop(), party.gm), sit(phone(), party.ann)
    gms, anns = gm.locator("#dialog"), ann.locator("#dialog")

    tapping(ann, button(ann, "Make a roll"), button(anns, "Strength Fair 62%"))
    expect(last_entry(gm)).to_contain_text("Ace rolls Strength")
    tapping(ann, button(ann.locator("#between"), "Strength · 62%"))
    expect(gm.locator("#log").get_by_text("rolls Strength")).to_have_count(2)

    button(ann, "Make a roll").click()
    button(anns, "Against someone…").click()
    ann.evaluate("""new MutationObserver(() => { window.shown ||= latest.textContent; })
        .observe(document.getElementById("latest"), { childList: true })""")
    tapping(ann, anns.get_by_role("checkbox", name="Rat"), button(anns, "Roll the dice"))
    expect(anns).to_be_hidden()
    assert "Ace rolls Sneak" in ann.evaluate("window.shown")
    tapping(ann, button(ann, "Sneak against Rat"))
    expect(gm.locator("#log").get_by_text("Sneak against Rat's Perception")).to_have_count(2)

    good = gms.get_by_role("radio", name="Good")
    tapping(gm, button(gm, "Ask for a roll"), good, button(gms, "Search"))
    button(ann, starting("Roll Search")).click()
    expect(gm.locator("#asks")).to_contain_text("Search against Good: Ace")
    button(gm, starting("Roll it for Bo")).click()
    expect(last_entry(gm).locator(".verdict")).to_contain_text("Search against Good: ")

    button(gm, "Dice and cards").click()
    gms.get_by_label("Dice", exact=True).fill("3d6+1")
    gm.keyboard.press("Enter")
    expect(last_entry(gm).locator(".die")).to_have_count(3)
    tapping(gm, button(gm, "Dice and cards"), button(gms, "Draw"))
    expect(last_entry(gm).locator(".card")).to_be_visible()

    for who in ("ace", "bo", "rat"):
        catch_up(ann, party.gm.do("wound", who=who, level="hurt")["version"])
    button(ann.locator(".tabs"), "Sheet").click()
    button(anns, "Medicine").click()
    for name in ("Ace", "Bo", "Rat"):
        button(anns, starting(f"{name}: Hurt")).click()
        expect(anns.locator("#medicine-result")).to_contain_text(f"treats {name}")
    expect(button(anns, "Done")).to_be_visible()
