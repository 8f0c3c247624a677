"""From the close of a session to a bought level, an approved gift and a reroll."""

from playwright.sync_api import expect

from tests.support.pages import button, sit, site, starting  # noqa: F401


def test_the_party_is_paid_in_four_taps_and_a_player_spends_it(api, laptop, phone):
    marshal = api.open_campaign()
    player = api.join(marshal.invite, "Ann")
    marshal.do("add", seat=player.id, sheet={"id": "ada", "name": "Ada", "skills": {"Sneak": -2}})
    for name in ("Bo", "Cy", "Doc"):
        marshal.do("add", sheet={"name": name})
    marshal.do("open_session")
    gm, ann = sit(laptop(), marshal), sit(phone(), player)
    ann.on("dialog", lambda question: question.accept())

    button(gm, "Close the session…").click()
    gm.get_by_role("radio", name="4", exact=True).click()
    gm.get_by_role("radio", name="Legend").click()
    button(gm, "Award and close").click()
    button(ann, "Spend 4 Bounty Points").tap()
    assert all("legend" in one["chips"] for one in marshal.view()["combatants"].values())

    button(ann, starting("Sneak")).tap()
    expect(ann.locator("#dialog-title")).to_have_text("2 Bounty Points")
    ann.get_by_text("Something else").tap()
    ann.get_by_label("What it is").fill("Flare")
    button(ann, "Ask the Marshal").tap()
    button(gm, starting("Approve, for Ada")).click()
    expect(gm.get_by_text("gains a trick").last).to_be_visible()

    button(ann, "Close").tap()
    for _ in range(2):
        marshal.do("give_chip", who="ada", chip="white")
    marshal.do("set_options", options={"typed_dice": True})
    player.do("check", who="ada", trait="Sneak", difficulty="Fair", typed="-2")
    button(ann, "Reroll Sneak for two white chips").tap()
    expect(gm.get_by_text("to roll Sneak again").last).to_be_visible()
