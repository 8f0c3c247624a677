"""Whom the heroes see, have seen and have never seen."""

import re

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.scenes import looking
from combat.rules.scenes.geometry.barriers import is_way_clear
from combat.rules.scenes.geometry.known_floor import is_known
from combat.screens.shared.log import LogExtras, log_entry
from combat.table.storage.log import Passage
from tests.support.fog import (
    BACK_ROOM,
    CORNER,
    DOORWAY,
    FAR_CORNER,
    HALL,
    build_house,
    in_the_house,
)
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero
from tests.support.wiretap import BLOWS

BANDIT = {"name": "Bandit", "side": "foes"}
DRAWN = {"name": "Revolver", "state": "drawn"}
DART = {"name": "Dart", "skill": "Throw"}
both_games = pytest.mark.parametrize("rules", list(BLOWS))


def cast(table, viewer=WATCHER):
    return table.view(viewer)["combatants"]


def names(table):
    return sorted(one["name"] for one in cast(table).values())


def heard(table, told, viewer=WATCHER):
    events = filter(None, (item.seen_by(viewer) for item in told))
    return [str(event.line(table.game.ruleset.ladder)) for event in events]


def to_turn_of(table, who):
    table.do("start")
    if table.game.key == "deadlands":
        table.do("deal", luck=1)
        if table.view()["phase"] != "turns":
            table.do("keep_best_for_all", luck=1)
    if table.current != who:
        table.do("give_turn", who, luck=1)


@both_games
def test_a_foe_is_unknown_then_seen_then_lost_and_undo_takes_it_all_back(rules):
    table = in_the_house(rules)
    assert heard(table, table.do("add", **foe("Bart"), at=BACK_ROOM)) == []
    before = table.view(WATCHER)
    assert list(before["combatants"]) == ["ace"]

    assert "Bart comes into sight" in heard(table, table.do("door", wall="door", state="open"))
    assert cast(table)["bart"]["at"] == BACK_ROOM
    assert "last_seen" not in cast(table)["bart"]

    assert heard(table, table.do("place", "bart", to=FAR_CORNER)) == []
    assert (cast(table)["bart"]["at"], cast(table)["bart"]["last_seen"]) == (None, BACK_ROOM)
    assert (table["bart"]["at"], table["bart"]["last_seen"]) == (FAR_CORNER, BACK_ROOM)

    table.do("undo")
    table.do("undo")
    assert table.view(WATCHER) | {"version": 0} == before | {"version": 0}
    assert not is_known(table.state.floor, BACK_ROOM)


def test_the_cast_says_who_is_out_of_sight_or_not_yet_seen():
    table = in_the_house()
    table.do("add", **foe("Bart"), at=CORNER)
    table.do("add", **foe("Cole"), at=BACK_ROOM)
    assert ">out of sight<" not in table.shown_to(ANN)
    table.do("place", "bart", to=FAR_CORNER)
    assert ">out of sight<" in table.shown_to(ANN)
    assert [">not yet seen<" in table.shown_to(one) for one in (GM, ANN)] == [True, False]
    table.deal("AS KS QS")
    assert re.search(r'id="word-cole"[^>]*>[^<]*not yet seen<', table.shown_to(GM))


@pytest.mark.parametrize("is_fog_first", [True, False])
def test_those_put_in_a_scene_in_private_are_numbered_as_they_are_met(is_fog_first):
    table = Table(hero("Ace"))
    build_house(table.do, "sight" if is_fog_first else "off")
    for at in (FAR_CORNER, BACK_ROOM, CORNER):
        table.do("add", scene="house", sheet=BANDIT, at=at)
    table.do("set_scene", scene="house", fog="sight")
    assert heard(table, table.do("show_scene", scene="house"))[1:] == ["Bandit comes into sight"]
    assert names(table) == ["Ace", "Bandit"]
    told = table.do("door", wall="door", state="open")
    assert heard(table, told)[-1] == "Bandit 2 comes into sight"
    assert names(table) == ["Ace", "Bandit", "Bandit 2"]


def test_one_who_arrives_in_sight_gets_the_name_id_and_place_that_it_would_have_anyway():
    views = []
    for unseen in (0, 3):
        table = in_the_house()
        for _ in range(unseen):
            table.do("add", sheet=BANDIT, at=[21, 3])
        table.do("add", sheet=BANDIT, count=2, at=[19.5, 3])
        views.append((cast(table), table.log(WATCHER)))
    assert views[0] == views[1]
    assert len(views[0][0]) == 3


