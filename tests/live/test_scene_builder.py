"""The scene builder's socket, and that nothing of the work reaches anyone else."""

import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.party import Party, Tab
from tests.support.wiretap import everything

BARE = r'<div id="(version|here)" data-\w+="[\w ]*"></div>'


def builder_socket(seat, scene="xyzzy", query=""):
    path = f"/ws/campaigns/{seat.campaign}/scene/{scene}{query}"
    return seat.api.socket(path, {"Authorization": f"Bearer {seat.token}"})


def press(socket, do, **arguments):
    socket.send({"do": do, **arguments})
    answer = socket.until('id="answer"')
    assert 'data-ok="true"' in answer, answer
    return answer


@pytest.fixture
def party(api, rules):
    party = Party(api, rules)
    party.gm.do("open_session")
    party.gm.do("add_scene", id="yard", name="The yard")
    party.gm.do("show_scene", scene="yard")
    party.gm.do("set_scene", notes="Xyzzy notes of the scene that is shown")
    party.gm.do("add_scene", id="xyzzy", name="Xyzzy attic")
    return party


def test_building_in_mid_fight_reaches_no_other_seat_and_no_log(party):
    tv = party.add_seat("TV", "spectator")
    since = party.to_turn_of("ace")["version"]
    log = party.gm.log()["entries"]
    with party.ann.socket() as ann, tv.socket() as watcher, builder_socket(party.gm) as builder:
        ann.receive(), watcher.receive(), builder.receive()
        sheet = {"id": "xyzzy-moth", "name": "Xyzzy moth", "side": "foes"}
        assert "Xyzzy moth" in press(builder, "add", sheet=sheet)
        press(builder, "add_label", text="Xyzzy trap", at=[1, 1])
        press(builder, "wound", who="xyzzy-moth", level="scratch")
        press(builder, "undo")
        press(builder, "copy_scene", scene="xyzzy")
        last = party.gm.view()["version"]
        for socket in (ann, watcher):
            socket.until(f'data-version="{last}"')
            assert re.sub(BARE, "", "".join(socket.received[1:])) == ""
    assert party.gm.log()["entries"] == log
    assert Tab.of(party.bob).read(f"missed?since={since}") == ""
    party.gm.do("close_session")
    for seat in (party.ann, tv):
        got = everything(seat, party.gm.invite, ["ace"])
        assert [place for place, text in got.items() if "xyzzy" in text.lower()] == []


def test_it_follows_changes_from_elsewhere_and_is_told_to_leave(party):
    version = party.gm.view()["version"]
    with builder_socket(party.gm, query=f"?version={version}") as builder:
        assert re.sub(BARE, "", builder.receive()) == ""
        party.gm.do("add", scene="xyzzy", sheet={"name": "Moth", "side": "foes"})
        assert 'id="status"' not in builder.until("Moth")
        party.ann.do("say", text="Where is the GM?")
        builder.until("Where is the GM?")
        party.gm.do("show_scene", scene="xyzzy")
        builder.until('id="leave"')


def test_only_a_gm_gets_its_socket(party):
    for scene in ("xyzzy", "nowhere"):
        with pytest.raises(InvalidStatus, match="403"), builder_socket(party.ann, scene):
            pass
