"""What a seat may not see is in none of the bytes that it can get, and the rightful seat has it."""

import contextlib
import re

import pytest

from tests.support.party import Party, Tab, refusal, story
from tests.support.wiretap import BLOWS, cards_in, everything

SEATS = ("gm", "ann", "bob", "tv")
KNOWN_TO = {
    "ann's private notes": {"gm", "ann"},
    "the foe's notes": {"gm"},
    "the foe's skill": {"gm"},
    "hidden foe": {"gm"},
    "hidden foe's condition": {"gm"},
    "whisper between players": {"ann", "bob"},
    "whisper to the gm": {"gm", "bob"},
    "secret roll": {"gm"},
    "undone secret roll": {"gm"},
    "waiting scene": {"gm"},
    "waiting scene's notes": {"gm"},
    "waiting scene's foe": {"gm"},
    "bestiary": {"gm"},
    "public talk": set(SEATS),
}
WORD = {secret: f"Xyzzy{chr(97 + number)}" for number, secret in enumerate(KNOWN_TO)}


@contextlib.contextmanager
def tapped(party, seats, ids):
    """Yields what each seat got, filled in afterwards: every push, then all that it can ask for."""
    party.tv = party.add_seat("TV", "spectator")
    got = {}
    with contextlib.ExitStack() as stack:
        sockets = {name: stack.enter_context(getattr(party, name).socket()) for name in seats}
        yield got
        party.gm.do("say", text="That is all")
        for name, socket in sockets.items():
            socket.until("That is all")
            got[name] = everything(getattr(party, name), party.gm.invite, ids)
            got[name]["socket"] = "".join(socket.received)


def places(got, wanted):
    return [place for place, text in got.items() if re.search(wanted, text, re.IGNORECASE)]


def play_with_secrets(party):
    gm, ann, bob = party.gm, party.ann, party.bob
    gm.do("open_session")
    gm.do("lay_mat")
    ann.do("edit", who="ace", sheet={"private_notes": WORD["ann's private notes"]})
    skills = {WORD["the foe's skill"]: "Good"}
    gm.do("edit", who="rat", sheet={"notes": WORD["the foe's notes"], "skills": skills})
    gm.do("add", sheet={"id": "spare", "name": WORD["bestiary"], "side": "foes"}, hidden=True)
    gm.do("save_beast", who="spare")
    gm.do("remove", who="spare")
    prepared = party.prepare(WORD["waiting scene"])
    prepared.do("set_scene", notes=WORD["waiting scene's notes"])
    prepared.do("add", sheet={"name": WORD["waiting scene's foe"], "side": "foes"}, hidden=True)
    gm.do("add", sheet={"id": "lurker", "name": WORD["hidden foe"], "side": "foes"}, hidden=True)
    gm.do("say", text='/secret Rat "' + WORD["secret roll"] + '"')
    gm.do("check", who="ace", trait=WORD["undone secret roll"], difficulty="Fair", secret=True)
    gm.do("undo")
    ann.do("say", text=WORD["whisper between players"], to=bob.id)
    bob.do("say", text="/w gm " + WORD["whisper to the gm"])
    ann.do("say", text=WORD["public talk"])
    everyone = list(gm.view()["combatants"])
    gm.do("start", combatants=everyone)
    gm.do("launch", scene=prepared.scene)
    party.to_turn_of("lurker")
    gm.do("add_condition", who="lurker", name=WORD["hidden foe's condition"], rounds=1)
    gm.do("wound", who="lurker", level="scratch")
    gm.do("check", who="lurker", trait="Strength", difficulty="Fair")
    gm.do("end_turn", who="lurker")
    party.to_turn_of("bo")
    gm.do("close_session")


def test_each_secret_reaches_its_own_seats_and_no_other(api, rules):
    party = Party(api, rules)
    with tapped(party, SEATS, ["ace", "rat", "lurker"]) as got:
        play_with_secrets(party)
    found = {(secret, seat): places(got[seat], WORD[secret]) for secret in WORD for seat in SEATS}
    leaks = {key: at for key, at in found.items() if at and key[1] not in KNOWN_TO[key[0]]}
    assert leaks == {}
    assert [key for key, at in found.items() if not at and key[1] in KNOWN_TO[key[0]]] == []
    for seat in SEATS:
        talk = found["public talk", seat]
        assert {"page", "poll", "socket", "reconnect", "api /log", "history"} <= set(talk)
        assert bool(places(got[seat], "lurker|lurking")) == (seat == "gm")
        assert bool(places(got[seat], party.gm.token)) == (seat == "gm")
        assert bool(places(got[seat], party.ann.token)) == (seat in {"gm", "ann"})
    assert any(place.endswith(".md") for place in found["hidden foe", "gm"])


