"""The picker of conditions, and a fear check."""

from playwright.sync_api import expect

from tests.support.pages import button, sit, site, starting  # noqa: F401

BUNNIES = ("Dust Bunny 1", "Dust Bunny 2", "Dust Bunny 3")


def test_a_usual_condition_on_three_foes_takes_five_taps_and_a_fear_check_two(api, laptop):
    gm = api.open_campaign(rules="toys")
    gm.do("add", ready_made="Old Marmalade")
    gm.do("add", ready_made="Dust Bunny", count=3)
    page = sit(laptop(), gm)
    dialog, cast = page.locator("#dialog"), page.get_by_role("region", name="The cast")
    page.evaluate("addEventListener('pointerdown', () => { window.taps += 1; }, true)")

    def taps_to_give(name):
        page.evaluate("window.taps = 0")
        button(cast, "Conditions").click()
        for bunny in BUNNIES:
            dialog.get_by_role("checkbox", name=bunny).click()
        button(dialog, starting(name)).click()
        expect(dialog).to_be_hidden()
        expect(button(cast, starting(f"End {name}"))).to_have_count(3)
        return page.evaluate("window.taps")

    assert taps_to_give("Prone") == 5
    gm.do("lay_mat")
    expect(page.locator("#token-dust-bunny-1")).to_be_visible()
    assert taps_to_give("Burning") == 5
    expect(page.locator("#token-dust-bunny-3")).to_contain_text("Prone, Burning")
    button(cast, starting("End Prone")).last.click()
    expect(page.locator("#token-dust-bunny-3")).not_to_contain_text("Prone")

    button(cast, "Ask for a roll").click()
    button(dialog, starting("Fear check")).click()
    expect(page.get_by_text("or Afraid")).to_contain_text("Courage against Fair")

    button(cast, "Conditions").click()
    dialog.get_by_role("checkbox", name=BUNNIES[1]).click()
    button(dialog, "Write your own…").click()
    expect(dialog.get_by_role("heading", name="A condition of your own")).to_be_visible()
    expect(dialog.get_by_role("checkbox", name=BUNNIES[1])).to_be_checked()
