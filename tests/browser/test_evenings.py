"""Whole evenings of Deadlands by the pages alone, at an address such as phones see."""

import re

from playwright.sync_api import expect

from tests.support.browser import HOST
from tests.support.pages import Evening, button, expect_live, starting
from tests.support.servers import SEEDED, Server, free_port


def cards(page, region):
    return page.locator(f"{region} [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")


def wounds(page, level):
    return page.locator("#own").get_by_role("img", name=starting(f"{level}: "))


def add_foe(evening, name, *, hidden=False):
    button(evening.gm, "+ Add").click()
    evening.gm.get_by_label("Hidden").set_checked(hidden)
    evening.press(
        evening.gm.locator("dialog .tile").filter(has=evening.gm.get_by_text(name, exact=True))
    )


def restart(site, pages):
    site.stop()
    for page in pages:
        expect(page.locator("#connection")).not_to_have_text("live")
    site.start()
    for page in pages:
        expect_live(page)


def hold_and_interrupt(evening, ann):
    evening.play_until("Cora Vance")
    evening.press(button(ann, "Hold"))
    evening.play_until("Bandit")
    gm = evening.gm
    gm.locator("#prompt .more > summary").click()
    gm.locator("#prompt .choice", has_text="Other").click()
    gm.get_by_label("What does").fill("lights the fuse")
    gm.locator("form:visible .change > summary").click()
    evening.press(button(gm, re.compile("and keep the turn$")))
    expect(ann).to_have_title(starting("▶ Bandit"))
    evening.press(button(ann, starting("Interrupt")))
    expect(gm.locator("#log")).to_contain_text(re.compile("Cora Vance .*interrupts? Bandit"))
    evening.play_until("Cora Vance")  # at once, or next if the interruption fails its roll
    button(ann, "End turn").click()
    expect(ann.locator("#bar-notice")).to_contain_text("Press again")
    evening.end_turn()


def test_a_gm_and_two_players_fight_four_rounds_through_a_restart(site, laptop, phone):
    evening = Evening(laptop(), "Coffin Creek")
    gm = evening.gm
    ann = evening.join(phone(), "Ann", "Cora Vance")
    bob = evening.join(phone(), "Bob", "Teo Arriaga")
    expect(gm.locator("#company")).to_have_text("3 of 3 here")
    add_foe(evening, "Bandit")
    evening.press(button(gm, "Start the fight and deal"))
    assert set(cards(ann, "body")) & set(cards(bob, "#now")) == set()
    hold_and_interrupt(evening, ann)

    evening.press(button(gm, "Give Teo Arriaga a Hurt wound"))
    expect(wounds(bob, "Hurt")).to_have_accessible_name("Hurt: 1 of 2")
    evening.press(button(gm, "Give Teo Arriaga a Very Hurt wound"))
    evening.press(button(gm, starting("↶ Undo: Teo Arriaga")))
    expect(wounds(bob, "Very Hurt")).to_have_accessible_name("Very Hurt: 0 of 2")

    while evening.headline != "A deal is due":
        evening.end_turn()
    assert evening.round == 4
    evening.press(button(gm, "Deal the cards"))
    pages = (gm, ann, bob)
    lasting = "main > :not(#latest)"  # that one fades by itself
    dealt = [cards(page, lasting) for page in pages]
    restart(site, pages)
    assert [cards(page, lasting) for page in pages] == dealt
    evening.keep_cards()
    assert cards(ann, "#felt") == cards(bob, "#felt") == cards(gm, "#felt")
    for _ in range(3):
        evening.end_turn()
    expect(ann.locator("#status")).to_contain_text("Round 5")
    expect(wounds(bob, "Hurt")).to_have_accessible_name("Hurt: 1 of 2")


def draw_a_character(evening, ann):
    evening.press(button(ann, "Draw six cards"))
    expect(ann.locator("dialog .drawn [data-card]")).to_have_count(6)
    agility, strength, health, *rest = cards(ann, ".drawn")
    button(ann, starting("Agility")).tap()
    button(ann, starting("Health")).tap()
    assert cards(ann, ".drawn") == [health, strength, agility, *rest]
    expect(ann.locator("[name='attributes.Agility']")).to_have_value(health)
    button(ann, "Next: skills").tap()
    for skill in ("Shootin'", "Quick Draw"):
        ann.get_by_role("radiogroup", name=skill).get_by_label("Superb").tap()
    button(ann, "Next: a name").tap()
    button(ann, "Bring to the table").tap()
    expect(ann.locator("dialog .problem")).to_have_text("Name is needed.")
    ann.get_by_label("Name", exact=True).fill("Belle")
    evening.press(button(ann, "Bring to the table"))


def learn_a_hex(evening, ann):
    button(ann, "Sheet").tap()
    button(ann, "Edit").tap()
    ann.locator("dialog summary", has_text="Hexes").tap()
    button(ann, "+ Hex").tap()
    ann.get_by_label("Hex", exact=True).fill("Dust Devil")
    ann.get_by_label("Wind cost").fill("2x6")
    button(ann, "Save").tap()
    expect(ann.get_by_label("Wind cost")).to_have_accessible_description(re.compile("2x6"))
    expect(ann.get_by_label("Hex", exact=True)).to_have_value("Dust Devil")
    ann.get_by_label("Wind cost").fill("1d6")
    evening.press(button(ann, "Save"))