def test_hands_the_deck_and_chips_are_private(api):
    party = Party(api)
    party.deal_choices("ace", "bo")
    with tapped(party, SEATS, ["ace", "rat"]) as got:
        party.gm.do("undo")
        party.gm.do("give_chip", who="ace", chip="legend")
        party.deal_choices("ace", "bo")
        party.ann.do("keep", who="ace")
    # The undone deal, and any that was tried again, are each seat's own too.
    face_up = {"2C"} | cards_in(str([line for line in story(party.gm) if "Cards up" in line]))
    drawn = {who: set(face_up) for who in ("Ace", "Bo", "Rat")}
    for entry in party.gm.log()["entries"]:
        for line in entry["lines"]:
            drawn.get(line["text"].split()[0], set()).update(line["cards"])
    seen = {seat: cards_in("".join(got[seat].values())) | face_up for seat in SEATS}
    assert (seen["ann"], seen["bob"], seen["tv"]) == (drawn["Ace"], drawn["Bo"], face_up)
    assert seen["gm"] >= set().union(*drawn.values())
    hand = set(party.ann.view()["combatants"]["ace"]["hand"])
    for place in ("page", "poll", "socket", "reconnect", "api ", "api /log"):
        assert hand <= cards_in(got["ann"][place]), place
    chip, deck = r"(?<![</])\blegend\b", r'\d+ left<|"deck"|reshuffle'
    assert [seat for seat in SEATS if places(got[seat], chip)] == ["gm", "ann"]
    assert [seat for seat in SEATS if places(got[seat], deck)] == ["gm"]


def test_the_cards_of_a_hex_or_of_a_character_in_the_making_are_private(api):
    party = Party(api)
    party.ann.do("edit", who="ace", sheet={"hexes": [{"name": "Zap", "level": "Legendary"}]})
    party.gm.do("set_options", options={"typed_dice": True})
    with tapped(party, ("ann", "bob", "tv"), ["ace"]) as got:
        party.ann.do("cast", who="ace", hex="Zap", typed="0")
        party.bob.do("draw_character")
    draft = party.bob.view()["draft"]
    cast = [line for entry in party.gm.log()["entries"] for line in entry["lines"]]
    cards = next(set(line["cards"]) for line in cast if "casts Zap" in line["text"])
    seen = {seat: cards_in("".join(got[seat].values())) for seat in got}
    assert len(cards) == 10
    assert seen == {"ann": cards, "bob": {*draft["cards"], *draft["further"]}, "tv": set()}


def test_what_a_hidden_foe_does_sends_a_player_the_bare_version(api, rules):
    party = Party(api, rules)
    party.gm.do("add", sheet={"id": "lurker", "name": "Lurker", "side": "foes"}, hidden=True)
    party.to_turn_of("lurker")
    assert party.ann.view()["current"] is None
    with party.ann.socket() as ann, party.gm.socket() as gm:
        ann.receive()
        party.gm.do("check", who="lurker", trait="Strength", difficulty="Fair")
        party.gm.do("wound", who="lurker", level="scratch")
        last = party.gm.do("undo")["version"]
        ann.until(f'data-version="{last}"')
        assert "Lurker" in gm.until(f'data-version="{last}"')
    bare = r'<div id="(version|here)" data-\w+="[\w ]*"></div>'
    assert re.sub(bare, "", "".join(ann.received[1:])) == ""


def test_naming_a_hidden_foe_is_answered_as_naming_nobody(either):
    either.gm.do("add", sheet={"id": "lurker", "name": "Lurker", "side": "foes"}, hidden=True)
    either.to_turn_of("ace")
    tab = Tab.of(either.ann)

    def answers(who):
        command = BLOWS[either.rules] | {"who": "ace", "target": who}
        return [
            either.ann.send(command).json(),
            either.ann.send({"do": "claim", "who": who}).json(),
            either.ann.request("POST", "/odds", json=command).json(),
            either.ann.request("GET", f"/characters/{who}/export").json(),
            tab.post("preview", json=command).text,
            tab.get(f"dialog/character?who={who}").text,
            tab.read(f"history?q={who}").replace(who, ""),
        ]

    unknown = answers("nemo")
    assert answers("lurker") == unknown
    either.gm.do("mark", who="lurker", hidden=False)
    assert all(now != was for now, was in zip(answers("lurker"), unknown, strict=True))


def test_a_hidden_foe_is_revealed_by_attacking(either):
    either.gm.do("add", sheet={"id": "lurker", "name": "Lurker", "side": "foes"}, hidden=True)
    either.to_turn_of("lurker")
    either.gm.send(BLOWS[either.rules] | {"who": "lurker", "target": "ace"})
    assert "Lurker comes out of hiding" in story(either.ann)
    assert "sheet" not in either.ann.view()["combatants"]["lurker"]


@pytest.mark.parametrize(("do", "how"), [("roll", {"secret": True}), ("say", {"text": "/secret"})])
def test_only_the_gm_rolls_in_secret(party, do, how):
    assert "Only the" in refusal(party.ann, do, **how)
    party.gm.do(do, **how)
    assert ["in secret" in story(seat)[-1] for seat in (party.gm, party.ann)] == [True, False]
