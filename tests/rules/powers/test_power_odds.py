"""The odds of powers and hexes against icepool, and against playing every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from combat.rules.chance import Script
from combat.rules.engine import runner
from combat.rules.engine.viewer import GM
from tests.rules.deadlands.attacks.test_odds import margins, rolled
from tests.rules.deadlands.hexes.test_poker_odds import chance_by_counting
from tests.support.powers import DYNAMITE, MARK, duel, on_floor, power
from tests.support.rehearsal import ANN

DICE = 4 @ icepool.Die([-1, 0, 1])
THROW = {"trait": "Agility", "difficulty": "Fair"}


def passes(level, difficulty, wound_dice=0, advantage=0):
    """In Deadlands."""
    return margins(rolled(level, wound_dice, "AS", advantage), difficulty).probability(">=", 0)


def resisted(effect, trait="Health", difficulty="Good"):
    return effect | {"resist": {"trait": trait, "difficulty": difficulty}}


def shown(table, do="use", **arguments):
    """Each chance that the preview has, by whom it is for and then by its label."""
    return {
        odds.who: {"": odds.chance} | {band.label: band.chance for band in odds.bands + odds.also}
        for odds in table.preview(do, "ada", **arguments).odds
    }


@pytest.mark.parametrize(
    ("armour", "wound", "wound_dice"), [(0, "Very Hurt", 2), (2, "Hurt", 1), (4, "Scratch", 0)]
)
def test_a_wound_weighs_on_the_resistance_that_follows_it(armour, wound, wound_dice):
    zap = power({"damage": "Great"}, resisted(MARK), roll=THROW)
    bart = {"armour": armour, "attributes": {"Health": "Good"}}
    table = duel(zap, bart=bart, attributes={"Agility": "Great"})
    own, bart = shown(table, power="Zap", targets=["bart"]).values()
    assert own[""] == bart[wound] == passes(2, 0)
    assert bart["Marked"] == passes(2, 0) * (1 - passes(1, 1, wound_dice))


def test_a_condition_weighs_on_the_next_resistance_and_a_chip_on_the_first_alone():
    weak = {"condition": {"name": "Weak", "modifier": -1, "advantage": -1}}
    table = duel(power(resisted(weak), resisted(MARK)))
    table.do("give_chip", "bart", chip="red")
    table.do("spend_chip", "bart", chip="red", on="roll")
    bart, held = shown(table, power="Zap", targets=["bart"])["bart"], passes(2, 1)
    assert bart["Weak"] == 1 - held
    assert bart["Marked"] == 1 - held * passes(0, 1) - (1 - held) * passes(-1, 1, advantage=-1)
    assert shown(table, power="Zap", targets=["bart"], by=ANN)["bart"]["Weak"] == 1 - passes(0, 1)


def test_an_opposed_power_must_win_outright_and_not_bust():
    zap = power(MARK, roll={"trait": "Willpower", "against": "Health"})
    table = duel(zap, attributes={"Willpower": "Great"})
    wins = icepool.map(
        lambda ours, theirs: not ours[2] and ours[0] > theirs[0],
        rolled(2, 0, "AS", 0),
        rolled(0, 0, "AS", 0),
        star=False,
    )
    assert shown(table, power="Zap", targets=["bart"])["bart"]["Marked"] == wins.probability(True)


def test_a_burst_counts_its_scatter_and_its_bust():
    table = on_floor(duel(DYNAMITE), ada=[8, 10], bart=[20, 10], cole=[39, 19])
    odds = shown(table, power="Dynamite", at=[20, 10])
    bust = rolled(0, 0, "AS", 0).marginals[2].probability(True)
    assert (odds["bart"][""], odds["ada"][""], "cole" in odds) == (1 - bust, bust, False)


@pytest.mark.parametrize(("reaction", "bonus"), [("normal", 0), ("vulnerable", 2)])
@pytest.mark.parametrize("is_rolled", [False, True])
def test_damage_to_a_toy(reaction, bonus, is_rolled):
    zap = power({"damage": "Good", "type": "Fire"}, roll={**THROW, "trait": "Strength"})
    bart = {"attributes": {"Durability": "Great"}, "reactions": {"Fire": reaction}}
    table = duel(zap, rules="toys", bart=bart, options={"roll_durability": is_rolled})
    (*_, odds) = table.preview("use", "ada", power="Zap", targets=["bart"]).odds
    levels = ["none", "scratch", "light", "deep", "incapacitating", "dead"]
    margin = DICE + 1 + bonus - 2 - (DICE if is_rolled else 0)
    die = (DICE >= 0).if_else(margin.clip(-1, 4).map(lambda by: levels[by + 1]), "miss")
    assert {band.key: band.chance for band in odds.bands} == {
        outcome: die.probability(outcome) for outcome in die.outcomes()
    }


def test_a_hex_counts_its_roll_its_cards_and_the_best_hand_that_is_met():
    effects = [
        {"damage": "Fair", "hand": "Pair"},
        {"damage": "Good", "hand": "Straight"},
        resisted(MARK) | {"hand": "Two pair"},
    ]
    bolt = {"name": "Bolt", "level": "Poor", "difficulty": "Good", "hand": "Pair"}
    table = duel(hexes=[bolt | {"effects": effects}])
    by = margins(rolled(-2, 0, "AS", 0), 1)
    draws = {5 + margin: by.probability(margin) for margin in by.outcomes() if margin >= 0}
    pair, two_pair, straight = (
        sum(chance * chance_by_counting(hand, cards) for cards, chance in draws.items())
        for hand in ("Pair", "Two pair", "Straight")
    )
    own, bart = shown(table, "cast", hex="Bolt", target="bart").values()
    bust = rolled(-2, 0, "AS", 0).marginals[2].probability(True)
    assert own[""] == pair
    assert own["Backlash"] == bust + sum(p * Fraction(cards, 54) for cards, p in draws.items())
    assert (bart["Hurt"], bart["Very Hurt"]) == (pair - straight, straight)
    assert bart["Marked"] == (
        (two_pair - straight) * (1 - passes(0, 1, 1)) + straight * (1 - passes(0, 1, 2))
    )


def handfuls(count):
    """What so many dice can show, in no order, and how often."""
    return Counter("".join(sorted(faces)) for faces in product("-0+", repeat=count))


@pytest.mark.parametrize(
    ("rules", "effects", "rolls"),
    [
        ("deadlands", [{"damage": "Fair"}, resisted({"wind": "1d6"}), resisted(MARK)], (4, 1) * 2),
        ("toys", [{"damage": "Mediocre"}, resisted(MARK, "Durability")], (4, 4)),
    ],
)
def test_the_odds_are_what_playing_every_fall_of_the_dice_gives(rules, effects, rolls):
    table = duel(power(*effects), rules=rules)
    table.do("add_condition", "bart", name="Tough", modifier=1, armour=1)
    use = {"who": "ada", "power": "Zap", "targets": ["bart"]}
    command, played = runner.parse(table.game, {"do": "use", **use}), Counter()
    for fall in product(*(handfuls(count).items() for count in rolls)):
        dice, chance = "", Fraction(1, 3 ** sum(rolls))
        for faces, ways in fall:
            dice, chance = dice + faces, chance * ways
        after = runner.perform(table.game, table.state, command, GM, Script(dice)).state
        bart = after.combatants["bart"]
        worst = "dead" if bart.status == "dead" else table.game.ruleset.track.worst(bart.wounds)
        played[worst or "none"] += chance
        played["condition"] += chance * (len(bart.conditions) > 1)
    (odds,) = table.preview("use", **use).odds
    assert {
        band.key: band.chance for band in odds.bands + odds.also if band.key != "down"
    } == played
