from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from combat.rules.chance import Script
from combat.rules.engine import runner
from combat.rules.engine.viewer import GM
from combat.rules.powers.commands import Use
from combat.rules.scenario import Rehearsal
from tests.support.powers import DYNAMITE, MARK, conditions, duel, fighting, marked, on_floor, power
from tests.support.rehearsal import ANN, hero
from tests.third_game.game import PILLOWS

BOTH = pytest.mark.parametrize("rules", ["deadlands", "toys"])
AT_BART = {"power": "Zap", "targets": ["bart"]}
EVERY_ROLL = ["".join(faces) for faces in product("-0+", repeat=4)]
STRONG = {"trait": "Strength", "difficulty": "Good"}


def outcomes(table, **arguments):
    """Bart, after each of the 81 ways in which four dice can fall."""
    command = runner.parse(table.game, {"do": "use", "who": "ada", **AT_BART, **arguments})
    for dice in EVERY_ROLL:
        after = runner.perform(table.game, table.state, command, GM, Script(dice)).state
        yield after.combatants["bart"]


@BOTH
def test_dice_fall_for_the_user_and_then_for_each_one_caught_in_order_of_joining(rules):
    roll = {"trait": "Strength", "against": "Strength"}
    table = duel(power(MARK | {"resist": STRONG}, roll=roll, aim={"shape": "enemies"}), rules=rules)
    table.do("use", "ada", power="Zap", targets=["cole", "bart"], dice="+000 +000 0000 0000")
    assert [roll.who for roll in table.rolls] == ["ada", "bart", "cole", "cole"]
    assert marked(table) == ["cole"]  # Bart's tie changed nothing


@BOTH
def test_the_odds_are_those_of_playing_every_roll(rules):
    table = duel(power(MARK, roll=STRONG), rules=rules)
    table.do("add_condition", "ada", name="Keen", modifier=2, advantage=int(rules == "deadlands"))
    odds = table.preview("use", "ada", **AT_BART).odds[0]
    assert odds.chance == Fraction(sum(bool(bart.conditions) for bart in outcomes(table)), 81)


