from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.deadlands.rolls import Pool
from combat.rules.engine.perception import perceive
from combat.rules.engine.viewer import GM
from tests.support.powers import DYNAMITE, duel, fighting
from tests.support.rehearsal import ANN, BOB, Table, hero

LUCKY = {"name": "Charmed", "when": "always", "luck": True}
CHECK = {"trait": "Agility", "difficulty": "Fair", "by": ANN}
SHOT = {"weapon": "Revolver", "targets": ["bart"], "by": ANN}
ARMED = {"weapons": [{"name": "Revolver", "state": "drawn"}], "skills": {"Shootin'": "Good"}}


def with_whites(table, count=2):
    for _ in range(count):
        table.do("give_chip", "ada", chip="white")
    return table


def offers(table, viewer=ANN):
    return perceive(table.game, table.state, viewer).open_rolls


def test_a_reroll_replaces_a_miss_and_its_turn_end_and_undo_brings_it_back():
    table = fighting(with_whites(duel(**ARMED)))
    table.do("shoot", "ada", dice="---0", end_turn=True, **SHOT)
    missed = table.state
    table.do("reroll", "ada", dice="+000", by=ANN)
    first_time = fighting(duel(**ARMED))
    first_time.do("shoot", "ada", dice="+000", end_turn=True, **SHOT)
    assert table.state == first_time.state
    assert (table.current, table["bart"]["status"]) == ("cole", "down")
    assert "Ada spends two white chips to roll Shootin' again" in table.log(BOB)
    table.do("undo")
    assert (table.state, len(offers(table))) == (missed, 1)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.text("+0-", min_size=4, max_size=4), min_size=4, max_size=4), st.integers(1, 3))
def test_a_rerolled_flurry_is_as_if_it_had_fallen_so(rolls, number):
    *first, again = rolls
    flurry = SHOT | {"mode": "snap", "shots": 3}
    table, straight = fighting(with_whites(duel(**ARMED))), fighting(duel(**ARMED))
    table.do("shoot", "ada", dice="".join(first), **flurry)
    table.do("reroll", "ada", roll=number, dice=again, by=ANN)
    first[number - 1] = again
    straight.do("shoot", "ada", dice="".join(first), **flurry)
    assert table.state == straight.state


def test_each_reroll_is_paid_for_and_a_second_tap_is_not():
    table = with_whites(duel(), 5)
    table.do("check", "ada", dice="--00", **CHECK)
    table.do("spend_chip", "ada", chip="white", on="roll", by=ANN)
    table.do("reroll", "ada", attempt=1, dice="-000", by=ANN)
    assert "just been changed" in table.refuses("reroll", "ada", attempt=1, by=ANN).reason
    table.do("reroll", "ada", attempt=2, dice="---0", by=ANN)
    ada = table.state.combatants["ada"]
    assert (table.rolls[0].result, ada.chips, ada.staked, offers(table)) == (-3, (), ("white",), ())


def test_a_staked_chip_counts_again_and_the_marshal_draws_once():
    table = with_whites(duel())
    table.do("give_chip", "ada", chip="red")
    table.do("spend_chip", "ada", chip="red", on="roll", by=ANN)
    table.do("check", "ada", luck=5, **CHECK)
    drawn = table.state.setting.marshal_chips
    table.do("reroll", "ada", dice="0000", by=ANN)
    assert (table.rolls[0].result, table.state.setting.marshal_chips) == (2, drawn)


def test_ending_ones_own_turn_keeps_the_offer_and_someone_elses_act_ends_it():
    table = fighting(with_whites(duel(**ARMED), 4))
    table.do("shoot", "ada", dice="---0", **SHOT)
    table.do("end_turn", "ada", by=ANN)
    table.do("say", text="Ouch", by=BOB)
    table.do("reroll", "ada", dice="+000", by=ANN)
    assert (table.current, len(offers(table)), offers(table, BOB)) == ("cole", 1, ())
    table.do("end_turn", "cole")
    assert "no roll" in table.refuses("reroll", "ada", by=ANN).reason


def test_what_the_marshal_does_unseen_neither_ends_the_offer_nor_is_lost():
    table = with_whites(duel())
    table.do("check", "ada", dice="--00", **CHECK)
    shown = offers(table)
    table.do("check", "ada", dice="++++", **CHECK | {"secret": True, "by": GM})
    table.do("add", sheet={"name": "Lurker", "side": "foes"}, hidden=True)
    assert offers(table) == shown
    table.do("reroll", "ada", dice="0000", by=ANN)
    assert "Lurker" in table.shown_to(GM)
    assert "Lurker" not in table.shown_to(ANN)


def test_a_secret_roll_is_not_offered():
    table = with_whites(duel(LUCKY))
    before = table.state
    table.do("check", "ada", dice="--00 +", **CHECK | {"secret": True, "by": GM})
    assert table.state == before


def test_the_other_side_of_a_contest_keeps_its_dice_and_its_secrets():
    table = with_whites(duel(bart={"skills": {"Search": "Superb"}}))
    contest = {"trait": "Sneak", "target": "bart", "against": "Search"}
    table.do("contest", "ada", dice="-000 +--0", by=ANN, **contest)
    table.do("reroll", "ada", dice="+++0", by=ANN)
    assert [roll.result for roll in table.rolls] == [1, 2]
    assert table.events(ANN)[-1].rolls[1].dice == ()


