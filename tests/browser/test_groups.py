"""A group is one row, one place and one press."""

from playwright.sync_api import expect

from tests.support.pages import button, show_tab, sit, site  # noqa: F401
from tests.support.party import Party, story

GUN = {"name": "Revolver", "kind": "ranged", "state": "drawn"}
SHEETS = {
    "deadlands": {"name": "Bandit", "weapons": [GUN], "skills": {"Shootin'": "Terrible"}},
    "toys": {"name": "Dust Bunny", "attributes": {"Strength": "Terrible"}},
}


def facing(api, rules, count):
    """The first of the group has the turn."""
    party = Party(api, rules)
    party.gm.do("remove", who="rat")
    party.gm.do("add_scene", id="street", name="Main Street", width=48, height=32)
    party.gm.do("show_scene", scene="street")
    party.gm.do("add", sheet=SHEETS[rules] | {"side": "foes"}, count=count, grouped=True)
    members = [who for who, one in party.gm.view()["combatants"].items() if one["group"]]
    party.to_turn_of(members[0])
    return party, members


def seated(page, seat):
    sit(page, seat)
    if (dismiss := page.locator("[data-dismiss=missed]")).count():
        dismiss.click()
    return page


def test_eight_bandits_fire_at_their_own_targets_and_cover_in_four_taps(api, laptop):
    party, _ = facing(api, "deadlands", 8)
    gm = seated(laptop(), party.gm)
    expect(gm.locator(".aim-row:visible")).to_contain_text("4 at Ace")
    taps = (
        gm.locator(".change summary:visible"),
        gm.get_by_role("radiogroup", name="Ace's cover").get_by_text("Good cover"),
        gm.get_by_role("radiogroup", name="Bo's cover").get_by_text("Some cover"),
        button(gm, "Play all eight"),
    )
    for tap in taps[:-1]:
        tap.click()
    expect(gm.locator(".plan li", has_text="some cover)")).to_have_count(4)
    taps[-1].click()
    entry = gm.locator("#log .entry", has=gm.locator(".summary"))
    expect(entry).to_contain_text("Bandit ×8 attack")
    expect(entry.get_by_text("shoots at").first).to_be_hidden()
    entry.get_by_text("Each blow").click()
    expect(entry.locator("details .line", has_text="cover +2").first).to_be_visible()
    expect(entry.locator("details .line", has_text="cover +1").first).to_be_visible()


def test_the_gm_changes_a_target_and_picks_a_place_and_both_outlast_a_push(api, laptop):
    party, (first, second, _) = facing(api, "toys", 3)
    gm = seated(laptop(), party.gm)
    gm.locator(".change summary:visible").click()
    was = party.gm.view()["combatants"]
    gm.get_by_label("Dust Bunny 1's target").select_option(label="No attack")
    expect(gm.locator(f"#plan-{first}")).to_contain_text("does nothing")
    gm.get_by_label("Dust Bunny 2's target").select_option(label="No attack")
    gm.get_by_label("Dust Bunny 2's move").select_option(label="Pick a place…")
    gm.locator(".scene").click(position={"x": 400, "y": 150})
    expect(gm.locator(f"#plan-{second}")).to_contain_text("moves")
    party.ann.do("say", text="Look out")
    expect(gm.locator("#log")).to_contain_text("Look out")
    button(gm, "Play all three").click()
    expect(gm.locator("#log .summary")).to_contain_text("1 does nothing")
    now = party.gm.view()["combatants"]
    assert now[first]["at"] == was[first]["at"]
    assert now[second]["at"] != was[second]["at"]


def test_ten_dust_bunnies_take_one_tap_and_flee_in_two(api, laptop, phone):
    party, members = facing(api, "toys", 10)
    gm, ann = seated(laptop(), party.gm), seated(phone(), party.ann)
    expect(ann.locator("#felt .place:visible")).to_have_count(3)
    ann.locator("#felt summary").tap()
    party.gm.do("give_turn", who=members[-1])
    expect(ann.locator(f"#place-{members[-1]}")).to_be_in_viewport()
    party.gm.do("undo")
    button(gm, "Play all ten").click()
    expect(gm.locator("#log .summary")).to_contain_text("Dust Bunny ×10")

    show_tab(ann, "cast")
    expect(ann.locator("#roster .who:visible")).to_have_count(2)
    ann.locator("#roster summary").tap()
    gm.locator("#roster summary").click()
    button(gm.locator("#roster"), "Flee").click()
    expect(ann.locator("#roster summary")).to_contain_text("10 fled")
    expect(ann.locator("#roster .who:visible")).to_have_count(12)
    show_tab(ann, "table")
    expect(ann.locator("#verdict")).to_have_text("Every foe in sight is out of the fight")
    expect(ann.locator("#verdict")).to_be_in_viewport()
    assert "Dust Bunny ×10 flee" in story(party.bob)
