"""Keys, versions and undo, on the one path that every command takes."""

import pytest

from combat.table.storage import store
from tests.support.party import Party, Tab, refusal, story, without_version

ROLL = {"who": "ace", "trait": "Strength", "difficulty": "Fair"}


def turns_ended(party):
    return sum(line.endswith("ends the turn") for line in story(party.gm))


def test_a_repeated_key_counts_once_and_gets_the_first_answer(either):
    first = either.ann.do("check", key="k", **ROLL)
    either.bob.do("say", text="Meanwhile")
    assert either.ann.do("check", key="k", **ROLL) == first
    assert len(first["rolls"]) == 1
    assert either.gm.view()["version"] == first["version"] + 1


def test_one_seats_key_does_not_spend_anothers(party):
    party.ann.do("say", text="One", key="k")
    party.bob.do("say", text="Two", key="k")
    assert story(party.gm)[-2:] == ["Ann: One", "Bob: Two"]


def test_a_refused_command_does_not_spend_its_key(party):
    refusal(party.ann, "say", text="", key="k")
    party.ann.do("say", text="Now then", key="k")
    assert story(party.gm)[-1] == "Ann: Now then"


def test_a_repeated_errand_counts_once(party):
    for _ in range(2):
        party.gm.do("add_seat", name="TV", role="spectator", key="k")
    assert [seat["name"] for seat in party.gm.view()["seats"]].count("TV") == 1


def test_a_repeated_undo_goes_back_one_step_only(party):
    for _ in range(2):
        party.gm.do("undo", key="k")
    assert list(party.gm.view()["combatants"]) == ["ace", "bo"]


def test_an_undone_commands_key_stays_spent(either):
    either.gm.do("wound", who="ace", level="scratch", key="k")
    either.gm.do("undo")
    either.gm.do("wound", who="ace", level="scratch", key="k")
    assert either.gm.view()["combatants"]["ace"]["wounds"]["scratch"] == 0


@pytest.mark.parametrize("second", ["ann", "gm"])
def test_end_turn_from_two_tabs_or_from_gm_and_player_ends_one_turn(either, second):
    seen, ended = either.to_turn_of("ace")["version"], turns_ended(either)
    either.ann.do("end_turn", who="ace", version=seen, key="one")
    refusal(getattr(either, second), "end_turn", who="ace", version=seen, key="two")
    assert turns_ended(either) == ended + 1


def test_a_second_end_turn_is_refused_even_when_the_same_one_is_up_again(either):
    either.gm.do("start", combatants=["ace"])
    seen = either.to_turns()["version"]
    either.ann.do("end_turn", who="ace", version=seen)
    assert either.ann.view()["current"] == "ace"
    assert "moved on" in refusal(either.ann, "end_turn", who="ace", version=seen)


def test_talk_and_wounds_within_a_turn_make_no_command_stale(either):
    seen = either.to_turn_of("ace")["version"]
    either.bob.do("say", text="Hurry up")
    either.gm.do("wound", who="bo", level="scratch")
    either.ann.do("end_turn", who="ace", version=seen)
    assert either.ann.view()["current"] != "ace"


def test_players_who_choose_cards_at_the_same_moment_all_succeed(party):
    seen = party.deal_choices("ace", "bo")["version"]
    party.ann.do("keep", who="ace", version=seen)
    party.bob.do("keep", who="bo", version=seen)
    assert party.gm.view()["phase"] == "turns"


@pytest.mark.parametrize("script", [{"dice": "++++"}, {"cards": "AS"}])
def test_a_live_table_refuses_scripted_dice_and_cards(party, script):
    assert "scenario" in refusal(party.gm, "check", **ROLL, **script)


def test_undo_walks_back_through_a_whole_fight_from_what_was_saved(either):
    gm, views = either.gm, []

    def step(do, **arguments):
        views.append(without_version(gm.view()))
        gm.do(do, **arguments)

    step("start")
    for number in range(14):
        view = gm.view()
        if view["phase"] != "turns":
            step({"deal": "deal", "choose": "keep_best_for_all"}[view["phase"]])
        elif number % 5 == 3:
            step("wound", who="ace", level="scratch")
        else:
            step("end_turn", who=view["current"])
    step("remove", who="bo")
    step("end_fight")
    step("pass_time", seconds=7 * 86_400)
    for view in reversed(views):
        store.remember(store.read(either.id))  # as after a restart
        gm.do("undo")
        assert without_version(gm.view()) == view
    assert list(store.read(either.id).state.combatants) == ["ace", "bo", "rat"]


def test_undo_passes_over_chat_loose_dice_errands_and_seats(either):
    gm = either.gm
    gm.do("wound", who="ace", level="scratch")
    either.ann.do("say", text="Ouch")
    either.ann.do("say", text="/roll 4dF")
    gm.do("pin", text="Wanted")
    gm.do("save_beast", who="rat")
    either.api.join(gm.invite, "Cy")
    gm.do("undo")
    view = gm.view()
    assert view["combatants"]["ace"]["wounds"]["scratch"] == 0
    assert (view["note"]["text"], view["seats"][-1]["name"]) == ("Wanted", "Cy")
    undone = [entry["lines"][0]["text"] for entry in gm.log()["entries"] if entry["undone"]]
    assert len(undone) == 1
    assert story(either.bob)[-1] == f"Undone: {undone[0]}"


def test_undo_of_a_named_event_is_refused_once_another_has_followed(party):
    meant = party.gm.do("wound", who="ace", level="scratch")["version"]
    latest = party.ann.do("check", **ROLL)["version"]
    assert "Something else" in refusal(party.gm, "undo", event=meant)
    assert party.gm.do("undo", event=latest)["rolls"] == []
    party.gm.do("undo", event=meant)


def test_there_is_nothing_to_undo_at_a_new_table(local):
    assert "nothing to undo" in refusal(local.open_campaign(), "undo")


def test_undo_does_not_hand_a_character_back_to_a_removed_seat(party):
    party.gm.do("remove", who="bo")
    Tab.of(party.gm).manage("remove", seat=party.bob.id)
    party.gm.do("undo")
    assert party.gm.view()["combatants"]["bo"]["seat"] is None


def test_players_play_on_through_new_deals_without_the_gm(local, rules):
    party = Party(local, rules)
    if rules == "deadlands":
        party.gm.do("set_options", options={"auto_deal": True, "deal_every": 1})
    party.gm.do("start", combatants=["ace", "bo"])
    party.to_turns()
    players = {"ace": party.ann, "bo": party.bob}
    for _ in range(20):
        view = party.ann.view()
        choosing = [who for who in players if view["combatants"][who].get("chosen") is False]
        who = choosing[0] if choosing else view["current"]
        players[who].do("keep" if choosing else "end_turn", who=who)
    assert party.ann.view()["round"] > 4


@pytest.mark.parametrize(
    ("typed", "result"), [("0", 0), (0, 0), ("-3", -3), ("−1", -1), ("+0--", -1)]
)
def test_real_dice_can_be_typed_and_the_log_says_so(either, typed, result):
    assert "table option" in refusal(either.ann, "check", typed=typed, **ROLL)
    either.gm.do("set_options", options={"typed_dice": True})
    assert either.ann.do("check", typed=typed, **ROLL)["rolls"][0]["result"] == result
    assert "typed" in either.bob.log()["entries"][-1]["lines"][0]["working"][0]
    assert "typed" in Tab.of(either.bob).read("earlier").rpartition('id="entry-')[2]
