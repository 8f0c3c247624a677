import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from combat.live.consumer import UNSEATED
from tests.support.party import Party, Tab, story


@pytest.fixture
def party(api):
    return Party(api)


def here(frame):
    found = re.findall(r'data-seats="([^"]*)"', frame)
    return set(found[-1].split()) if found else None


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing ever says this")
    return closed.value.rcvd.code


def test_a_command_is_answered_by_its_key_reaches_the_others_and_counts_once(party):
    with party.ann.socket() as ann, party.ann.socket() as tab, party.bob.socket() as bob:
        for socket in (ann, tab):
            socket.send({"do": "say", "text": "Howdy", "key": "k"})
            assert 'data-ok="true"' in socket.until('data-key="k"')
        bob.until("Howdy")
    assert story(party.gm).count("Ann: Howdy") == 1


def test_no_junk_closes_a_socket_or_changes_the_table(party):
    junk = [
        *("", "{", "[]", "null", "NaN", "{}", "[" * 5000, "x" * 200_000, b"\xff\x00"),
        '{"do": "say", "text": "\\ud800"}',
        '{"do": "say", "text": "Hi", "version": 1e999}',
        *(json.dumps({"do": do}) for do in (None, ["say"], "dance", "undo", "end_turn", "pin")),
        *(json.dumps({"do": "say", "text": "Hi", "key": key}) for key in ({}, "é", "k" * 101)),
        json.dumps({"do": "<img>", "key": '"><img>', "<img>": 1}),
    ]
    before = party.gm.view()
    with party.ann.socket() as ann:
        for message in junk:
            ann.connection.send(message)
            answer = ann.until('id="answer"')
            assert 'data-ok="false"' in answer, message
            assert "server failed" not in answer, message
            assert "<img" not in answer
        assert party.gm.view() == before
        ann.send({"do": "say", "text": "Still here"})
        ann.until('data-ok="true"')


def test_a_page_that_fell_behind_while_loading_gets_the_present_and_one_that_did_not_gets_no_more(
    party,
):
    tab = Tab.of(party.ann)
    shown = re.search(r'data-version="(\d+)"', tab.read())[1]

    def first_frame():
        path = f"/ws/campaigns/{party.id}?version={shown}"
        with party.api.socket(path, {"Cookie": tab.cookie}) as socket:
            return socket.receive()

    assert "hx-swap-oob" not in first_frame()
    party.bob.do("say", text="Meanwhile")
    assert "Meanwhile" in first_frame()


def test_everyone_sees_who_is_connected_on_any_device(party):
    with party.gm.socket() as gm:
        with party.ann.socket():
            gm.until(lambda frame: here(frame) == {party.gm.id, party.ann.id})
            with party.ann.socket():
                pass
            with party.bob.socket():
                gm.until(lambda frame: here(frame) == {party.gm.id, party.ann.id, party.bob.id})
        gm.until(lambda frame: here(frame) == {party.gm.id})


@pytest.mark.parametrize("action", ["remove", "reissue"])
def test_losing_a_seat_closes_its_sockets_before_they_hear_more(party, action):
    with party.ann.socket() as one, party.ann.socket() as two, party.bob.socket() as bob:
        Tab.of(party.gm).manage(action, seat=party.ann.id)
        party.gm.do("say", text="Behind her back")
        bob.until("Behind her back")
        assert [closing_code(one), closing_code(two)] == [UNSEATED] * 2
    assert "Behind her back" not in "".join(one.received + two.received)
    with pytest.raises(InvalidStatus), party.ann.socket():
        pass


def test_removing_a_second_gm_closes_their_socket_before_any_new_plans(party):
    second = party.add_seat("Cy", "gm")
    with second.socket() as socket:
        Tab.of(party.gm).manage("remove", seat=second.id)
        party.prepare("New plans")
        assert closing_code(socket) == UNSEATED
    assert "New plans" not in "".join(socket.received)


def test_a_socket_opens_only_to_a_seat_of_that_table_from_this_site(party, api):
    path, tv = f"/ws/campaigns/{party.id}", party.add_seat("TV", "spectator")
    cookie = {"Cookie": Tab.of(party.ann).cookie}
    for address, headers in [
        (path, {}),
        (path, {"Authorization": f"Bearer {api.open_campaign().token}"}),
        (path, {"Authorization": f"Bearer {party.gm.invite}"}),
        (path, cookie | {"Origin": "http://elsewhere.test"}),
        (f"{path}?watch={party.gm.token}", {}),
        (f"{path}/scene/{party.prepare().scene}", cookie),
    ]:
        with pytest.raises(InvalidStatus), api.socket(address, headers):
            pass
    with api.socket(path, cookie | {"Origin": api.url}) as ann:
        assert "own-ace" in ann.receive()
    # A spectator's tab in a player's browser is the spectator.
    with api.socket(f"{path}?watch={tv.token}", cookie) as watching:
        watching.send({"do": "say", "text": "Hi"})
        watching.until("Spectators can only watch")
