"""The odds against icepool, which is told the written rules and nothing of our code."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from combat.rules.deadlands.ruleset import LADDER
from combat.rules.fudge.odds import percent
from tests.support.rehearsal import ANN, Table, foe, hero

FUDGE = icepool.Die([-1, 0, 1])
WOUNDS = (None, "hurt", "very_hurt", "incapacitated", "near_death")
JOKERS = {"AS": 0, "RJ": FUDGE.clip(0, 1), "BJ": FUDGE.clip(-1, 0)}
# The flat bonus and the dice removed, for each net Advantage.
ADVANTAGES = {0: (0, 0), 1: (0, 1), 2: (0, 2), 3: (1, 1), 4: (1, 2), 5: (2, 1)}


@cache
def rolled(level, wound_dice, card, advantage):
    """A die of (result, ace, bust)."""
    bonus, removed = ADVANTAGES[abs(advantage)]
    sign = -1 if advantage < 0 else 1

    def fall(faces, extra):
        result = level + sum(faces) + sign * (bonus + min(removed, faces.count(-sign))) + extra
        if faces in {(1, 1, 1, 1), (-1, -1, -1, -1)}:
            return result, faces[0] == 1, faces[0] == -1
        return result, result >= 5, result <= -4

    extra = wound_dice @ FUDGE.clip(-1, 0) + JOKERS[card]
    return icepool.map(fall, FUDGE.pool(4).expand(), extra, star=False)


def margins(die, difficulty):
    """A die of margins, where -1 is any failure."""

    def margin(result, ace, bust):
        return -1 if bust else max(result - difficulty, 0 if ace else -1)

    return die.map(margin, star=True)


def wound(table, who, wound_dice):
    if wound_dice:
        table.do("wound", who, level=WOUNDS[wound_dice])
    if wound_dice > 2:
        table.do("fight_on", who)


def ada_first(wound_dice, card, ada, bart):
    table = Table(hero("Ada", seat="ann"), foe("Bart")).deal(f"{card} 2S")
    table.do("edit", "ada", sheet=ada)
    table.do("edit", "bart", sheet=bart)
    wound(table, "ada", wound_dice)
    if table.current != "ada":
        table.end_turns("bart")
    return table


def chance_of_check(table, **arguments):
    return table.preview("check", "ada", by=ANN, **arguments).odds[0].chance


def test_the_two_worked_examples():
    table = Table(hero("Ada", seat="ann", skills={"Law": "Good"}))
    assert chance_of_check(table, trait="Agility", difficulty="Fair") == Fraction(50, 81)
    assert chance_of_check(table, trait="Law", difficulty="Mediocre") == Fraction(76, 81)


@pytest.mark.parametrize(("wound_dice", "card"), list(product(range(5), JOKERS)))
def test_the_odds_of_a_check_are_exact(wound_dice, card):
    levels = (-4, -2, 0, 3, 6)
    skills = {LADDER.word(level): level for level in levels}
    table = ada_first(wound_dice, card, {"skills": skills}, {})
    for level, advantage, difficulty in product(levels, range(-5, 6), (-4, 0, 2, 6)):
        die = margins(rolled(level, wound_dice, card, advantage), difficulty)
        terms = {"trait": LADDER.word(level), "advantage": advantage, "difficulty": difficulty}
        assert chance_of_check(table, **terms) == die.probability(">=", 0), terms


def test_the_odds_of_an_extra_effect_taken_slowly_are_exact():
    terms = {"trait": "Agility", "difficulty": "Good", "take_time": True, "extra_effect": "Style"}
    (odds,) = ada_first(1, "RJ", {}, {}).preview("check", "ada", **terms).odds
    die = margins(rolled(0, 1, "RJ", 0), 0).map(lambda by: (by >= 0) + (by >= 2))
    assert [band.chance for band in odds.bands] == list(die.probabilities())


@pytest.mark.parametrize(
    ("ours", "wound_dice", "theirs", "their_wound_dice", "their_card"),
    list(product((-1, 2), (0, 2), (0, 3), (0, 1), ("2S", "BJ", "RJ"))),
)
def test_the_odds_of_an_interrupt_are_exact(ours, wound_dice, theirs, their_wound_dice, their_card):
    table = Table(hero("Ada"), foe("Bart")).deal("AS 3S")
    table.do("hold", "ada")
    table.do("set_card", "bart", card=their_card)
    gifts = [{"name": "Nimble", "trait": "Agility"}]
    table.do("edit", "ada", sheet={"attributes": {"Agility": ours}, "gifts": gifts})
    table.do("edit", "bart", sheet={"attributes": {"Agility": theirs}})
    wound(table, "ada", wound_dice)
    wound(table, "bart", their_wound_dice)
    holder = rolled(ours, wound_dice, "AS", 1).marginals[0]
    other = rolled(theirs, their_wound_dice, their_card.replace("2S", "AS"), 0).marginals[0]
    assert table.preview("interrupt", "ada").odds[0].chance == (holder > other).probability(True)


def bar(die, difficulty, rating, *, called=False):
    """Against Fair Health."""
    lowest = {"near_death": 3, "incapacitated": 2, "very_hurt": 1, "hurt": -1, "scratch": -3}

    def band(by):
        damage = rating + max(0, by - 1) + (called and by >= 2)
        return "miss" if by < 0 else next((w for w in lowest if damage >= lowest[w]), "none")

    bands = margins(die, difficulty).map(band)
    return {key: bands.probability(key) for key in bands}


@pytest.mark.parametrize(("wound_dice", "card", "armour"), list(product((0, 1, 4), JOKERS, (0, 4))))
def test_the_bar_of_an_attack_is_exact(wound_dice, card, armour):
    ada = {
        "skills": {"Shootin'": "Great", "Fightin'": "Good"},
        "weapons": [{"name": "Revolver", "state": "drawn"}],
    }
    table = ada_first(wound_dice, card, ada, {"armour": armour})

    def shown(do, **arguments):
        (odds,) = table.preview(do, "ada", by=ANN, **arguments).odds
        assert odds.chance == sum(band.chance for band in odds.bands if band.key != "miss")
        return {band.key: band.chance for band in odds.bands}

    gun = {"weapon": "Revolver", "targets": ["bart"]}
    aimed, flurry = rolled(2, wound_dice, card, 0), rolled(2, wound_dice, card, -2)
    assert shown("shoot", **gun, range="long", cover=1) == bar(aimed, 2, -armour)
    assert shown("shoot", **gun, called="head") == bar(aimed, -1, -armour, called=True)
    assert shown("shoot", **gun, mode="snap", shots=3) == bar(flurry, 0, -armour)
    assert shown("strike", target="bart") == bar(rolled(1, wound_dice, card, 0), -1, -2 - armour)


def test_the_marshal_can_turn_the_odds_off():
    table = Table(hero("Ada"), show_odds=False)
    assert table.preview("check", "ada", trait="Agility", difficulty="Fair").odds == ()


def test_a_percentage_is_never_rounded_to_a_certainty():
    chances = (0, Fraction(1, 729), Fraction(50, 81), Fraction(728, 729), 1)
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "62%", ">99%", "100%"]