def test_newcomers_stay_on_their_own_side_of_a_wall_and_off_each_other():
    table = in_the_house()
    for _ in range(2):
        table.do("add", sheet=BANDIT, count=6, at=[20.5, 3])
    places = [one.at for one in table.state.combatants.values() if one.is_foe]
    assert all(is_way_clear(table.state.floor, (20.5, 3), at) for at in places)
    assert len(set(places)) == 11  # each `at` is taken at its word


def test_with_no_entrance_a_new_hero_joins_the_others():
    table = Table(hero("Ace"))
    table.do("add_scene", id="yard", name="Yard", width=40, height=20)
    table.do("add_walls", scene="yard", walls=[{"from": [30, 0], "to": [30, 20]}])
    table.do("show_scene", scene="yard")
    table.do("place", "ace", to=[31, 10])
    table.do("add", **hero("Bo"))
    assert table["bo"]["at"][0] > 30


def test_a_hidden_foe_stays_hidden_in_plain_sight_and_unknown_if_it_comes_out_in_the_fog():
    table = in_the_house()
    table.do("add", **foe("Bart", hidden=True), at=CORNER)
    assert names(table) == ["Ace"]
    table.do("place", "bart", to=BACK_ROOM)
    assert heard(table, table.do("mark", "bart", hidden=False)) == []
    assert names(table) == ["Ace"]
    assert heard(table, table.do("place", "bart", to=CORNER)) == ["Bart comes into sight"]


def test_night_and_death_shorten_sight_and_lifting_the_fog_shows_everyone():
    table = in_the_house()
    table.do("add", **foe("Bart"), at=[13, 10])
    table.do("add", **foe("Cole"), at=BACK_ROOM)
    steps = [
        (("set_scene",), {"sight": 7.9}, None),
        (("set_scene",), {"sight": 8}, [13, 10]),
        (("wound", "ace"), {"level": "dead"}, None),
        (("undo",), {}, [13, 10]),
    ]
    for command, arguments, at in steps:
        table.do(*command, **arguments)
        assert cast(table)["bart"]["at"] == at, command
    assert "Cole comes into sight" in heard(table, table.do("set_scene", fog="off"))


def test_in_manual_fog_whoever_stands_on_revealed_floor_is_in_sight():
    table = in_the_house(fog="manual")
    table.do("add", **foe("Bart"), at=BACK_ROOM)
    table.do("add", **foe("Cole"), at=CORNER)
    area = [[25, 5], [35, 5], [35, 15], [25, 15]]
    table.do("reveal", area=area)
    assert names(table) == ["Ace", "Bart"]
    assert cast(table)["ace"]["at"] == HALL
    table.do("conceal", area=area)
    assert (cast(table)["bart"]["at"], cast(table)["bart"]["last_seen"]) == (None, BACK_ROOM)


@both_games
def test_a_hero_sees_at_every_step_of_a_move(rules):
    table = in_the_house(rules)
    table.do("place", "ace", to=[18, 6])
    table.do("door", wall="door", state="open")
    table.do("add", **foe("Bart"), at=BACK_ROOM)
    to_turn_of(table, "ace")
    assert "Bart comes into sight" in heard(table, table.do("move", "ace", by=ANN, to=[18, 13]))
    assert (cast(table)["bart"]["at"], cast(table)["bart"]["last_seen"]) == (None, BACK_ROOM)
    assert is_known(table.state.floor, BACK_ROOM)


@both_games
def test_a_foe_that_crosses_a_doorway_is_glimpsed_there_and_its_move_is_not_told(rules):
    table = in_the_house(rules)
    table.do("door", wall="door", state="open")
    table.do("add", **foe("Bart"), at=[30, 6])
    to_turn_of(table, "bart")
    assert heard(table, table.do("move", "bart", to=[30, 13])) == ["Bart comes into sight"]
    assert (cast(table)["bart"]["at"], cast(table)["bart"]["last_seen"]) == (None, BACK_ROOM)


@both_games
def test_one_that_attacks_from_the_dark_is_known_but_has_no_place_and_is_no_target(rules):
    table = in_the_house(rules)
    table.do("set_scene", sight=0.5)
    table.do("add", **foe("Bart"), at=[6, 10])
    to_turn_of(table, "bart")
    blow = dict(BLOWS[rules])
    do = blow.pop("do")
    told = table.do(do, "bart", target="ace", luck=3, **blow)
    assert heard(table, told)[0] == "Bart is somewhere out of sight"
    assert (cast(table)["bart"]["at"], cast(table)["bart"]["last_seen"]) == (None, None)
    refusal = table.refuses(do, "ace", by=ANN, target="bart", **blow)
    assert refusal.reason == "Bart is out of sight."


