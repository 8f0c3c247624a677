"""Numbered dice from the page's field, and a free draw of cards."""

import pytest

from combat.rules.chance import Script
from combat.rules.commands.chat import Say
from combat.rules.commands.slash_commands.reading import meaning
from combat.rules.engine.viewer import GM
from combat.rules.refusal import Malformed
from tests.support.rehearsal import ANN, BOB, SEATS, Table, foe, hero


def typed(text):
    table = Table()
    return meaning(table.game, table.state, GM, SEATS, Say(text=text))


@pytest.mark.parametrize(
    ("dice", "line"),
    [
        ("3d6+1", "3d6+1: 4"),
        (" 3 D 6 − 1 ", "3d6−1: 2"),
        ("d20", "1d20: 1"),
        ("2d8+12d4+3-1", "2d8+12d4+2: 16"),
        ("d%", "1d100: 1"),
    ],
)
def test_dice_are_read_as_people_write_them(dice, line):
    table = Table()
    (told,) = table.send({"do": "roll_ordinary", "formula": dice}, Script(), ANN)
    assert str(told.event.line(table.game.ruleset.ladder)) == f"Ann rolls {line}"


@pytest.mark.parametrize(
    "dice", ["", "20", "3d", "d6 1", "d6-d4", "0d6", "d1", "21d6", "11d4+10d4"]
)
def test_unclear_dice_are_refused_beside_their_field(dice):
    with pytest.raises(Malformed) as refusal:
        Table().send({"do": "roll_ordinary", "formula": dice}, Script(), ANN)
    assert refusal.value.field == "formula"


def test_a_draw_neither_touches_nor_avoids_the_cards_of_a_fight():
    table = Table(hero("Ada", seat="ann"), foe("Bart", hidden=True)).deal("AS KS")
    before = table.state
    table.do("draw_cards", count=3, cards="KS AS RJ", by=ANN)
    assert table.state == before
    assert table.log(BOB)[-1] == "Ann draws 3 cards: K♠, A♠, Red Joker"


def test_no_card_comes_twice_nor_a_joker_unasked():
    for seed in range(20):
        (told,) = Table(rules="toys").do("draw_cards", count=20, jokers=False, luck=seed)
        assert len(set(told.event.cards) - {"RJ", "BJ"}) == 20


def test_only_the_gm_draws_in_secret():
    (told,) = Table().do("draw_cards", secret=True, cards="2C")
    assert told.seen_by(ANN) is None
    assert "Only the Marshal" in Table().refuses("draw_cards", secret=True, by=ANN).reason


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("/draw", (1, True, "")),
        ("/Draw a card.", (1, True, "")),
        ("/draw five cards, no Jokers", (5, False, "")),
        ("/draw 3 # the pot", (3, True, "the pot")),
        ("/draw for high card", (1, True, "for high card")),
        ("/secret draw 2", (2, True, "")),
    ],
)
def test_a_draw_can_be_typed(text, meant):
    draw = typed(text)
    assert (draw["count"], draw["jokers"], draw["label"]) == meant
    assert draw.get("secret", False) == ("secret" in text)


@pytest.mark.parametrize("text", ["/draw 0", "/draw 21", "/draw 2 each", "/draw Revolver"])
def test_an_unclear_draw_is_refused(text):
    with pytest.raises(Malformed):
        typed(text)