def test_a_hex_keeps_the_cards_that_it_drew():
    table = with_whites(duel(hexes=[{"name": "Spark", "wind": "1d6"}]))
    table.do("cast", "ada", hex="Spark", dice="0000", cards="2S 5H 9D JC KS", by=ANN)
    told = table.do("reroll", "ada", dice="+000", cards="KH", by=ANN)
    assert told[1].event.cards == ("2S", "5H", "9D", "JC", "KS", "KH")
    assert (told[1].event.works, table.wounds("ada")) == (True, {"scratch": 1})


def test_a_power_is_used_up_once():
    table = with_whites(duel(DYNAMITE))
    table.do("use", "ada", power="Dynamite", targets=["bart"], dice="-000", by=ANN)
    table.do("reroll", "ada", dice="0000", by=ANN)
    assert (table["ada"]["powers"]["Dynamite"]["uses"], table.wounds("bart")) == (1, {"hurt": 1})


def test_a_new_initiative_roll_leaves_the_others_their_cards():
    table = with_whites(duel()).deal("2S KS QS")
    table.do("reroll", "ada", dice="0000", cards="AS", by=ANN)
    assert [hand.cards for hand in table.state.fight.hands] == [("2S", "AS"), ("KS",), ("QS",)]


def test_real_dice_are_rerolled_by_hand_or_by_the_table():
    table = with_whites(duel(options={"typed_dice": True}), 4)
    table.do("check", "ada", typed="-3", **CHECK)
    table.do("reroll", "ada", typed="+1", by=ANN)
    assert (table.rolls[0].result, table.rolls[0].typed) == (1, True)
    table.do("reroll", "ada", dice="++00", by=ANN)
    assert (table.rolls[0].result, table.rolls[0].typed) == (2, False)


@pytest.mark.parametrize(("turn", "result"), [("minuses", 1), ("blanks", -1)])
def test_luck_turns_every_die_of_the_roll_once_a_session(turn, result):
    table = duel(LUCKY)
    table.do("wound", "ada", level="hurt")
    table.do("check", "ada", dice="+--0 - 0", **CHECK)
    assert offers(table) == ()
    table.do("check", "ada", dice="+--0 - +", **CHECK)
    assert (table.rolls[0].result, dict(offers(table)[0].luck)[turn]) == (-2, result)
    table.do("use_luck", "ada", turn=turn, by=ANN)
    assert (table.rolls[0].result, offers(table)) == (result, ())
    table.do("check", "ada", dice="0000 0", **CHECK)
    table.do("open_session", luck=0)
    table.do("check", "ada", dice="0000 0 -", **CHECK)


def test_only_a_power_that_is_always_on_brings_luck_and_only_in_deadlands():
    duel(gifts=["Lucky"]).do("check", "ada", dice="0000", **CHECK)
    for rules, power in (("toys", LUCKY), ("deadlands", LUCKY | {"when": "used"})):
        refusal = Table(rules=rules).refuses("add", **hero("Ada", powers=[power]))
        assert refusal.field == "sheet.powers.0.luck"


@pytest.mark.parametrize("difficulty", [-3, 0, 2, 6])
def test_the_odds_with_luck_match_a_count_of_every_fall(difficulty):
    def succeeds(faces):
        *base, wound, joker = faces
        result = sum(base) + (-1 in base) - (wound == -1) + (joker == 1)  # with one Advantage
        if abs(sum(base)) == 4:
            return sum(base) > 0
        return result >= 5 or (result > -4 and result >= difficulty)

    wins = 0
    for *faces, luck in product((-1, 0, 1), repeat=7):
        turned = [[max(0, face) for face in faces], [face or 1 for face in faces]]
        wins += any(map(succeeds, [faces, *turned] if luck == 1 else [faces]))
    pool = Pool("ada", "Agility", 0, removals=1, wound_dice=1, joker="RJ")
    assert pool.chance_with_luck(difficulty) == Fraction(wins, 3**7)


def test_a_spoilt_record_is_refused():
    table = with_whites(duel())
    table.do("check", "ada", dice="--00", **CHECK)
    latest = table.state.setting.latest_roll
    for spoilt in ({"reversal": {"combatants": {"ada": {"wounds": 3}}}}, {"command": {"do": 1}}):
        record = replace(latest, played=(replace(latest.played[0], **spoilt),))
        table.state = replace(table.state, setting=replace(table.state.setting, latest_roll=record))
        assert "too late" in table.refuses("reroll", "ada", by=ANN).reason


def test_a_coincidence_costs_its_chip_and_is_told_to_all():
    table = with_whites(duel(), 1)
    assert "no red chip" in table.refuses("coincidence", "ada", chip="red", text="A train").reason
    table.do("coincidence", "ada", chip="white", text="A horse", by=ANN)
    assert table.log(BOB)[-1] == "Ada spends a white chip on a minor coincidence: A horse"
    assert table["ada"]["chips"] == []
