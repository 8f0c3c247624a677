"""Scenes: who travels, who stays, what is built in private, and undoing all of it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.refusal import Forbidden, Refusal
from combat.rules.scenes.mat import MOST_SCENES
from tests.support.rehearsal import ANN, WATCHER, Table, foe, hero

both_games = pytest.mark.parametrize("rules", ["deadlands", "toys"])


def house(rules="toys"):
    """The kitchen is shown, with its cat. A rat waits in the attic."""
    table = Table(hero("Ted", seat="ann"), foe("Cat"), rules=rules)
    table.do("add_scene", id="kitchen", name="Kitchen", width=40, height=30)
    table.do("add_scene", id="attic", name="Attic", width=20, height=20)
    table.do("set_scene", scene="attic", entrance=[3, 4], notes="Creaky boards")
    table.do("add", scene="attic", at=[15, 15], **foe("Rat"))
    table.do("show_scene", scene="kitchen")
    return table


def cast(table, viewer=ANN):
    return list(table.view(viewer)["combatants"])


def everything(table):
    others = table.state.offstage
    return table.state, {scene: others.get(scene) for scene in others.scene_ids()}


@both_games
def test_those_added_before_any_scene_join_the_first_and_stay_in_it(rules):
    table = house(rules)
    assert cast(table) == ["ted", "cat"]
    table.do("wound", "cat", level="scratch")
    table.do("show_scene", scene="attic")
    assert cast(table) == ["ted", "rat"]
    table.do("show_scene", scene="kitchen")
    assert cast(table) == ["ted", "cat"]
    assert table.wounds("cat") == {"scratch": 1}


@both_games
def test_heroes_arrive_at_the_entrance_and_come_back_where_they_stood(rules):
    table = house(rules)
    table.do("place", "ted", to=[7, 8])
    table.do("show_scene", scene="attic")
    assert (table["ted"]["at"], table["rat"]["at"]) == ([3, 4], [15, 15])
    table.do("place", "ted", to=[9, 9])
    table.do("show_scene", scene="kitchen")
    assert table["ted"]["at"] == [7, 8]
    table.do("show_scene", scene="attic")
    assert table["ted"]["at"] == [9, 9]


@both_games
def test_a_fight_goes_on_in_another_scene_without_those_left_behind(rules):
    table = house(rules)
    table.do("start", luck=1)
    table.do("show_scene", scene="attic", luck=1)
    assert set(table.state.fight.members) == {"ted", "rat"}
    assert "cat" not in table.view()["order"]


@both_games
def test_building_in_private_changes_nothing_that_a_player_has(rules):
    table = house(rules)
    table.do("start", luck=1)
    before = [table.shown_to(seat) for seat in (ANN, WATCHER)], table.log(), table.version
    table.do("add", scene="attic", count=3, **foe("Moth"))
    table.do("place", "rat", to=[1, 1])
    table.do("wound", "rat", level="scratch")
    table.do("add_obstacle", scene="attic", label="Trunk", x=5, y=5, width=2, height=2)
    table.do("add_label", scene="attic", text="Loose board", at=[2, 2])
    table.do("copy_scene", scene="attic")
    table.version = before[2]
    assert [table.shown_to(seat) for seat in (ANN, WATCHER)] == before[0]
    assert table.log() == before[1]


def test_notes_labels_and_the_entrance_are_the_gms_alone():
    table = house()
    table.do("add_label", scene="attic", text="Loose board", at=[2, 2])
    table.do("show_scene", scene="attic")
    for secret in ("Creaky", "Loose board"):
        assert secret not in table.shown_to(ANN)


def test_a_player_cannot_tell_a_waiting_foe_or_scene_from_none():
    table = house()
    waiting, none = (table.refuses("place", who, by=ANN, to=[1, 1]) for who in ("rat", "bat"))
    assert waiting.reason.replace("rat", "bat") == none.reason
    real, unreal = (
        table.refuses("place", "ted", by=ANN, scene=scene, to=[1, 1]) for scene in ("attic", "moon")
    )
    assert isinstance(real, Forbidden)
    assert real.reason == unreal.reason


def test_anyone_can_be_sent_or_taken_along():
    table = house()
    table.do("travel", "cat")
    table.do("send", cast=["rat"])
    table.do("send", cast=["ted"], to="attic")
    assert cast(table) == ["cat", "rat"]
    assert [one.name for one in table.state.setting.absent] == ["Ted"]
    table.do("show_scene", scene="attic")
    assert cast(table) == ["cat", "ted"]
    assert table.state.setting.absent == ()


def test_neither_names_nor_ids_leave_a_gap_for_one_who_was_hidden_in_private():
    def shown(count, hidden):
        table = house()
        table.do("add", scene="attic", count=count, sheet={"name": "Moth", "side": "foes"})
        for who in hidden:
            table.do("mark", who, hidden=True)
        table.do("show_scene", scene="attic")
        return [(who, one["name"]) for who, one in table.view(ANN)["combatants"].items()]

    assert shown(3, ["moth-1-attic"]) == shown(3, ["moth-2-attic"]) == shown(2, [])


def test_a_copy_has_a_cast_of_its_own():
    table = house()
    table.do("copy_scene", scene="attic", id="again")
    table.do("wound", "rat", level="scratch")
    table.do("show_scene", scene="again")
    (_, rat) = cast(table)
    assert (table[rat]["name"], table[rat]["at"], table.wounds(rat)) == ("Rat", [15, 15], {})
    assert table.view()["scene"]["name"] == "Attic (copy)"


def test_deleting_a_scene_never_deletes_a_hero():
    table = house()
    table.do("send", cast=["ted"], to="attic")
    table.do("delete_scene", scene="attic")
    assert cast(table) == ["cat", "ted"]
    assert table.refuses("show_scene", scene="attic").reason == "There is no such scene."


def test_a_backdrop_has_no_tokens():
    table = house()
    table.do("add_scene", id="moon", name="The moon", has_floor=False)
    table.do("show_scene", scene="moon")
    assert (table.view()["mat"], table["ted"]["at"]) == (None, None)


def test_one_scene_too_many_is_refused():
    table = Table()
    for number in range(MOST_SCENES):
        table.do("add_scene", name=f"Room {number}")
    assert "at most 200 scenes" in table.refuses("add_scene", name="Another").reason
    assert "at most 200 scenes" in table.refuses("lay_mat").reason


def test_a_smaller_floor_says_what_it_moved_and_deletes_nothing():
    table = house()
    table.do("place", "cat", to=[38, 28])
    table.do("add_obstacle", x=30, y=20, width=2, height=2)
    assert "1 token" in table.preview("lay_mat", width=28, height=19).note
    table.do("lay_mat", width=28, height=19)
    assert "1 token" in table.events()[-1].upset
    assert not table.events(ANN)[-1].upset
    assert len(table.view()["mat"]["obstacles"]) == 1


SCENE = st.sampled_from(["kitchen", "attic", "s1", "s2"])
WHO = st.sampled_from(["ted", "cat", "rat"])
STEPS = st.one_of(
    st.fixed_dictionaries({"do": st.just(do), **arguments})
    for do, arguments in [
        ("show_scene", {"scene": SCENE}),
        ("copy_scene", {"scene": SCENE}),
        ("delete_scene", {"scene": SCENE}),
        ("put_scene_away", {}),
        ("lay_mat", {"scene": SCENE, "width": st.sampled_from([8, 50])}),
        ("remove_mat", {}),
        ("send", {"cast": st.lists(WHO, min_size=1), "to": st.none() | SCENE}),
        ("travel", {"who": WHO, "travels": st.booleans()}),
        ("wound", {"who": WHO, "level": st.just("scratch")}),
        ("remove", {"who": WHO}),
        ("add", {"scene": SCENE, "sheet": st.just({"name": "Moth", "side": "foes"})}),
        ("add_label", {"scene": SCENE, "text": st.just("X"), "at": st.just([1, 1])}),
        ("start", {}),
    ]
)


@both_games
@given(steps=st.lists(STEPS, max_size=14))
def test_nobody_is_in_two_places_and_undo_brings_everything_back(rules, steps):
    table, history = house(rules), []
    for step in steps:
        before, depth = everything(table), len(table._history)
        try:
            table.do(step["do"], luck=1, **{k: v for k, v in step.items() if k != "do"})
        except Refusal:
            continue
        history += [before] * (len(table._history) - depth)
        state, others = everything(table)
        ids = [*state.combatants, *(who for stage in others.values() for who in stage.cast)]
        assert len(ids) == len(set(ids))
        assert state.scene_id not in others
        assert set(state.fight.members if state.fight else ()) <= set(state.combatants)
    for before in reversed(history):
        table.do("undo")
        assert everything(table) == before
