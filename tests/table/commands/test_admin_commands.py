"""The bestiary, prepared scenes and the pinned note."""

from io import BytesIO

import pytest
from PIL import Image

from combat.rules.games import GAMES
from combat.table.commands.admin_commands import ADMIN_COMMANDS
from combat.table.commands.parsing import ADDED_COMMANDS
from combat.table.journal.commands import JOURNAL_COMMANDS
from tests.support.party import Party, Tab, refusal, story, without_version

WOLF = {"name": "Wolf", "side": "foes"}


def names(seat):
    return [one["name"] for one in seat.view()["combatants"].values()]


def test_no_command_of_the_table_hides_another_by_having_its_name(rules):
    every = [*GAMES[rules].command_named, *ADMIN_COMMANDS, *ADDED_COMMANDS, *JOURNAL_COMMANDS]
    assert sorted(every) == sorted(set(every))


def test_a_weapon_is_holstered_at_a_saved_table(party):
    party.gm.do("edit", who="ace", sheet={"weapons": [{"name": "Revolver", "state": "drawn"}]})
    party.ann.do("put_away", who="ace", weapon="Revolver")
    assert party.ann.view()["combatants"]["ace"]["weapons"]["Revolver"]["state"] == "holstered"


def test_a_saved_sheet_is_added_four_at_a_time_numbered_and_grouped(either):
    gm = either.gm
    gm.do("add", sheet={"name": "Bandit 7", "side": "foes", "attributes": {"Strength": "Great"}})
    gm.do("save_beast", who="bandit-7")
    gm.do("remove", who="bandit-7")
    gm.do("add", beast="Bandit", count=4, grouped=True)
    bandits = list(gm.view()["combatants"].values())[3:]
    assert [one["name"] for one in bandits] == [f"Bandit {n}" for n in (1, 2, 3, 4)]
    assert {(b["group"], b["sheet"]["attributes"]["Strength"]) for b in bandits} == {
        ("Bandit", "Great")
    }


def test_every_ready_made_sheet_comes_back_from_the_bestiary_as_it_went_in(either):
    for sheet in GAMES[either.rules].ready_made:
        either.gm.do("add", ready_made=sheet.name, sheet={"id": "first"})
        either.gm.do("save_beast", who="first")
        either.gm.do("add", beast=sheet.name, sheet={"id": "second"})
        cast = either.gm.view()["combatants"]
        assert cast["second"]["sheet"] == cast["first"]["sheet"]
        either.gm.do("undo")
        either.gm.do("undo")


def test_saving_a_name_again_replaces_it_if_told_to_and_forgetting_removes_it(party):
    party.gm.do("save_beast", who="rat")
    party.gm.do("edit", who="rat", sheet={"notes": "Now with fleas"})
    party.gm.do("save_beast", who="rat", replace=True)
    assert Tab.of(party.gm).read("dialog/foes").count("Now with fleas") == 1
    party.gm.do("forget_beast", name="Rat")
    assert "no “Rat”" in refusal(party.gm, "add", beast="Rat")


def test_a_player_cannot_tell_what_the_bestiary_holds(party):
    party.gm.do("save_beast", who="rat")
    assert refusal(party.ann, "add", beast="Rat") == refusal(party.ann, "add", beast="Yeti")


def test_a_fight_stands_exactly_while_the_next_is_prepared(either):
    paused = either.to_turn_of("ace")
    prepared = either.prepare()
    prepared.do("add", sheet=WOLF, count=2)
    prepared.do("wound", who=next(iter(prepared.cast())), level="scratch")
    either.gm.do("undo")
    assert without_version(either.gm.view()) == without_version(paused)
    either.ann.do("end_turn", who="ace", version=paused["version"])


def test_a_launch_brings_the_cast_as_prepared_and_one_undo_takes_it_all_back(either):
    prepared = either.prepare()
    prepared.do("add", sheet=WOLF, count=2, grouped=True)
    prepared.do("add", sheet={"name": "Sniper", "side": "foes"}, hidden=True)
    first, second, _ = prepared.cast()
    prepared.do("wound", who=first, level="scratch")
    prepared.do("lay_mat", width=30, height=20)
    before, waiting = without_version(either.gm.view()), prepared.cast()
    start = {"combatants": ["ace"], "surprised": ["ace"]}
    either.gm.do("launch", scene=prepared.scene, start=start)
    view = either.gm.view()
    cast = view["combatants"]
    fighting = [one["name"] for one in cast.values() if one["fighting"]]
    assert fighting == ["Ace", "Wolf 1", "Wolf 2", "Sniper"]
    assert [who for who in cast if cast[who]["surprised"]] == ["ace"]
    assert (cast[first]["wounds"]["scratch"], cast[second]["group"]) == (1, "Wolf")
    assert view["mat"]["width"] == 30
    assert cast[first]["at"] == waiting[first]["at"]
    assert "Sniper" not in names(either.ann)
    either.gm.do("undo")
    assert without_version(either.gm.view()) == before
    assert prepared.cast() == waiting


