"""Every figure is checked against icepool, from the published numbers alone."""

from itertools import product

import icepool
import pytest

from tests.rules.toys.playroom import Playroom, fight, foe, toy
from tests.support.rehearsal import ANN

DICE = 4 @ icepool.Die([-1, 0, 1])
RESULTS = ["scratch", "light", "deep", "incapacitating", "dead"]
BONUS = {"normal": 0, "vulnerable": 2, "resistant": -2}


def outcomes(hits, margins, worst=4):
    wounds = margins.map(lambda margin: "none" if margin < 0 else RESULTS[min(margin, worst)])
    return hits.if_else(wounds, "miss")


def exactly(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def bar(table, **arguments):
    (odds,) = table.preview("attack", "bear", target="robot", attack="Claw", **arguments).odds
    bands = {band.key: band.chance for band in odds.bands}
    assert odds.chance == 1 - bands.get("miss", 0)
    return bands


@pytest.mark.parametrize(("rolled", "kills"), list(product([False, True], repeat=2)))
@pytest.mark.parametrize("reaction", BONUS)
def test_the_odds_of_an_attack_are_exact(reaction, rolled, kills):
    for skill, dodge, strength, durability in [(0, 0, 0, 0), (3, -2, 3, -3), (-3, 3, -2, 2)]:
        table = fight(
            toy("Bear", Brawl=skill, Dexterity=2, Strength=strength),
            foe(
                "Robot",
                Dodge=dodge,
                Mobility=-1,
                Durability=durability,
                reactions={"Ripping": reaction},
            ),
            roll_durability=rolled,
            one_hit_kills=kills,
        )
        hits = DICE + skill + 2 > DICE + dodge - 1
        margins = DICE + strength + BONUS[reaction] - durability - (DICE if rolled else 0)
        assert bar(table) == exactly(outcomes(hits, margins, 4 if kills else 3))


def test_the_odds_count_wounds_conditions_modifiers_and_full_boxes():
    table = fight(
        toy("Bear", skill_parts={"Brawl": "arms"}), foe("Robot", skill_parts={"Dodge": "legs"})
    )
    table.wound("bear", "deep", part="arms").wound("robot", "deep", "deep", part="legs")
    table.do("add_condition", "bear", name="wound up", modifier=3)
    dealt = outcomes(DICE - 1 + 3 - 2 > DICE - 2, DICE - 1 + 3)
    assert bar(table, modifier=-2) == exactly(dealt.map({"deep": "incapacitating"}))


def test_an_immune_target_can_be_hit_but_never_hurt():
    table = fight(toy("Bear"), foe("Robot", reactions={"Ripping": "immune"}))
    assert bar(table) == exactly((DICE > DICE).if_else("none", "miss"))


def test_a_player_knows_that_a_fallen_foe_cannot_dodge_or_take_another_such_wound():
    table = fight(toy("Bear", seat="ann"), foe("Robot")).wound("robot", "incapacitating")
    dealt = outcomes(icepool.Die([True]), DICE)
    assert bar(table, by=ANN) == exactly(dealt.map({"incapacitating": "dead"}))


@pytest.mark.parametrize("repairability", range(-3, 4))
def test_the_odds_of_a_repair_are_exact(repairability):
    table = Playroom(toy("Doll", Repair="Great"), toy("Bear", Repairability=repairability))
    for needs, level in enumerate(RESULTS[:4], 1):
        (odds,) = (
            table.wound("bear", level).preview("repair", "doll", target="bear", level=level).odds
        )
        assert odds.chance == (DICE + 2 + repairability).probability(">=", needs)


@pytest.mark.parametrize("difficulty", range(-3, 5))
def test_the_odds_of_a_check_are_exact(difficulty):
    table = Playroom(toy("Bear")).wound("bear", "deep", part="arms")
    check = {"trait": "Juggle", "difficulty": difficulty, "parts": "arms", "modifier": 2}
    (odds,) = table.preview("check", "bear", **check).odds
    assert odds.chance == (DICE - 2 - 1 + 2).probability(">=", difficulty)