def test_an_opposed_roll_has_odds_only_for_whoever_knows_the_targets_sheet():
    table = duel(power(MARK, roll={"trait": "Strength", "against": "Strength"}), rules="toys")
    odds, _ = table.preview("use", "ada", **AT_BART).odds
    assert odds.chance == Fraction((3**8 - 1107) // 2, 3**8)  # 1,107 ways to tie
    (at_best,) = table.preview("use", "ada", by=ANN, **AT_BART).odds
    assert at_best.note.startswith("unless resisted with")


@BOTH
@pytest.mark.parametrize(
    ("refill", "left"), [("never", [0, 0]), ("fight", [1, 1]), ("session", [0, 1])]
)
def test_uses_run_out_and_come_back(rules, refill, left):
    table = duel(power(MARK, uses=1, refill=refill), rules=rules)
    fighting(table).do("use", "ada", **AT_BART)
    assert table.refuses("use", "ada", **AT_BART).reason == "Zap has no uses left."
    for do, uses in zip(("end_fight", "open_session"), left, strict=True):
        table.do(do)
        assert table["ada"]["powers"] == {"Zap": {"uses": uses}}


def test_a_player_restocks_outside_a_fight():
    table = duel(DYNAMITE)
    table.do("set_uses", "ada", power="Dynamite", left=0, by=ANN)
    assert table["ada"]["powers"]["Dynamite"]["uses"] == 0
    assert table.refuses("set_uses", "ada", power="Dynamite", left=3).field == "left"
    assert (
        "Only"
        in fighting(table).refuses("set_uses", "ada", power="Dynamite", left=2, by=ANN).reason
    )


def test_healing_takes_the_worst_wound_that_it_can_and_wind_is_paid_on_a_failure():
    table = duel(power({"heal": "Hurt"}, {"end_condition": "sick"}, roll=STRONG, wind="2d6"))
    for level in ("scratch", "hurt", "very_hurt"):
        table.do("wound", "bart", level=level)
    table.do("add_condition", "bart", name="Sick")
    table.do("use", "ada", dice="0000", **AT_BART)
    assert (table.wounds("ada"), conditions(table, "bart")) == ({"scratch": 2}, ["Sick"])
    table.do("use", "ada", dice="+000", **AT_BART)
    assert (table.wounds("bart"), conditions(table, "bart")) == ({"scratch": 1, "very_hurt": 1}, [])


@pytest.mark.parametrize(("dice", "wounds"), [("0000 ", {"hurt": 1}), ("+000", {"scratch": 2})])
def test_wind_that_comes_with_real_damage_is_ignored(dice, wounds):
    table = duel(power({"damage": "Fair", "resist": STRONG}, {"wind": "2d6"}))
    table.do("use", "ada", dice=dice, **AT_BART)
    assert table.wounds("bart") == wounds


def test_a_chip_and_an_overruling_work_on_its_wounds():
    table = duel(DYNAMITE)
    table.do("give_chip", "ada", chip="white")
    table.do("use", "ada", power="Dynamite", targets=["ada", "bart"], dice="0000")
    table.do("spend_chip", "ada", chip="white", on="wound", by=ANN)
    table.do("overrule", "bart", level="none")
    assert (table.wounds("ada"), table.wounds("bart")) == ({"scratch": 1}, {})


def test_a_resistance_roll_takes_the_chip_that_is_staked():
    table = duel(bart={"powers": [power(MARK | {"resist": STRONG})]})
    table.do("give_chip", "ada", chip="blue")
    table.do("spend_chip", "ada", chip="blue", on="roll")
    table.do("use", "bart", power="Zap", targets=["ada"], dice="0000")
    assert (marked(table), table["ada"]["staked"]) == ([], [])


def test_it_is_declared_to_a_holder_whom_it_would_catch_and_a_free_one_is_not():
    shout = power(MARK, name="Shout", takes="free")
    table = duel(bart={"powers": [DYNAMITE, shout]})
    fighting(on_floor(table, ada=[20, 10], bart=[10, 10], cole=[22, 10])).do("hold", "ada")
    table.do("standing_answer", "ada", ask="targeted")
    table.do("use", "bart", power="Shout", targets=["ada"])
    table.do("use", "bart", power="Dynamite", at=[21, 10])
    assert table.log(ANN)[-1] == "Bart is about to use Dynamite on Ada and Cole…"
    assert table["bart"]["powers"]["Dynamite"]["uses"] == 2
    table.do("remove", "cole")
    assert table.view()["declaration"]["targets"] == ["ada"]
    table.do("pass", "ada", by=ANN, dice="0000")
    assert (table.wounds("ada"), marked(table)) == ({"hurt": 1}, ["ada"])
    assert "spent" in table.refuses("use", "bart", power="Dynamite", at=[21, 10]).reason
    table.do("use", "bart", power="Shout", targets=["ada"], end_turn=True)
    assert table.current == "ada"


def test_it_is_one_of_a_toys_two_actions_unless_it_is_free():
    table = fighting(duel(power(MARK), power(MARK, name="Squeak", takes="free"), rules="toys"))
    for name, left in (("Squeak", 2), ("Zap", 1), ("Zap", 0)):
        table.do("use", "ada", power=name, targets=["bart"])
        assert table["ada"]["actions_left"] == left
    assert "turn" in table.refuses("use", "ada", power="Squeak", targets=["bart"]).reason


@pytest.mark.parametrize(
    ("reaction", "options", "dice", "wound"),
    [
        ("normal", {}, "0000", "light"),
        ("vulnerable", {}, "-000", "deep"),
        ("resistant", {}, "0000", None),
        ("immune", {}, "", None),
        ("normal", {"roll_durability": True}, "0000 +000", "scratch"),
    ],
)
def test_a_toys_damage_is_dice_and_level_against_durability(reaction, options, dice, wound):
    flame = power({"damage": "Great", "type": "Fire"})
    table = duel(flame, rules="toys", bart={"reactions": {"Fire": reaction}}, options=options)
    table.do("add_condition", "bart", name="Padded", armour=1)
    table.do("add_condition", "ada", name="Dizzy", modifier=-3)
    table.do("use", "ada", dice=dice, **AT_BART)
    assert table["bart"]["worst_wound"] == wound
    assert table.view(ANN)["combatants"]["bart"]["reactions"] == {"Fire": reaction}


@BOTH
def test_the_chances_of_each_wound_are_those_of_playing_every_roll(rules):
    table = duel(power({"damage": "Good"}), rules=rules)
    table.do("add_condition", "bart", name="Padded", armour=1)
    ada, bart, _ = table.state.combatants.values()
    chances = table.game.powers.wound_chances(table.state, bart, ada.sheet.powers[0].effects[0])
    track = table.game.ruleset.track
    played = Counter(
        "dead" if b.status == "dead" else track.worst(b.wounds) for b in outcomes(table)
    )
    assert chances == {wound: Fraction(count, 81) for wound, count in played.items()}


@pytest.mark.parametrize(
    ("cards", "wounds", "marks"),
    [
        ("2S 4H 6D 9C JS", {}, []),
        ("2S 2H 6D 9C JS", {"scratch": 1}, ["bart"]),
        ("2S 2H 6D 6C JS", {"hurt": 1}, ["bart"]),
        ("2S 2H 6D 6C 6S", {"very_hurt": 1}, ["bart"]),
    ],
)
@pytest.mark.parametrize("sent", [("cast", {"hex": "Zap", "target": "bart"}), ("use", AT_BART)])
def test_a_hex_does_the_best_of_each_kind_that_its_hand_meets(sent, cards, wounds, marks):
    ladder = {"Good": "Flush", "Poor": "", "Fair": "Two pair"}
    effects = [*({"damage": level, "hand": hand} for level, hand in ladder.items()), MARK]
    table = duel(hexes=[{"name": "Zap", "effects": effects}])
    table.do(sent[0], "ada", dice="0000", cards=cards, **sent[1])
    assert (table.wounds("bart"), marked(table)) == (wounds, marks)


def test_a_hex_is_aimed_as_a_power_is_unless_it_is_only_text():
    blast = {"name": "Blast", "aim": DYNAMITE["aim"], "effects": [MARK]}
    table = duel(hexes=[blast, {"name": "Hunch"}])
    on_floor(table, {"from": [22, 0], "to": [22, 20]}, ada=[8, 10], bart=[19, 10], cole=[23, 10])
    pair = {"dice": "0000", "cards": "2S 2H 6D 9C JS"}
    assert table.preview("cast", "ada", hex="Blast", at=[20, 10]).caught == ("bart",)
    table.do("cast", "ada", hex="Blast", at=[20, 10], **pair)
    table.do("cast", "ada", hex="Hunch", target="cole", **pair)
    assert marked(table) == ["bart"]


def test_a_game_with_no_rules_of_its_own_for_powers_can_use_them():
    table = Rehearsal(replace(PILLOWS, commands=(*PILLOWS.commands, Use)))
    swing = {"trait": "Swing", "difficulty": "Fair"}
    table.send(
        {"do": "add", **hero("Ada", powers=[power({"heal": "ruffled"}, roll=swing)])}, Script()
    )
    table.send({"do": "wound", "who": "ada", "level": "ruffled"}, Script())
    table.send({"do": "add_condition", "who": "ada", "name": "Giddy", "modifier": 1}, Script())
    table.send({"do": "use", "who": "ada", "power": "Zap", "targets": ["ada"]}, Script("-000"))
    assert table.state.combatants["ada"].wounds == ()
