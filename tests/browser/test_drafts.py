"""What was typed comes back, and what was picked for a turn does not."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import (  # noqa: F401
    button,
    catch_up,
    expect_live,
    open_dialog,
    sit,
    site,
    starting,
)
from tests.support.party import Party

RESTORED = "Unsent draft restored."


def reload(page):
    page.reload()
    expect_live(page)


def filled_in(form):
    return form.locator("[name]:not([type=radio]), :checked").evaluate_all(
        "(fields) => fields.map((field) => [field.name, field.value])"
    )


def rows(page, name):
    return page.locator(f"[data-rows='sheet.{name}'] [data-row]")


def test_a_toy_in_the_builder_outlasts_every_way_of_leaving_it(api, phone):
    party = Party(api, "toys")
    ann = sit(phone(), party.ann)
    form, table = ann.locator("#sheet-form"), ann.url
    open_dialog(ann, "edit")
    blank = filled_in(form)
    form.get_by_label("Name", exact=True).fill("Sock Dragon")
    form.get_by_label("Repairability").select_option("Superb")
    rows(ann, "skills").first.get_by_label("Skill").fill("Brawl")
    button(rows(ann, "skills").nth(1), "Remove this row").tap()
    button(form, "+ Attack").tap()
    rows(ann, "attacks").last.get_by_label("Attack", exact=True).fill("Static zap")
    typed = filled_in(form)
    expect(form).not_to_contain_text(RESTORED)

    for leave in (
        button(ann, "Close").tap,
        lambda: ann.keyboard.press("Escape"),
        ann.go_back,
        lambda: (open_dialog(ann, "menu"), ann.go_back()),
        lambda: reload(ann),
    ):
        leave()
        expect(ann.locator("dialog")).to_be_hidden()
        assert ann.url == table
        open_dialog(ann, "edit")
        expect(form.get_by_text(RESTORED)).to_be_in_viewport()
        assert filled_in(form) == typed

    button(form, "Bring to the table").tap()
    expect(ann.locator("dialog")).to_be_hidden()
    sheet = party.ann.view()["combatants"]["sock-dragon"]["sheet"]
    assert [attack["name"] for attack in sheet["attacks"]] == ["Static zap"]
    reload(ann)
    open_dialog(ann, "edit")
    assert filled_in(form) == blank

    button(ann, "Close").tap()
    ann.evaluate("history.back()")
    ann.wait_for_url("about:blank")  # with no dialog open, one Back leaves


def test_drawn_cards_stay_as_traded_until_they_are_drawn_again(api, phone):
    party = Party(api)
    party.ann.do("draw_character")
    ann = sit(phone(), party.ann)
    faces = ann.locator(".drawn [data-card]")

    def cards():
        shown = faces.evaluate_all("(cards) => cards.map((card) => card.dataset.card)")
        sent = ann.locator(".drawn input").evaluate_all("(all) => all.map((one) => one.value)")
        assert shown == sent
        return shown

    open_dialog(ann, "create")
    first, *middle, last = cards()
    button(ann, starting("Agility")).tap()
    button(ann, starting("Discard")).tap()
    button(ann, "Next: skills").tap()
    dot = ann.get_by_role("radiogroup", name="Shootin'", include_hidden=True).get_by_label("Great")
    dot.tap()
    reload(ann)
    open_dialog(ann, "create")
    expect(ann.get_by_text("2 of 3 ·")).to_be_visible()
    expect(dot).to_be_checked()
    assert cards() == [last, *middle, first]

    button(ann, starting("Draw again")).tap()
    expect(ann.get_by_text("1 of 3 ·")).to_be_visible()
    expect(dot).to_be_checked()
    assert sorted(cards()) == sorted(party.ann.view()["draft"]["cards"])


def test_notes_and_chat_are_kept_for_their_own_seat_and_table(api, laptop):
    party, other = Party(api), Party(api)
    gm = sit(laptop(), party.gm)
    chat, note = gm.get_by_label("Say something"), gm.locator("#pin textarea")
    chat.fill("The mayor did it")
    gm.get_by_label("Who hears it").select_option(party.bob.id)
    open_dialog(gm, "pin")
    note.fill("Wanted: Bart")
    for seat in (other.gm, party.ann):
        sit(gm, seat)
        expect(chat).to_have_value("")

    party.gm.do("pin", text="Saloon closed")
    sit(gm, party.gm)
    expect(chat).to_have_value("The mayor did it")
    chat.press("Enter")
    expect(gm.locator("#log")).to_contain_text("whispers to Bob")
    expect(gm.locator("#chat")).not_to_contain_text(RESTORED)
    open_dialog(gm, "pin")
    expect(note).to_have_value("Wanted: Bart")
    expect(gm.locator("#pin")).to_contain_text("what it replaces has changed since")
    button(gm, "Discard").click()
    expect(note).to_have_value("Saloon closed")
    reload(gm)
    open_dialog(gm, "pin")
    expect(note).to_have_value("Saloon closed")
    expect(chat).to_have_value("")


def test_a_restored_sheet_shows_and_spares_what_the_gm_changed_meanwhile(api, laptop):
    party = Party(api)
    party.gm.do("edit", who="ace", sheet={"skills": {"Climb": "Fair", "Guts": "Fair"}})
    ann = sit(laptop(), party.ann)
    open_dialog(ann, "edit?who=ace")
    ann.locator("dialog summary", has_text="Notes").click()
    ann.get_by_label("Private notes").fill("I owe Bart")
    rows(ann, "skills").first.get_by_label("Level").select_option("Good")
    skills = {"Ride": "Good", "Climb": "Mediocre", "Guts": "Great"}
    party.gm.do("edit", who="ace", sheet={"notes": "Wanted", "skills": skills})
    reload(ann)
    open_dialog(ann, "edit?who=ace")
    expect(ann.locator("[name='sheet.notes']")).to_have_value("Wanted")
    expect(rows(ann, "skills").last.get_by_label("Level")).to_have_value("Great")
    rows(ann, "skills").last.get_by_label("Level").select_option("Fair")  # as it first was
    button(ann, "Save").click()
    expect(ann.locator("[data-clash]")).to_contain_text("changed “Climb”")
    button(ann, "Keep mine").click()
    expect(ann.locator("#sheet-form")).to_have_count(0)
    ace = party.ann.view()["combatants"]["ace"]
    assert ace["sheet"]["skills"] == {"Ride": "Good", "Climb": "Good", "Guts": "Fair"}
    assert (ace["sheet"]["notes"], ace["private_notes"]) == ("Wanted", "I owe Bart")


@pytest.mark.parametrize(("rules", "is_offline"), [("deadlands", True), ("toys", False)])
def test_a_target_and_real_dice_do_not_come_back_in_the_next_fight(api, rules, laptop, is_offline):
    party = Party(api, rules)
    party.gm.do("set_options", options={"typed_dice": True})
    party.to_turn_of("ace")
    ann = sit(laptop(), party.ann)
    form = ann.locator(".ways > form:visible")
    form.get_by_text("Others…").click()
    form.get_by_role("radio", name="Bo").check()
    form.get_by_text("change", exact=True).click()
    form.get_by_label("Real dice").fill("+4")
    catch_up(ann, party.gm.do("add", sheet={"name": "Bat", "side": "foes"})["version"])
    expect(form.get_by_role("radio", name="Bo")).to_be_checked()
    expect(form.get_by_label("Real dice")).to_have_value("+4")

    ann.context.set_offline(is_offline)  # then the page goes straight from one turn to the other
    party.gm.do("end_fight")
    version = party.to_turn_of("ace")["version"]
    ann.context.set_offline(False)
    catch_up(ann, version)
    expect(form.get_by_label("Real dice")).to_have_value("")
    expect(form.locator("[data-target]:checked")).to_have_value("rat")


def test_a_new_scenes_name_outlasts_a_reload(api, laptop):
    gm = sit(laptop(), Party(api).gm)
    name = gm.locator("#new-scene [name=name]")
    open_dialog(gm, "new_scene")
    name.fill("The mill")
    reload(gm)
    open_dialog(gm, "new_scene")
    expect(name).to_have_value("The mill")