def roll_well(evening, page, label):
    """With real dice, so that the story goes one way."""
    form = page.locator("form:visible", has=page.get_by_label("Real dice"))
    expect(form.locator(".go")).to_have_text(starting(label))
    if form.get_by_label("Real dice").is_hidden():
        form.locator(".change > summary").click()
    form.get_by_label("Real dice").fill("3")
    evening.press(form.locator(".go"))


def test_a_character_drawn_by_cards_wins_a_gunfight_casts_a_hex_and_heals(laptop, phone):
    evening = Evening(laptop(), "Coffin Creek")
    gm, log = evening.gm, evening.gm.locator("#log")
    ann = evening.join(phone(), "Ann", "Draw cards")
    draw_a_character(evening, ann)
    button(gm, "Menu").click()
    button(gm, "Table options").click()
    gm.get_by_label("Allow real dice").check()
    evening.press(button(gm, "Save the options"))

    add_foe(evening, "Bandit")
    evening.press(button(gm, "Start the fight and deal"))
    evening.play_until("Belle")
    roll_well(evening, ann, "Quick Draw")
    expect(log).to_contain_text("attack at once")
    expect(ann.locator("#prompt .go:visible")).to_contain_text("%")
    roll_well(evening, ann, "Fire")
    expect(log.locator(".line", has_text="shoots at").locator(".wound")).not_to_have_count(0)
    expect(button(ann, starting("Overrule"))).to_be_hidden()
    button(log, starting("Overrule")).click()
    evening.press(gm.locator("dialog").get_by_role("button", name="Scratch").first)
    expect(log).to_contain_text("Bandit takes Scratch instead")
    button(gm, "Done").click()
    evening.press(button(gm, starting("↶ Undo")))
    evening.press(button(gm, "End it and clear the fallen"))
    expect(log.locator(".overrule:visible")).to_have_count(0)

    learn_a_hex(evening, ann)
    button(ann, "Cast a hex").tap()
    button(ann.locator("dialog"), starting("Dust Devil")).tap()
    roll_well(evening, ann, "Cast")
    expect(log.locator(".line", has_text="Dust Devil").locator("[data-card]")).to_have_count(8)
    expect(wounds(ann, "Scratch")).to_have_accessible_name(re.compile("Scratch: [1-9]"))

    evening.press(button(gm, "Give Belle a Hurt wound"))
    expect(ann.locator("#own")).to_contain_text("Next healing roll in 5 days")
    gm.locator("#more-chores summary").click()
    button(gm, "Pass time").click()
    evening.press(button(gm, re.compile("^(1 week|7 days)")))
    expect(wounds(ann, "Scratch")).to_have_accessible_name(starting("Scratch: 0"))
    expect(log.locator(".entry").last.locator(".dice")).not_to_have_count(0)


def prepare_an_ambush(evening):
    gm, players = evening.gm, evening.players
    button(gm, "Show a scene").click()
    gm.locator("#new-scene").get_by_label("Name").fill("At the ford")
    button(gm, starting("A plain floor")).click()
    expect(gm.locator(".building .scene-name")).to_have_text("At the ford")
    expect_live(gm)
    evening.players = []
    add_foe(evening, "Wolf")
    add_foe(evening, "Bushwhacker", hidden=True)
    evening.players = players


def test_an_ambush_is_half_played_moved_to_another_server_and_finished(
    site, laptop, phone, start, tmp_path
):
    evening = Evening(laptop(), "Coffin Creek")
    gm, ann = evening.gm, evening.join(phone(), "Ann", "Cora Vance")
    evening.press(button(gm, "Open a session"))
    prepare_an_ambush(evening)
    evening.press(button(gm, "Launch"))
    expect(gm.locator("body:not(.building) #connection")).to_have_text("live")
    evening.play_until("Cora Vance", round_=2)
    evening.press(button(gm, "Give Wolf a Hurt wound"))
    button(gm, "Menu").click()
    button(gm, "Close the session…").click()
    evening.press(button(gm, "Only close"))
    left = [cards(page, "#felt") for page in (gm, ann)]
    assert list(map(len, left)) == [3, 2]

    restart(site, (gm, ann))
    button(gm, "Menu").click()
    button(gm, "Import and export").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the campaign").click()
    download.value.save_as(tmp_path / "campaign.json")
    port = free_port()
    other = Server(executable=SEEDED, port=port, public_url=f"http://{HOST}:{port}")
    gm.goto(start(other).public_url)
    site.stop()
    gm.get_by_text("Import a campaign or a ruleset from a file").click()
    gm.get_by_label("Campaign file").set_input_files(tmp_path / "campaign.json")
    button(gm, "Import it").click()
    gm.get_by_text("Ann's link and seat").click()
    ann.goto(gm.locator("details[open]").get_by_label("Private link").input_value())
    button(gm, "Close").click()
    button(ann, "Sit down as Ann").tap()
    for page in (gm, ann):
        expect_live(page)  # a button does nothing until the page's scripts have run

    expect(ann.locator("#prompt")).to_contain_text("Your turn, Cora Vance")
    assert [cards(page, "#felt") for page in (gm, ann)] == left
    evening.play_until("Bushwhacker")
    expect(ann.locator("#prompt")).to_contain_text("The Marshal is acting")
    assert "bushwhacker" not in ann.content().lower()
    evening.press(gm.locator("#prompt form:visible button.go"))
    expect(ann.locator("#log")).to_contain_text("Bushwhacker comes out of hiding")
    for foe in ("Wolf", "Bushwhacker"):
        evening.press(button(gm, re.compile(f"Give {foe} an? Incapacitated wound")))
    evening.press(button(gm, "End it and clear the fallen"))
    expect(button(ann, "Make a roll")).to_be_visible()
