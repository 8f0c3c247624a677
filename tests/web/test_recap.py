"""The recap as a story, the GM's words in it, and the offer of it next week."""

import html
import re

import pytest

from combat.exchange.story.episode import Fight
from combat.exchange.story.prose import named
from combat.rules.commands.conditions import ConditionBegan
from combat.rules.commands.pulled_blows import KnockedOut
from combat.rules.commands.wounds import StatusChanged
from combat.rules.deadlands.chips.fate_chips import WoundSoftened
from combat.rules.deadlands.health.damage import Damaged
from combat.rules.engine.events import Event, Told
from combat.rules.games import GAMES
from combat.rules.plain_fudge.attacks.events import Attacked
from combat.rules.powers.resolving import PowerUsed
from combat.table.storage.log import Entry
from tests.support.fog import BACK_ROOM, build_house
from tests.support.party import Tab, refusal


def told(seat, address="1"):
    """The Markdown's paragraphs, after its title and date."""
    return Tab.of(seat).read(f"recap/{address}.md").strip().split("\n\n")[2:]


def fight(*entries):
    telling = Fight(GAMES["deadlands"], "A fight")
    for version, events in enumerate(entries, 1):
        for event in events:
            telling.take(Entry(version, None, "", tuple(map(Told, events))), event)
    words = " ".join(block.text for block in list(telling.blocks({"Ace", "Bo"}))[1:])
    return words.replace(" In round 1, the fight is not yet over.", "")


def blow(who, target, wound="", **more):
    return Attacked(who=who, target=target, weapon="a fist", hit=bool(wound), wound=wound, **more)


def falls(who, status="down"):
    return StatusChanged(who=who, status=status)


def test_an_evening_reads_as_a_story(either):
    gm, ann = either.gm, either.ann
    gm.do("set_options", options={"typed_dice": True})
    for name in ("Saloon", "Road", "Mine"):
        gm.do("add_scene", id=name.lower(), name=name, width=20, height=20)
    gm.do("show_scene", scene="saloon")
    gm.do("open_session")
    gm.do("say", voice="Barkeep", text="Stay out of the mine")
    ann.do("say", text="Pizza is here")
    ann.do("say", text="/roll Strength = +1")
    ann.do("say", text="/roll Strength = +2 # to lift the bar")
    gm.do("write", id="poster", title="Wanted", text="Bart")
    gm.do("show_page", id="poster", to="all")
    gm.do("show_scene", scene="road")
    gm.do("show_scene", scene="mine")
    gm.do("ask_roll", combatants=["ace", "bo"], trait="Strength", difficulty="Fair")
    for who, dice in (("ace", "+2"), ("bo", "-2")):
        gm.do("check", who=who, trait="Strength", difficulty="Fair", typed=dice)
    has_awards = gm.send({"do": "award", "combatants": ["ace"], "points": 2}).is_success
    gm.do("close_session")
    story = told(ann)
    assert story[:7] == [
        "## Saloon",
        "> “Stay out of the mine” — Barkeep",
        "Ace rolls Strength “to lift the bar” and succeeds.",
        "A handout comes to light: “Wanted”",
        "The story moves on to Road.",
        "## Mine",
        "Ace passes a test of Strength, but Bo fails.",
    ]
    assert [part[:11] for part in story[7:]] == ["## Rewards", "Ace earns 2"] * has_awards


def test_a_fight_is_its_sides_its_falls_and_its_toll():
    misses = [[blow("Ace", "Rat 1")], [blow("Rat 2", "Bo")]] * 20
    assert fight(
        *misses,
        [blow("Ace", "Rat 1", "incapacitated"), falls("Rat 1")],
        [blow("Rat 3", "Bo", "very_hurt")],
        [blow("Rat 3", "Ace", "scratch")],
        [blow("Ace", "Rat 2", "incapacitated"), falls("Rat 2")],
    ) == ("Ace and Bo fight Rat ×3. Ace brings down Rat 1 and Rat 2. Bo (Very Hurt) is wounded.")


def test_a_power_is_told_by_what_came_of_it():
    assert fight(
        [PowerUsed(who="Bo", power="Dud", caught=("Rat",))],
        [
            PowerUsed(who="Ace", power="Bolt", caught=("Rat", "Cat")),
            *(Damaged(who="Rat", cause="Bolt", wound="dead"), falls("Rat", "dead")),
            ConditionBegan(who="Cat", condition="Dazed"),
        ],
        [ConditionBegan(who="Bo", condition="Prone")],
    ) == ("Ace's Bolt kills Rat, and leaves Cat Dazed.")


