import pytest

from combat.rules.playing_cards import DECK
from tests.support.rehearsal import ANN, Table, foe, hero


def trio(**options):
    return Table(hero("Ada", seat="ann"), hero("Doc", seat="bob"), foe("Bart"), **options)


def choosing():
    table = trio()
    table.do("start", deal=True, dice="0000 0000 0000", cards="5H KS  9D RJ  3C QH")
    return table


def cards_left(table):
    return table.view()["deck"]["left"]


@pytest.mark.parametrize(
    ("dice", "count"), [("---0", 1), ("-000", 1), ("0000", 2), ("++00", 4), ("++++", 6)]
)
def test_a_hand_is_one_card_and_one_more_for_each_level_above_mediocre(dice, count):
    table = Table(hero("Ada"), hero("Doc"))
    cards = list(DECK[1 : 1 + count])
    table.do("start", deal=True, dice=f"{dice} 0000", cards=" ".join([*cards, "2S", "2H"]))
    assert table["ada"]["hand"] == cards


def test_a_bust_draws_nothing_and_the_roll_takes_wound_dice():
    table = Table(hero("Ada"), hero("Doc"))
    table.do("wound", "ada", level="hurt")
    table.do("start", deal=True, dice="---0 -  0000", cards="2S 2H")
    assert (table["ada"]["hand"], table["ada"]["card"]) == ([], "2C")


def test_cards_go_red_joker_then_ace_down_by_suit_then_black_joker_every_round():
    table = Table(*(hero(name) for name in "ABCDEFGH")).deal("BJ 10C 10S 2H AC 10D RJ 10H")
    table.end_turns(*"gechfbda" * 2)


def test_busts_follow_the_real_two_of_clubs_by_trait_and_then_by_joining():
    quick = {"Agility": "Great", "Perception": "Great"}
    table = Table(hero("A"), hero("B"), hero("C", attributes=quick), hero("D"), hero("E"))
    table.do("start", deal=True, dice="---- ---- ---- -000 -000", cards="BJ 2C")
    assert table.view()["order"] == list("ecabd")


def test_a_choice_can_be_changed_until_the_last_is_made_and_then_all_turn_over():
    table = choosing()
    assert table["bart"]["card"] == "QH"
    table.do("keep", "ada", card="KS", by=ANN)
    table.do("keep", "ada", card="5H", by=ANN)
    assert (table.view()["phase"], table.current) == ("choose", None)
    table.do("keep", "doc", card="RJ")
    assert table.view()["order"] == ["doc", "bart", "ada"]
    assert "turned over" in table.refuses("keep", "ada", card="KS").reason


def test_a_joker_must_be_kept_but_is_not_kept_for_the_player():
    table = choosing()
    assert table["doc"]["chosen"] is False
    assert "must keep a Joker" in table.refuses("keep", "doc", card="9D").reason
    assert "not in Doc's hand" in table.refuses("keep", "doc", card="KS").reason


@pytest.mark.parametrize("joker", ["RJ", "BJ"])
def test_with_both_jokers_either_may_be_kept(joker):
    table = Table(hero("Ada"))
    table.do("start", deal=True, dice="+000", cards="RJ AS BJ")
    table.do("keep", "ada", card=joker)
    assert table["ada"]["card"] == joker


def test_a_foes_best_legal_card_may_be_the_black_joker():
    table = Table(foe("Bart"))
    table.do("start", deal=True, dice="0000", cards="AS BJ")
    assert table["bart"]["card"] == "BJ"


def test_the_best_card_can_be_kept_for_the_absent_or_always():
    table = choosing()
    table.do("always_keep_best", "ada", by=ANN)
    assert table["ada"]["card"] == "KS"
    table.do("keep_best_for_all")
    assert table.view()["order"] == ["doc", "ada", "bart"]


@pytest.mark.parametrize(("every", "rounds"), [(3, [1, 4, 7]), (1, [1, 2, 3, 4, 5, 6, 7])])
def test_the_cards_stand_for_three_rounds_or_as_the_table_says(every, rounds):
    table, dealt = Table(hero("Ada"), deal_every=every), []
    table.do("start")
    for number in range(1, 8):
        if table.view()["phase"] == "deal":
            dealt.append(table.deal(DECK[number]).round)
        assert table.refuses("deal").reason == "No deal is due."
        table.end_turns("ada")
    assert dealt == rounds


def test_with_auto_deal_players_need_no_marshal_after_the_first_deal():
    table = Table(hero("Ada", seat="ann"), deal_every=1, auto_deal=True).deal("AS")
    table.do("end_turn", "ada", by=ANN, dice="-000", cards="KS")
    assert (table.round, table.current, table["ada"]["card"]) == (2, "ada", "KS")


def test_discards_stay_out_from_deal_to_deal_and_each_fight_has_a_fresh_deck():
    table = Table(foe("Bart"), deal_every=1)
    table.do("start", deal=True, dice="+000", cards="AS KS QS")
    table.end_turns("bart")
    assert cards_left(table.deal("JS")) == 50
    table.do("end_fight")
    assert cards_left(table.deal("AS")) == 53