def test_a_launch_in_a_fight_is_reinforcements_under_names_of_their_own(either):
    prepared = either.prepare()
    prepared.do("add", sheet={"name": "Rat", "side": "foes"})
    before = either.to_turns()
    either.gm.do("launch", scene=prepared.scene)
    after = either.gm.view()
    rat = after["combatants"]["rat-p1"]
    assert (rat["name"], rat["fighting"]) == ("Rat 2", True)
    assert (after["current"], after["round"]) == (before["current"], before["round"])


def test_launch_pressed_in_two_tabs_brings_the_foes_once(either):
    prepared = either.prepare()
    prepared.do("add", sheet=WOLF)
    seen = either.gm.view()["version"]
    either.gm.do("launch", scene=prepared.scene, version=seen)
    refusal(either.gm, "launch", scene=prepared.scene, version=seen)


def test_an_empty_deleted_or_foreign_scene_is_not_launched(party, local):
    Party(local).prepare().do("add", sheet=WOLF)
    empty = party.prepare()
    assert "nobody in it" in refusal(party.gm, "launch", scene=empty.scene)
    empty.do("delete_scene")
    assert "no such scene" in refusal(party.gm, "launch", scene=empty.scene)


@pytest.mark.parametrize("do", ["start", "open_session"])
def test_play_is_refused_in_a_scene_that_is_not_shown(party, do):
    assert "at the table" in refusal(party.prepare(), do)


def test_one_who_waits_in_another_scene_is_saved_and_exported_by_those_who_play_it(party):
    prepared = party.prepare()
    prepared.do("add", sheet=WOLF | {"id": "wolf"})
    party.gm.do("send", cast=["ace"], to=prepared.scene)
    party.gm.do("save_beast", who="wolf")
    assert [one["name"] for one in party.gm.export()["bestiary"]] == ["Wolf"]

    def exported(seat, who):
        return seat.request("GET", f"/characters/{who}/export").json()

    assert exported(party.gm, "wolf")["sheet"]["name"] == "Wolf"
    assert exported(party.ann, "ace")["sheet"]["name"] == "Ace"
    assert exported(party.bob, "wolf") == exported(party.bob, "ace") == exported(party.bob, "yeti")


def test_a_pinned_note_and_picture_reach_players_and_spectators(either):
    gm, tv = Tab.of(either.gm), either.add_seat("TV", "spectator")
    file = BytesIO()
    Image.new("RGB", (8, 8)).save(file, "PNG")
    either.gm.do("pin", text="Wanted: Bart")
    assert gm.post("pin-picture", files={"picture": file.getvalue()}).status_code == 204
    picture = f"picture/{either.ann.view()['note']['picture']}"
    for tab in (Tab.of(either.ann), Tab.watching(tv)):
        assert "Wanted: Bart" in tab.read()
        assert picture in tab.read("dialog/note")
        assert tab.get(picture).headers["Content-Type"] == "image/webp"
    either.gm.do("pin", text="", picture="")
    assert either.ann.view()["note"] == {"text": "", "picture": ""}
    assert sum("pins a note" in line for line in story(either.ann)) == 2


def test_what_is_not_a_picture_is_not_pinned(party):
    for upload in ({"files": {"picture": b"<svg/>"}}, {}):
        assert Tab.of(party.gm).post("pin-picture", **upload).is_client_error
    assert "no such picture" in refusal(party.gm, "pin", picture="unknown")


def test_foes_left_from_an_earlier_fight_sit_a_launch_out(party):
    prepared = party.prepare()
    prepared.do("add", ready_made="Wolf")
    prepared.do("set_scene", notes="They flee from fire.")
    party.gm.do("launch", scene=prepared.scene)
    out = {who for who, one in party.gm.view()["combatants"].items() if one["sits_out"]}
    assert out == {"rat"}
    assert ["flee from fire" in str(seat.log()) for seat in (party.gm, party.ann)] == [True, False]
    party.gm.do("end_fight")
    party.gm.do("clear_fallen", standing=True)
    assert list(party.gm.view()["combatants"]) == ["ace", "bo"]


def test_a_different_sheet_of_the_same_name_is_never_replaced_unasked(either):
    gm, tab = either.gm, Tab.of(either.gm)
    gm.do("add", sheet={"name": "Guard", "side": "foes", "notes": "Plain"}, count=2)
    gm.do("save_beast", who="guard-1")
    gm.do("save_beast", who="guard-2")  # the same sheet, so nothing is lost
    assert "save_beast?who" not in tab.read("dialog/character?who=guard-2")
    gm.do("edit", who="guard-2", sheet={"notes": "Sergeant"})
    assert "already has a different “Guard”" in refusal(gm, "save_beast", who="guard-2")
    assert "save_beast?who=guard-2" in tab.read("dialog/character?who=guard-2")
    assert 'value="Guard 2"' in tab.read("dialog/save_beast?who=guard-2")
    gm.do("save_beast", who="guard-2", name="Guard 2")
    foes = tab.read("dialog/foes")
    assert "Plain" in foes
    assert "Sergeant" in foes
