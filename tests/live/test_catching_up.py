"""Only what a page has confirmed counts as seen."""

import asyncio
import re
from dataclasses import replace

import pytest

from combat.live.heartbeat import Pulse
from combat.table.seats import absence
from tests.support.party import Party, Tab
from tests.support.servers import wait_until


@pytest.fixture
def party(api):
    return Party(api)


def say(party, text):
    return party.bob.do("say", text=f"«{text}»")["version"]


def offered(tab, path=""):
    offer = re.search(r'"(?:dialog/)?(missed\?[^"]+)"', tab.read(path))
    return re.findall(r"«(\w+)»", tab.read(f"dialog/{offer[1]}")) if offer else None


def confirm(socket, version):
    """Messages are handled in order, so a refusal shows that this one has been."""
    socket.send({"seen": version})
    socket.send({"do": "nothing", "key": "after"})
    assert 'data-key="after"' in socket.until('id="answer"')


def saved(party):
    return next(s["seen_version"] for s in party.gm.export()["seats"] if s["name"] == "Ann")


def test_what_was_sent_but_not_confirmed_is_offered_before_and_after_the_socket_closes(party):
    tab = Tab.of(party.ann)
    with party.ann.socket() as ann:
        seen = say(party, "seen")
        ann.until("«seen»")
        confirm(ann, seen)
        assert offered(tab) is None
        say(party, "lost")
        ann.until("«lost»")
        assert offered(tab) == ["lost"]
    wait_until(lambda: saved(party) == seen, "the confirmation to be saved")
    assert offered(tab) == ["lost"]


def test_a_program_that_never_confirms_plays_on_and_hides_nothing_from_the_player(party):
    with party.ann.socket() as program:
        program.send({"do": "say", "text": "Hello"})
        program.until('data-ok="true"')
        say(party, "news")
        program.until("«news»")
    assert offered(Tab.of(party.ann)) == ["news"]


def test_a_version_that_was_never_sent_cannot_be_confirmed(party):
    tab, version = Tab.of(party.ann), say(party, "news")
    with party.ann.socket() as ann:
        confirm(ann, version + 1)
        ann.send({"seen": "all"})
        ann.until('data-ok="false"')
    tab.read(f"poll?seen={version + 1}")
    assert offered(tab) == ["news"]


def test_a_poll_confirms_what_the_page_had_and_not_its_own_answer(party):
    tab, seen, latest = Tab.of(party.ann), say(party, "seen"), say(party, "lost")
    assert "«lost»" in tab.read(f"poll?version={seen}")
    tab.read(f"poll?version={latest}&seen={seen}")
    assert offered(tab) == ["lost"]
    tab.read(f"poll?version={latest}&seen={latest}")
    assert offered(tab) is None


def test_a_command_from_a_page_that_had_fallen_behind_hides_nothing(party):
    tab, seen, lost = Tab.of(party.ann), say(party, "seen"), say(party, "lost")
    party.ann.do("say", text="«anyone»")
    reloaded = replace(tab, cookie=f"{tab.cookie}; phudge_seen={party.ann.id}.{seen}")
    assert offered(reloaded) == offered(tab, f"missed?since={seen}") == ["lost", "anyone"]
    assert offered(tab, f"missed?since={lost}") is None


@pytest.mark.parametrize("value", ["{bob}.{now}", "{ann}.9999", "{ann}.x", "{ann}", ""])
def test_a_cookie_that_is_not_this_seats_record_is_ignored(party, value):
    tab = Tab.of(party.ann)
    value = value.format(ann=party.ann.id, bob=party.bob.id, now=say(party, "news"))
    assert offered(replace(tab, cookie=f"{tab.cookie}; phudge_seen={value}")) == ["news"]


def test_a_whisper_between_others_brings_no_offer(party):
    seen = say(party, "seen")
    party.bob.do("say", text="Psst", to=party.gm.id)
    assert Tab.of(party.ann).read(f"missed?since={seen}") == ""


def test_any_number_of_confirmations_are_saved_together_and_once(monkeypatch):
    saves, pulse = [], Pulse()
    monkeypatch.setattr(absence, "note_all_seen", saves.append)
    monkeypatch.setattr("combat.live.heartbeat.in_worker", asyncio.to_thread)
    for version in (*range(50), 3):
        pulse.confirm("creek", "ann", version)
    pulse.confirm("creek", "bob", 7)
    for _ in range(2):
        asyncio.run(pulse.save_seen())
    assert saves == [{("creek", "ann"): 49, ("creek", "bob"): 7}]
