"""Opposed rolls, in every game."""

from fractions import Fraction
from itertools import product

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.fudge.odds import dice
from combat.rules.games import GAMES
from combat.screens.shared.recent_rolls import recent_rolls
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero
from tests.support.screens import seen_table

SNEAK = {"trait": "Sneak", "against": "Search"}


@pytest.fixture(params=GAMES)
def rules(request):
    return request.param


def yard(rules, *more, **options):
    ada = hero("Ada", seat="ann", skills={"Sneak": "Good"})
    guards = foe("Bart", skills={"Search": "Fair"}), foe("Cy", skills={"Search": "Good"})
    return Table(ada, hero("Doc", seat="bob"), *guards, *more, rules=rules, **options)


def cat(**marks):
    return foe("Cat", skills={"Search": "Great"}, **marks)


def told(table, viewer, since):
    return [event.dump() for item in table.told[since:] if (event := item.seen_by(viewer))]


def offered(table, viewer):
    rolls = recent_rolls(seen_table(table.game, table.state, viewer).perception)
    return [repeat.label for repeat in rolls.repeats] if rolls else []


def test_the_higher_wins_with_its_modifier_and_conditions(rules):
    table = yard(rules)
    table.do("add_condition", "cy", name="Sleepy", modifier=-2)
    table.do("contest", "ada", **SNEAK, target="cy", modifier=1, dice="-000 +000", by=ANN)
    assert table.log(BOB)[-1] == "Ada rolls Sneak against Cy's Search: Good against Fair, a win"


def test_one_roll_stands_against_many(rules):
    table = yard(rules, cat())
    table.do("contest", "ada", **SNEAK, targets=["bart", "cy", "cat"], dice="0000" * 4, by=ANN)
    assert table.log(BOB)[-4:-2] == [
        "Ada rolls Sneak against Search: Good, beats Bart; ties with Cy; loses to Cat",
        "Bart opposes with Search: Fair",
    ]
    assert [event.rolls[0].dice for event in table.events(ANN)[-3:]] == [()] * 3


@pytest.mark.parametrize(
    "secret", [{"hidden": True}, {"sighting": "never"}, {"sighting": "earlier"}]
)
def test_players_cannot_tell_whether_a_foe_out_of_sight_rolled(rules, secret, monkeypatch):
    monkeypatch.setattr("combat.rules.engine.runner.look", lambda play: None)  # it has no fog
    bare, watched = yard(rules), yard(rules, cat())
    lurking = watched.state.combatants["cat"]
    watched.state.combatants["cat"] = type(lurking)(**vars(lurking) | secret)
    heard = []
    for table, rolls in ((bare, 3), (watched, 4)):
        since, terms = len(table.told), {**SNEAK, "everyone": True, "by": ANN}
        foretold = table.preview("contest", "ada", **terms)
        table.do("contest", "ada", **terms, dice="0000" * rolls)
        heard.append([foretold, *(told(table, seat, since) for seat in (ANN, WATCHER))])
    assert heard[0] == heard[1]
    assert watched.log(GM)[-4].endswith("loses to Cat")


def test_a_hidden_sentrys_roll_leaves_no_trace_for_players(rules):
    table = yard(rules, cat(hidden=True))
    if rules == "deadlands":
        table.do("give_chip", "ada", chip="blue")
        table.do("spend_chip", "ada", chip="blue", on="roll", by=ANN)
    before = table.shown_to(ANN).partition(",")[2]  # past the version
    table.do("contest", "cat", trait="Search", against="Sneak", everyone=True, dice="0000" * 3)
    table.do("contest", "ada", **SNEAK, target="cat", dice="0000 0000")
    assert table.shown_to(ANN).partition(",")[2] == before
    assert offered(table, GM) == ["Ada: Sneak against Cat", "Cat: Search against everyone"]


def test_the_odds_of_beating_all_count_the_one_roll_once(rules):
    (odds,) = yard(rules).preview("contest", "ada", **SNEAK, everyone=True).odds
    falls = product(dice(4).items(), repeat=3)
    wins = (p * q * r for (ada, p), (bart, q), (cy, r) in falls if ada + 1 > max(bart, cy + 1))
    assert odds.chance == sum(wins, Fraction())


def test_real_dice_go_only_to_those_whom_the_sender_plays(rules):
    table = yard(rules, typed_dice=True)
    table.do("contest", "ada", **SNEAK, target="bart", typed="+1 -4")
    assert [roll.typed for roll in table.rolls] == [True, True]
    table.do("contest", "ada", **SNEAK, target="bart", typed="+1 -4", dice="0000", by=ANN)
    assert [roll.typed for roll in table.rolls] == [True, False]


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({}, "Pick someone to"),
        ({"targets": ["bart", "ada"]}, "someone else"),
        ({"targets": ["bart", "cat"]}, "nobody by that name"),
        ({"target": "bart", "secret": True}, "in secret"),
    ],
)
def test_what_is_refused(terms, reason):
    table = yard("toys", cat(hidden=True))
    assert reason in table.refuses("contest", "ada", **SNEAK, **terms, by=ANN).reason


def test_recent_rolls_keep_their_places_until_they_cannot_be_made(rules):
    table = yard(rules)
    for _ in range(2):
        table.do("check", "ada", trait="sneak", difficulty="good", by=ANN, luck=0)
        table.do("contest", "ada", **SNEAK, target="bart", by=ANN, luck=0)
    table.do("check", "ada", trait="Sneak", difficulty="Good", by=ANN, luck=0)
    assert offered(table, ANN) == ["Sneak against Good", "Sneak against Bart"]
    assert offered(table, GM) == offered(table, BOB) == []
    table.do("mark", "bart", hidden=True)
    assert offered(table, ANN) == ["Sneak against Good"]
    table.do("edit", "ada", sheet={"skills": {"Skulk": "Good"}})
    assert offered(table, ANN) == []


@pytest.mark.parametrize(
    ("terms", "mysterious", "against"),
    [
        ({"target": "owl"}, False, ["Peering"]),
        ({"target": "owl"}, True, []),
        ({"targets": ["owl", "bart"]}, False, []),
        ({"everyone": True}, False, []),
        ({"target": "bart"}, False, ["Peeking"]),
    ],
)
def test_a_repeat_follows_an_opponents_renamed_trait_or_is_forgotten(
    rules, terms, mysterious, against
):
    table = yard(rules, foe("Owl", skills={"Peeking": "Good"}, mysterious=mysterious))
    table.do("contest", "ada", trait="Sneak", against="Peeking", **terms, by=ANN, luck=0)
    for who, was, name in (("owl", "Peeking", "Peering"), ("ada", "Sneak", "Skulk")):
        table.do("edit", who, sheet={"skills": [{"name": name, "level": "Good", "was": was}]})
    rolls = table.state.combatants["ada"].recent_rolls
    assert [(roll.trait, roll.against) for roll in rolls] == [("Skulk", one) for one in against]


def test_a_fight_offers_an_opposed_roll_again_until_the_next_round_is_over():
    table = Table(hero("Ada", seat="ann"), foe("Bart")).deal("AS KS")
    table.do("contest", "ada", **SNEAK, target="bart", by=ANN, luck=0)
    rounds = []
    for _ in range(3):
        rounds.append(offered(table, ANN))
        table.end_turns("ada", "bart")
    assert rounds == [["Sneak against Bart"]] * 2 + [[]]
