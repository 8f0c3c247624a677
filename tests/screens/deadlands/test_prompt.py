"""The Deadlands prompt: what is pushed, and what is fetched when it is opened."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from combat.rules.engine.perception import perceive
from combat.rules.engine.viewer import GM, PUBLIC, Viewer
from combat.rules.refusal import Forbidden
from combat.screens import diff
from combat.screens.deadlands.prompt import announcement
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero
from tests.support.screens import ask_for, screen

ARMED = {
    "weapons": [{"name": "Revolver", "state": "drawn"}, "Knife"],
    "skills": {"Shootin'": "Good"},
}


def now(table, viewer):
    return screen(table.game, table.state, viewer)["now"]


def places(drawn):
    found = re.findall(r'data-part="[^"]*?([\w-]+)\?([^"]*)"', str(drawn))
    return [(name, dict(parse_qsl(html.unescape(query)))) for name, query in found]


def fetch(table, viewer, name, query):
    part = ask_for(table.game, table.state, viewer, name, **query)
    return str(part.__html__()) if part else ""


def opened(table, viewer):
    """The prompt with every tab and fold opened, and the parts that this asked for."""
    drawn = str(now(table, viewer).__html__())
    asked = places(drawn)
    for name, query in asked:
        part = fetch(table, viewer, name, query)
        assert part, (name, query)
        drawn += part
        asked += places(part)  # parts hold further parts
    return drawn, asked


@pytest.fixture
def table():
    cast = hero("Ada", seat="ann", **ARMED), foe("Bart", **ARMED), hero("Cy", seat="bob")
    return Table(*cast).deal("AS KS QS")


def test_only_the_open_tab_has_its_fields(table):
    pushed = now(table, ANN).__html__()
    assert ("Aimed shot" in pushed, "Snap fire" in pushed) == (True, True)
    assert pushed.count('class="choices targets"') == 1
    assert 'name="shots"' not in pushed
    assert 'name="shots"' in opened(table, ANN)[0]


def test_the_marshal_fetches_a_players_turn(table):
    assert "Aimed shot" not in now(table, GM).__html__()
    drawn, _ = opened(table, GM)
    assert all(words in drawn for words in ("Aimed shot", "keep the turn", 'name="modifier"'))
    ids = re.findall(r' id="([^"]+)"', drawn)
    assert len(ids) == len(set(ids))


def test_advice_to_move_says_which_attack_a_tap_on_which_foe_opens():
    table = Table(hero("Ada", seat="ann"), foe("Bart"))
    table.do("lay_mat", width=40, height=40)
    table.do("place", "ada", to=[5, 20])
    table.do("place", "bart", to=[17, 20])
    pushed = now(table.deal("AS KS"), ANN).__html__()
    assert "Move towards Bart" in pushed
    assert 'data-foes="bart"' in pushed
    assert 'value="strike-" data-attack>Fists' in pushed


def test_a_part_is_empty_once_the_turn_has_passed(table):
    _, asked = opened(table, GM)
    assert {name for name, _ in asked} == {
        "turn",
        "action",
        "adjustments",
        "spread",
        "simple-actions",
    }
    table.end_turns("ada")
    assert {fetch(table, viewer, *place) for place in asked for viewer in (GM, ANN)} == {""}
    table.do("remove", "ada")
    assert {fetch(table, GM, *place) for place in asked} == {""}


@pytest.mark.parametrize("viewer", [ANN, BOB, WATCHER])
def test_no_seat_is_given_a_part_of_a_foes_turn_or_hold(table, viewer):
    table.end_turns("ada")
    assert {fetch(table, viewer, *place) for place in opened(table, GM)[1]} == {""}
    table.do("hold", "bart")
    assert "Only about them" in fetch(table, GM, "standing-answer", {"who": "bart"})
    assert fetch(table, viewer, "standing-answer", {"who": "bart"}) == ""


def test_a_player_is_not_given_the_marshals_adjustments(table):
    asked = [place for place in opened(table, GM)[1] if place[0] == "adjustments"]
    assert {fetch(table, ANN, *place) for place in asked} == {""}


def test_a_hidden_foe_is_in_no_part_of_a_players_turn(table):
    table.do("mark", "bart", hidden=True)
    assert "bart" not in opened(table, ANN)[0].lower()
    assert "bart" in opened(table, GM)[0].lower()


def test_the_announcement_names_the_holders_who_are_waited_for(table):
    table.do("hold", "ada")
    table.do("strike", "bart", target="cy")
    words = announcement(perceive(table.game, table.state, PUBLIC))
    assert re.fullmatch(r"Bart .+ Cy\. Waiting for Ada", words)


def test_an_end_of_turn_among_twelve_sends_little_of_the_prompt():
    players = [Viewer("player", f"seat-{n}", f"Player {n}") for n in range(5)]
    table = Table()
    table.seats |= {player.seat: player for player in players}
    for number in range(7):
        table.do("add", **foe(f"Bandit{number}", **ARMED))
    for number, player in enumerate(players):
        table.do("add", **hero(f"Hero{number}", seat=player.seat, **ARMED))
    table.deal("AS KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S")
    for _ in range(12):
        before = {viewer: now(table, viewer) for viewer in (GM, *players)}
        table.do("end_turn", table.current)
        sent = sorted(
            sum(
                len(part.__html__())
                for part in diff.changed({"now": was}, {"now": now(table, viewer)})
            )
            for viewer, was in before.items()
        )
        assert sum(sent) < 7000
        assert sent[-3] < 250  # those who only wait


def test_the_hex_and_medicine_dialogs_are_for_whoever_plays_the_character(table):
    table.do("edit", "ada", sheet={"hexes": [{"name": "Spark", "wind": "2d6"}]})
    assert "Spark" in fetch(table, ANN, "use-power", {"who": "ada"})
    assert "Nobody has such a wound" in fetch(table, ANN, "medicine", {"who": "ada"})
    table.do("wound", "cy", level="hurt")
    assert "Cy: Hurt" in fetch(table, ANN, "medicine", {"who": "ada"})
    for name in ("use-power", "medicine"):
        with pytest.raises(Forbidden):
            fetch(table, BOB, name, {"who": "ada"})


@pytest.mark.parametrize(
    ("trait", "dice", "is_offered"),
    [
        ("Strength", "--00", True),
        ("Strength", "-000", False),
        ("Shootin'", "-000", True),
        ("Shootin'", "0000", False),
    ],
)
def test_a_reroll_is_not_pressed_on_someone_who_has_clearly_won(trait, dice, is_offered):
    table = Table(hero("Ada", seat="ann", **ARMED))
    for _ in range(2):
        table.do("give_chip", "ada", chip="white")
    table.do("check", "ada", trait=trait, difficulty="Mediocre", dice=dice, by=ANN)
    assert ("Reroll" in now(table, ANN).__html__()) == is_offered
    assert "Reroll" in fetch(table, ANN, "chips", {"who": "ada"})


def test_between_fights_a_medic_is_offered_each_friend_who_can_be_treated():
    doc = hero("Doc", seat="ann", skills={"Medicine": "Good"})
    table = Table(doc, hero("Cy", seat="bob"), foe("Bart"))
    table.do("wound", "bart", level="hurt")
    assert "Medicine" not in now(table, ANN).__html__()
    table.do("wound", "cy", level="hurt")
    assert "Try Medicine on Cy" in now(table, ANN).__html__()
    assert "Medicine" not in now(table, BOB).__html__()
    table.do("medicine", "doc", target="cy", dice="--00", by=ANN)
    assert "Try Medicine" not in now(table, ANN).__html__()