@both_games
def test_a_shot_from_the_dark_is_told_alike_from_any_distance(rules):
    bow = {"name": "Bow", "skill": "Archery", "damage": 1, "range": 20}
    arms, do, how = {
        "deadlands": ({"weapons": [DRAWN]}, "shoot", {"weapon": "Revolver", "targets": ["ace"]}),
        "toys": ({"attacks": [DART]}, "attack", {"attack": "Dart", "target": "ace"}),
        "fudge": ({"weapons": [bow]}, "attack", {"weapon": "Bow", "target": "ace"}),
    }[rules]
    logs = []
    for at in ([8, 10], [9, 12]):
        table = in_the_house(rules)
        table.do("set_scene", sight=2)
        table.do("add", **foe("Bart", **arms), at=at)
        to_turn_of(table, "bart")
        table.do(do, "bart", luck=3, **how)
        logs.append([event.dump() for event in table.events(ANN)])
    assert logs[0] == logs[1]
    assert any(event.get("target") == "Ace" for event in logs[0])


def test_a_players_own_character_is_theirs_to_see_and_gives_no_sight():
    table = in_the_house()
    table.do("add", **foe("Dog", seat="bob"), at=BACK_ROOM)
    assert cast(table, BOB)["dog"]["at"] == BACK_ROOM
    assert "dog" not in cast(table, ANN)
    assert not is_known(table.state.floor, BACK_ROOM)


def test_the_heroes_remember_whom_they_met_but_not_what_was_done_while_they_were_away():
    table = in_the_house()
    table.do("add", **foe("Bart"), at=CORNER)
    table.do("add", **foe("Cole"), at=BACK_ROOM)
    table.do("copy_scene", scene="house", id="again")
    table.do("put_scene_away")
    table.do("place", "bart", to=FAR_CORNER)
    table.do("show_scene", scene="house")
    assert names(table) == ["Ace", "Bart"]
    assert (cast(table)["bart"]["at"], cast(table)["bart"]["last_seen"]) == (None, CORNER)
    assert table.state.offstage.get("again").scene.known == ()


def test_doing_away_with_the_scene_does_not_give_away_who_was_in_its_fog():
    table = in_the_house()
    table.do("add", **foe("Bart"), at=BACK_ROOM)
    table.do("delete_scene", scene="house")
    assert names(table) == ["Ace"]
    assert table["bart"]["hidden"]


def test_only_what_a_command_changes_is_looked_at(monkeypatch):
    table, looked = in_the_house(), []
    table.do("add", sheet=BANDIT, count=5, at=BACK_ROOM)
    table.do("add", **foe("Bart"), at=CORNER)
    for name in ("can_see", "seen_among", "visible_from"):
        real = getattr(looking, name)
        monkeypatch.setattr(
            looking, name, lambda *given, real=real: looked.append(given[-1]) or real(*given)
        )
    table.do("wound", "bart", level="scratch")
    table.do("start")
    assert looked == []
    table.do("place", "bart", to=DOORWAY)
    assert looked == [tuple(DOORWAY)]


def test_a_sighting_in_a_group_turn_is_not_folded_away_from_a_screen_reader():
    table = in_the_house()
    table.do("door", wall="door", state="open")
    for name, at in (("Lint", [24, 5]), ("Mote", [24, 15])):
        table.do("add", **foe(name, group="Fluff"), at=at)
    table.deal("2H AS")
    steps = {who: {"move": [24, 10]} for who in ("lint", "mote")}
    told = table.do("play_group", "lint", steps=steps, luck=1)
    lines = tuple(item.event.line(table.game.ruleset.ladder) for item in told)
    entry = log_entry(table.game, LogExtras(), Passage(1, None, lines, False, False))
    assert "Lint comes into sight" in [str(one.line) for one in entry.lines]


@pytest.mark.parametrize(
    ("sighted", "words"),
    [
        ("Rat 1,Bart,Rat 2,Rat 3,Wolf 2", "Rat ×3, Bart and Wolf 2"),
        ("A,B,C,D,E,F,Rat 1,Rat 2", "A, B, C, D, E and 3 others"),
    ],
)
def test_those_of_one_name_come_into_sight_as_a_count(sighted, words):
    first, *others = sighted.split(",")
    line = looking.Sighted(who=first, others=others).line(Table().game.ruleset.ladder)
    assert str(line) == f"{words} come into sight"
