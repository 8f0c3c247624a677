"""The page on which a GM builds a scene that is not shown."""

import html
import re

import pytest

from combat.rules.games import GAMES
from tests.support.party import Tab, story


def builder(seat, scene="attic"):
    tab = Tab.of(seat)
    tab.base += f"scene/{scene}/"
    return tab


def press(tab, do, **arguments):
    return tab.post("command", json={"do": do, **arguments}).text


@pytest.fixture
def attic(either):
    either.gm.do("add_scene", id="yard", name="The yard")
    either.gm.do("show_scene", scene="yard")
    either.gm.do("add_scene", id="attic", name="The attic")
    return builder(either.gm)


def test_a_command_from_the_builder_is_played_in_its_scene(either, attic):
    before = story(either.gm)
    assert 'data-ok="true"' in press(attic, "add", sheet={"name": "Moth", "side": "foes"})
    assert "Moth" in attic.read()
    assert "Only you see this scene" in attic.read()
    assert "Moth" in attic.read("poll")
    assert "Moth" not in str(either.gm.view()["combatants"])
    assert story(either.gm) == before


def test_play_is_refused_there_and_chat_goes_to_the_table(either, attic):
    assert "That is done at the table" in press(attic, "start")
    press(attic, "say", text="One moment")
    assert any("One moment" in line for line in story(either.ann))


def test_to_others_a_real_scene_and_an_unreal_one_look_alike(either, attic):
    watcher = either.add_seat("TV", "spectator")
    for seat in (either.ann, watcher):
        for path in ("", "poll", "dialog/menu", "dialog/scenes", "history"):
            real, unreal = (builder(seat, scene).get(path) for scene in ("attic", "nowhere"))
            assert (real.status_code, real.text) == (404, unreal.text)
        assert builder(seat).post("command", json={"do": "say", "text": "Hi"}).status_code == 404


@pytest.mark.parametrize("do", ["show_scene", "delete_scene"])
def test_the_page_goes_to_the_table_once_its_scene_is_shown_or_deleted(either, attic, do):
    either.gm.do(do, scene="attic")
    assert attic.get().headers["Location"] == f"/t/{either.id}/"
    assert attic.read("poll") == '<div id="leave"></div>'
    assert attic.post("command", json={"do": "add", "sheet": {"name": "Moth"}}).status_code == 409


def test_undo_there_asks_before_it_takes_back_what_was_played(either, attic):
    press(attic, "add", sheet={"name": "Moth", "side": "foes"})
    assert "data-confirm" not in attic.read("poll")
    either.ann.do("check", who="ace", trait="Strength", difficulty="Fair")
    assert "The latest step was at the table, not in this scene: “Ace" in attic.read("poll")


def test_it_says_when_the_table_waits_for_the_gm(either, attic):
    assert "waiting for you" not in attic.read()
    either.to_turn_of("rat")
    assert "The table is waiting for you" in attic.read()
    either.to_turn_of("ace")
    assert "waiting for you" not in attic.read()


def test_an_encounters_old_address_leads_to_its_scene(party):
    found = Tab.of(party.gm).get(f"/t/{party.id}abc123/")
    assert found.headers["Location"] == f"/t/{party.id}/scene/abc123/"


def test_nothing_that_the_builder_offers_is_only_for_the_table(either, attic):
    press(attic, "add", sheet={"id": "moth", "name": "Moth", "side": "foes"})
    press(attic, "add", sheet={"id": "kid", "name": "Kid"})
    for who in ("moth", "kid"):
        press(attic, "wound", who=who, level="hurt")
    commands, addresses, refused = GAMES[either.rules].command_named, [""], {}
    subjects = set()
    for address in addresses:  # it grows, with every dialog and part that is offered
        answer = attic.get(address)
        assert answer.status_code == 200, address
        assert len(addresses) < 80, addresses
        page = html.unescape(answer.text)
        for do in re.findall(r'\{"do":"(\w+)"', page):
            if do in commands and commands[do].undoable and commands[do].plays == "at_the_table":
                refused.setdefault(address, set()).add(do)
        offered = re.findall(r'hx-get="((?:dialog|part)/[^"]+)"', page)
        for found in offered:
            subject = re.sub(r"[?&](?!who=)[^&]*", "", found)  # or each drawn face would be opened
            if subject not in subjects:
                subjects.add(subject)
                addresses.append(found)
    assert {"dialog/character?who=moth", "dialog/foes", "dialog/scenes"} <= set(addresses)
    assert not refused, str(refused)