def test_a_joker_reshuffles_everything_at_the_next_deal_where_its_die_is_gone():
    table = Table(foe("Bart"), deal_every=1)
    table.do("start", deal=True, dice="+000", cards="AS RJ QS")
    table.end_turns("bart")
    assert table.view()["deck"] == {"left": 51, "reshuffle_due": True}
    table.do("check", "bart", trait="Health", difficulty="Fair", dice="0000 +")
    assert table.deal("AS").view()["deck"] == {"left": 53, "reshuffle_due": False}


def test_a_jokers_die_waits_for_the_turning_over():
    table = choosing()
    table.do("keep", "doc", card="RJ")
    table.do("check", "doc", trait="Health", difficulty="Fair", dice="0000")
    assert len(table.rolls[0].dice) == 4


def test_discards_are_shuffled_back_when_the_pile_is_empty():
    table, plain = Table(foe("Bart"), hero("Ada"), deal_every=1), list(DECK[1:-1])
    table.do("start")
    for first in range(0, 52, 2):
        table.deal(" ".join(plain[first : first + 2])).end_turns("bart", "ada")
    table.do("deal", dice="0000 0000", cards="RJ BJ AS AH")
    assert (table["ada"]["hand"], cards_left(table)) == (["AS", "AH"], 50)


def test_extra_cards_stop_so_that_everyone_gets_one():
    table = Table(*(hero(f"H{n}") for n in range(20)))
    table.do("start", deal=True, dice="++++" * 20, cards=" ".join(DECK))
    sizes = [one["hand_size"] for one in table.view()["combatants"].values()]
    assert sizes == [6] * 6 + [5] + [1] * 13


def test_past_fifty_four_hands_the_marshal_is_told_to_use_groups():
    table = Table(foe("A") | {"count": 50}, foe("B") | {"count": 5})
    table.do("start")
    assert "groups" in table.refuses("deal").reason
    table.do("remove", "b-5")
    table.do("deal", luck=1)
    assert len(table.view()["order"]) == 54


def test_a_group_rolls_on_its_first_standing_member():
    slow = {"Agility": "Poor", "Perception": "Poor"}
    table = Table(foe("A", group="Gang"), foe("B", group="Gang", attributes=slow))
    table.do("wound", "a", level="incapacitated")
    table.do("start", deal=True, dice="0000", cards="AS")
    assert [(roll.who, roll.result) for roll in table.rolls] == [("b", -2)]


def test_a_late_arrival_joins_a_deal_that_is_due_or_being_chosen():
    table = Table(hero("Ada"))
    table.do("start")
    table.do("add", **foe("Bart"))
    table.do("deal", dice="0000 -000", cards="3S 4S 5S")
    table.do("add", **hero("Doc"), dice="0000", cards="AS KS")
    table.do("keep", "ada", card="3S")
    assert table.view()["phase"] == "choose"
    table.do("keep", "doc", card="KS")
    table.end_turns("doc", "bart", "ada")


def test_reinforcements_act_this_round_only_if_their_card_is_still_to_come():
    table = trio().deal("KS 9S 3S")
    table.end_turns("ada")
    table.do("add", **foe("Early"), dice="-000", cards="AS")
    table.do("add", **foe("Late"), dice="-000", cards="5S")
    table.end_turns("doc", "late", "bart", *("early", "ada", "doc", "late", "bart") * 2)
    assert (table.round, table.view()["phase"]) == (4, "deal")


def test_play_goes_on_while_a_late_arrival_chooses():
    table = trio().deal("KS 9S 3S")
    table.do("add", **hero("Eve"), dice="0000", cards="AS 5S")
    table.end_turns("ada")
    table.do("keep", "eve", card="5S")
    table.end_turns("doc", "eve", "bart")


@pytest.mark.parametrize("fate", [{"do": "remove"}, {"do": "wound", "level": "incapacitated"}])
def test_a_chooser_who_falls_or_leaves_is_not_waited_for(fate):
    table = choosing()
    table.do("keep", "ada", card="KS")
    table.do(fate["do"], "doc", **fate)
    assert (table.view()["order"], table.current) == (["ada", "bart"], "ada")
    assert {"9D", "RJ"} <= set(table.state.fight.discards)


def test_the_down_are_not_dealt_in_and_are_late_arrivals_once_revived():
    table = trio()
    table.do("wound", "ada", level="incapacitated")
    assert table.deal("KS 3S").view()["order"] == ["doc", "bart"]
    table.do("heal", "ada", level="incapacitated", dice="-000", cards="9S")
    table.end_turns("doc", "ada", "bart")


def test_the_marshal_can_correct_a_card_but_not_to_one_on_the_table():
    table = trio().deal("KS 9S 3S")
    assert table.refuses("set_card", "bart", card="9S").field == "card"
    table.do("set_card", "bart", card="QS")
    table.do("set_card", "ada", card="2S")
    table.end_turns("ada", "bart", "doc", "bart", "doc", "ada")
