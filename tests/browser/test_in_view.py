"""What someone has to know is on their screen, and their keys work."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import button, expect_live, show_tab, sit, site, starting  # noqa: F401
from tests.support.party import Party


@pytest.fixture
def party(api):
    return Party(api)


def test_a_gm_who_is_building_a_scene_lets_a_player_back_in(party, laptop, phone):
    gm, ann = sit(laptop(), party.gm), phone()
    gm.goto(f"/t/{party.id}/scene/{party.prepare().scene}/")
    expect_live(gm)
    ann.goto(f"/join/{party.gm.invite}")
    button(ann, "I am Ann").tap()
    expect(gm).to_have_title(starting("▶ Ann asks to come back"))
    expect(button(gm, "Let them in")).to_be_in_viewport(ratio=1)
    button(gm, "Let them in").click()
    expect_live(ann)
    expect(gm.locator("#knocks")).to_be_hidden()
    expect(gm.locator("#preparing")).to_be_visible()


@pytest.mark.parametrize("lines", [4, 24])
def test_the_tv_shows_the_whole_of_a_note(party, laptop, phone, lines):
    tv, ann = sit(laptop(), party.add_seat("TV", "spectator")), sit(phone(), party.ann)
    party.gm.do(
        "pin",
        text="Wanted, for the robbery of the noon stage to Coffin Creek. " * lines + "Reward!",
    )
    note = tv.locator(".pinned")
    expect(note).to_contain_text("Reward!")
    expect(note).to_be_in_viewport(ratio=1)
    hidden_below = note.evaluate(
        """(note) => {
            for (const rolling of note.getAnimations({ subtree: true })) {
                rolling.currentTime = rolling.effect.getTiming().duration;
            }
            const bottom = (one) => one.getBoundingClientRect().bottom;
            const words = note.querySelector(".words");
            return bottom(words) - bottom(words.parentElement);
        }"""
    )
    assert hidden_below < 1
    expect(tv.locator("#tableau .bust").last).to_be_in_viewport(ratio=1)
    assert ann.locator(".pinned").bounding_box()["height"] < 60


def test_shortcuts_go_by_the_letter_or_else_by_the_place(party, laptop):
    gm = sit(laptop(), party.gm)
    meanings = {
        ("у", "KeyE"): "e",  # Russian
        ("Ь", "KeyM"): "m",
        (".", "Slash"): "/",
        ("φ", "KeyF"): "f",  # Greek
        ("ข", "Minus"): "-",  # Thai
        ("e", "KeyD"): "e",  # Dvorak
        (".", "KeyE"): ".",
        ("z", "Slash"): "z",
        ("M", "Semicolon"): "m",  # AZERTY
        (",", "KeyM"): ",",
        ("ğ", "KeyE"): "ğ",  # Turkish F
        ("Enter", "Enter"): "Enter",
    }
    found = gm.evaluate(
        """async (keys) => {
            const { src } = document.querySelector("script[src$='table.js']");
            const { shortcutOf } = await import(new URL("shortcuts.js", src));
            return keys.map(([key, code]) => shortcutOf({ key, code }));
        }""",
        [list(key) for key in meanings],
    )
    assert found == list(meanings.values())


def test_the_table_and_the_mat_answer_to_a_russian_keyboard(api, laptop):
    party = Party(api, "toys")
    party.gm.do("lay_mat", width=30, height=20)
    gm = sit(laptop(), party.gm)
    gm.locator("body").dispatch_event("keydown", {"key": "ь", "code": "KeyM"})
    expect(gm.locator("#scene-frame :focus")).to_have_count(1)
    gm.locator("body").dispatch_event(
        "keydown", {"key": "\N{CYRILLIC SMALL LETTER A}", "code": "KeyF"}
    )
    expect(gm.locator("dialog")).to_contain_text("Add foes")


@pytest.mark.parametrize("tab", ["table", "cast"])
def test_a_trials_ending_is_in_view_on_a_phone(phone, tab):
    page = phone()
    page.goto("/")
    page.get_by_role("button", name="Trouble under the bed").tap()
    expect_live(page)
    gm = phone(storage_state=page.context.storage_state())
    gm.goto(page.url)
    show_tab(gm, "cast")
    button(gm, "Look from the GM's seat").tap()
    expect(button(gm, "Back to your character")).to_be_visible()
    page.locator(f"[data-show={tab}]").tap()
    gm.evaluate(
        """async () => {
            const { src } = document.querySelector("script[src$='table.js']");
            const { send } = await import(new URL("connection.js", src));
            for (const { id } of document.querySelectorAll("#cast-foes .who")) {
                await send({ do: "wound", who: id.slice(4), level: "dead" });
            }
            await send({ do: "end_fight" });
        }"""
    )
    expect(page.locator("#trial")).to_contain_text("You won the fight")
    assert page.locator("#latest").is_hidden()
    expect(page.locator("#trial .panel")).to_be_in_viewport(ratio=1)