def test_a_fall_that_a_chip_took_back_is_a_narrow_escape():
    assert fight(
        [blow("Rat", "Ace", "incapacitated"), falls("Ace")],
        [WoundSoftened(who="Ace", chip="red", was="incapacitated", now="hurt"), falls("Ace", "up")],
    ) == ("Ace fights Rat. Ace only just stays standing. Ace (Hurt) is wounded.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_knockout_is_told_once(order):
    out = [falls("Rat"), KnockedOut(who="Rat")][::order]
    story = fight([blow("Ace", "Rat", "incapacitated", blow="pulled"), *out])
    assert story == "Ace fights Rat. Ace knocks out Rat."


def test_any_event_can_say_that_it_belongs():
    class Escaped(Event):
        says = "gets away"
        memorable = True

    class Ticked(Event):
        says = "ticks"

    assert fight([Ticked(who="The clock"), Escaped(who="Bart")]) == "Bart gets away."


def test_a_crowd_is_counted():
    assert named(["Rat 1", "Rat 2", "Cat", "Rat 3"]) == "Rat ×3 and Cat"
    assert named([*"ABCDEF", "Rat 1", "Rat 2", "Rat 3"]) == "A, B, C, D, E and 4 others"


def test_each_seat_is_told_only_what_it_may_know(either):
    gm, ann, bob = either.gm, either.ann, either.bob
    tv = Tab.watching(either.add_seat("TV", "spectator"))
    build_house(gm.do)
    gm.do("show_scene", scene="house")
    gm.do("open_session")
    gm.do("add", sheet={"id": "x", "name": "Xyzzy", "side": "foes"}, at=BACK_ROOM)
    gm.do("say", who="x", text="Go back")
    gm.do("say", who="x", text="Plugh", to=ann.id)
    gm.do("say", who="x", text="/roll Strength # to bar the door")
    gm.do("wound", who="x", level="dead")
    gm.do("write", id="letter", title="Frobozz", text="For Ann")
    gm.do("show_page", id="letter", to=[ann.id])
    gm.do("close_session")

    def secrets(tab):
        paths = ("recap/1", "recap/1.md", "dialog/recap", "last-time")
        sent = "".join(map(tab.read, paths))
        assert "Go back" in sent
        return set(re.findall("Xyzzy|Plugh|Frobozz|bar the door|is dead", sent))

    assert secrets(Tab.of(gm)) == {"Xyzzy", "Frobozz", "bar the door", "is dead"}
    assert [*map(secrets, (Tab.of(ann), Tab.of(bob), tv))] == [{"Frobozz"}, set(), set()]


def test_the_gms_words_open_the_recap_and_outlast_undo_and_a_move(party):
    gm, words = party.gm, "# It <b>rained</b>\nand [poured](x)"
    gm.do("open_session")
    gm.do("close_session")
    gm.do("write_recap", recap="1", text="A first try")
    gm.do("write_recap", recap="1", text=words)
    gm.do("undo")
    for seat in (party.ann, party.api.import_campaign(gm.export())):
        assert html.escape(words) in Tab.of(seat).read("recap/1")
        assert told(seat) == [
            "## From the Marshal",
            r"\# It \<b\>rained\</b\>",
            r"and \[poured\](x)",
        ]
    assert "rained" not in Tab.of(gm).read("recap/0")
    gm.do("write_recap", recap="1", text="")
    assert told(gm) == ["Nothing to tell."]


def test_words_are_not_saved_over_unread_ones_or_for_a_session_to_come(party):
    gm = party.gm
    gm.do("write_recap", recap="0", text="Mine", replaces=0)
    assert "meanwhile" in refusal(gm, "write_recap", recap="0", text="Theirs", replaces=0)
    assert "not been played" in refusal(gm, "write_recap", recap="1", text="Soon")


def test_last_time_is_the_last_session_that_closed_if_it_has_a_story(party):
    gm, ann = party.gm, Tab.of(party.ann)
    tv = Tab.watching(party.add_seat("TV", "spectator"))
    gm.do("open_session")
    gm.do("close_session")
    assert ann.read("last-time") == ""
    gm.do("open_session")
    gm.do("wound", who="ace", level="hurt")
    assert ann.read("last-time") == ""
    gm.do("close_session")
    gm.do("open_session")
    assert "dialog/recap?of=2" in ann.read("last-time")
    assert "Ace (Hurt) is wounded." in tv.read("last-time")
