"""The action bar on a small phone, with the scene above it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.action_bar import main_button, tap, tap_floor, token
from tests.support.pages import button, catch_up, sit, site  # noqa: F401
from tests.support.party import Party, story

ARMS = {
    "deadlands": {
        "weapons": [{"name": "Revolver", "state": "drawn"}],
        "skills": {"Shootin'": "Good"},
    },
    "toys": {
        "attacks": [{"name": "Peas", "skill": "Shoot"}, {"name": "Hug"}],
        "attributes": {"Strength": "Mediocre"},
    },
}
# So that it still stands after a toy's first attack.
TOUGH = {"deadlands": {}, "toys": {"attributes": {"Durability": "Superb"}}}


def seat_on_a_small_phone(phone, seat):
    return sit(phone(viewport={"width": 360, "height": 640}), seat)


def skirmish(api, rules, *, has_floor=True):
    """Ace has the turn. Rat is the nearer foe, and so the advised one."""
    party = Party(api, rules)
    party.gm.do("edit", who="ace", sheet=ARMS[rules])
    party.gm.do("add", sheet={"id": "bat", "name": "Bat", "side": "foes", **TOUGH[rules]})
    if has_floor:
        party.gm.do("lay_mat", width=40, height=30)
        for who, at in {"ace": [8, 15], "bo": [8, 6], "rat": [18, 22], "bat": [25, 10]}.items():
            party.gm.do("place", who=who, to=at)
    party.to_turn_of("ace")
    return party


@pytest.mark.parametrize("has_floor", [True, False])
@pytest.mark.parametrize(
    ("rules", "words", "told"),
    [
        ("deadlands", "Fire at {}, and end turn", ["Ace shoots at Bat"]),
        ("toys", "Attack {} twice", ["Ace attacks Bat"] * 2),
    ],
)
def test_two_taps_attack_a_new_target_and_end_the_turn(api, phone, rules, words, told, has_floor):
    party = skirmish(api, rules, has_floor=has_floor)
    ann = seat_on_a_small_phone(phone, party.ann)
    expect(main_button(ann)).to_have_text(re.compile(words.format("Rat") + r" · \d+%"))
    assert ann.locator("#prompt").bounding_box()["height"] <= (172 if has_floor else 220)
    was = main_button(ann).bounding_box()

    tap(token(ann, "bat") if has_floor else ann.locator(".targets .choice", has_text="Bat"))
    expect(main_button(ann)).to_have_text(re.compile(words.format("Bat") + r" · \d+%"))
    assert main_button(ann).bounding_box() == was
    version = party.gm.view()["version"]
    tap(main_button(ann))
    catch_up(ann, version + 1)

    assert party.gm.view()["current"] != "ace" or party.gm.view()["round"] > 1
    attacks = [line for line in story(party.ann) if line.startswith(told[0])]
    assert len(attacks) == len(told)


def test_each_foe_shows_its_odds_and_cover_is_one_tap(api, phone):
    party = skirmish(api, "deadlands")
    ann = seat_on_a_small_phone(phone, party.ann)
    scene, line = ann.locator(".scene"), ann.locator(".aim-line:visible")
    for words in ("81%", "13 yards", "18 yards"):
        expect(scene.get_by_text(words).first).to_be_visible()

    tap(token(ann, "bat"))
    ann.get_by_role("radio", name="Cover +2").tap()
    expect(line).to_have_text("Bat · 18 yards · medium · good cover")
    expect(scene.get_by_text("38%")).to_be_visible()
    ann.locator(".ways > .choice", has_text="Snap fire").tap()
    expect(line).to_have_text("Bat · 18 yards · medium · good cover")
    tap(token(ann, "rat"))
    expect(line).to_have_text("Rat · 13 yards · medium · no cover")

    button(ann.locator(".tabs"), "Cast").tap()
    tap(ann.locator('#roster [data-who="bat"]').get_by_text("Bat"))
    expect(line).to_have_text("Bat · 18 yards · medium · good cover")
    ann.get_by_role("radio", name="Cover +2").tap()
    expect(line).to_have_text("Bat · 18 yards · medium · no cover")

    ann.get_by_text("More", exact=True).tap()
    ann.get_by_role("radio", name="Other…").tap()
    expect(scene.get_by_text("18 yards")).to_have_count(0)


def test_no_single_tap_loses_a_repair(api, phone):
    party = skirmish(api, "toys")
    party.gm.do("wound", who="bo", level="deep")
    party.ann.do("repair", who="ace", target="bo", level="deep", materials=True)
    ann, version = seat_on_a_small_phone(phone, party.ann), party.gm.view()["version"]
    bar, warning = ann.locator("#prompt"), "That loses the repair of Bo, after 1 action."
    expect(main_button(ann)).to_contain_text("Repair")
    expect(main_button(ann)).to_be_in_viewport(ratio=1)

    tap_floor(ann, "ace", "bo", across=20)
    expect(bar.get_by_text(re.compile("Ace can move"))).to_be_in_viewport()
    expect(main_button(ann)).to_be_disabled()
    tap_floor(ann, "ace", "bo", across=6)
    expect(bar.get_by_text(warning)).to_be_in_viewport()
    expect(main_button(ann)).to_have_text(re.compile(r"Move [\d.]+ inches anyway"))
    tap(button(bar, "Cancel"))

    tap(token(ann, "bat"))
    expect(main_button(ann)).to_contain_text("Attack Bat")
    tap(main_button(ann))
    expect(bar.get_by_text(f"{warning} Press again")).to_be_in_viewport()
    assert party.gm.view()["version"] == version
    tap(main_button(ann))
    catch_up(ann, version + 1)
    assert any("leaves a repair unfinished" in line for line in story(party.ann))


def test_a_move_waits_for_its_press_and_a_refusal_shows_in_the_bar(api, phone):
    party = skirmish(api, "deadlands")
    ann, version = seat_on_a_small_phone(phone, party.ann), party.gm.view()["version"]
    tap_floor(ann, "ace", "bo", across=6)
    expect(main_button(ann)).to_have_text(re.compile(r"Move [\d.]+ yards"))
    assert party.gm.view()["version"] == version
    tap(main_button(ann))
    catch_up(ann, version + 1)
    assert party.gm.view()["combatants"]["ace"]["at"][0] == pytest.approx(14, abs=1)

    catch_up(ann, party.gm.do("lay_mat", width=400, height=30)["version"])
    for who in ("rat", "bat"):
        catch_up(ann, party.gm.do("place", who=who, to=[390, 15])["version"])
    ann.locator(".ways > .choice", has_text="Aimed shot").tap()
    expect(ann.locator(".preview:visible")).to_contain_text("and the Revolver reaches 40")
    tap(main_button(ann))
    expect(
        ann.locator("#prompt").get_by_role("alert").filter(has_text="reaches")
    ).to_be_in_viewport()


def test_a_tap_on_a_friend_picks_them_for_medicine(api, phone):
    party = skirmish(api, "deadlands")
    party.gm.do("edit", who="ace", sheet={"skills": {"Medicine": "Good"}})
    for who in ("ace", "bo"):
        party.gm.do("wound", who=who, level="hurt")
    party.gm.do("place", who="bo", to=[14, 15])
    ann = seat_on_a_small_phone(phone, party.ann)
    ann.get_by_text("More", exact=True).tap()
    ann.get_by_role("radio", name="Medicine").tap()
    expect(ann.get_by_role("radio", name="Ace: Hurt")).to_be_checked()
    tap(token(ann, "bo"))
    expect(ann.get_by_role("radio", name="Bo: Hurt")).to_be_checked()
