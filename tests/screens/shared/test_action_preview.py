"""Each foe's odds and distance, as the seat that acts is sent them."""

import json
import re

import pytest

from combat.rules.deadlands.rolls import Pool
from combat.rules.engine import runner
from combat.rules.engine.perception import perceive
from combat.rules.engine.viewer import GM
from combat.rules.fudge.odds import percent
from combat.screens.shared.action_preview import action_preview
from tests.rules.toys import playroom
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero
from tests.support.screens import screen

ARMED = {
    "weapons": [{"name": "Revolver", "state": "drawn"}],
    "skills": {"Shootin'": "Good"},
}
SHOT = {"do": "shoot", "who": "ada", "weapon": "Revolver", "targets": ["near"]}
PUNCH = {"do": "strike", "who": "ada", "target": "near"}
CLAW = {"do": "attack", "who": "ada", "attack": "Claw", "target": "near"}


def spread_out(table):
    table.do("lay_mat", width=200, height=20)
    for who, across in {"ada": 1, "cy": 2, "near": 4, "mid": 8, "far": 190}.items():
        table.do("place", who, to=[across, 10])
    return table


def gunfight(mid=None, **options):
    foes = foe("Near"), foe("Mid", **mid or {}), foe("Far")
    table = Table(hero("Ada", seat="ann", **ARMED), hero("Cy", seat="bob"), *foes, **options)
    return spread_out(table).deal("AS KS QS JS 10S")


def brawl(mid=None, **options):
    heroes = playroom.toy("Ada", seat="ann", Mobility="Superb"), playroom.toy("Cy", seat="bob")
    foes = playroom.foe("Near"), playroom.foe("Mid", **mid or {}), playroom.foe("Far")
    table = spread_out(playroom.Playroom(*heroes, *foes, **options)).do("start")
    assert table.current == "ada"
    return table


def sent(table, command, viewer=ANN):
    seen = perceive(table.game, table.state, viewer)
    return str(action_preview(seen, runner.parse(table.game, command)).__html__())


def badges(table, command, viewer=ANN):
    written = re.search(r"data-badges='([^']*)'", sent(table, command, viewer))[1]
    return {badge.pop("who"): badge for badge in json.loads(written)}


def chance(table, command):
    arguments = dict(command)
    (odds,) = table.preview(arguments.pop("do"), by=ANN, **arguments).odds
    return percent(odds.chance)


@pytest.mark.parametrize(
    ("make", "command", "at_mid", "units"),
    [
        (gunfight, SHOT | {"mode": "snap", "shots": 2}, {"targets": ["mid"]}, "yards"),
        (lambda: brawl({"Dodge": "Superb"}), CLAW, {"target": "mid"}, "inches"),
    ],
)
def test_each_foe_has_its_distance_and_the_chance_that_its_own_preview_gives(
    make, command, at_mid, units
):
    table = make()
    shown = badges(table, command)
    assert {who: (badge["chance"], badge["distance"]) for who, badge in shown.items()} == {
        "near": (chance(table, command), f"3 {units}"),
        "mid": (chance(table, command | at_mid), f"7 {units}"),
        "far": ("", f"189 {units}"),
    }
    assert [badge["whyNot"] for badge in shown.values()] == ["", "", "out of reach"]


def test_the_others_keep_their_odds_when_the_chosen_one_is_refused():
    table, command = gunfight(), SHOT | {"targets": ["far"]}
    assert "Far is 189.0 yards away" in sent(table, command)
    assert badges(table, command)["near"]["chance"] == chance(table, SHOT)


def test_the_line_says_the_target_the_distance_the_range_and_the_cover():
    drawn = sent(gunfight(), SHOT | {"cover": 1, "called": "head"})
    assert "Near · 3 yards · short · some cover · at the head" in drawn


def test_cover_is_remembered_for_each_target_until_it_moves():
    table = gunfight()
    in_the_open, behind = (chance(table, SHOT | {"targets": ["mid"], "cover": n}) for n in (0, 2))
    table.do("shoot", "ada", weapon="Revolver", targets=["mid"], cover=2, dice="---0")
    assert badges(table, SHOT)["mid"]["chance"] == behind != in_the_open
    assert badges(table, SHOT)["near"]["chance"] == in_the_open
    table.end_turns("ada", "cy", "near", "mid", "far")
    page = screen(table.game, table.state, ANN)["now"].__html__()
    assert 'name="cover" value="2" checked' in page
    assert page.count("data-cover") == 1
    table.do("place", "mid", to=[9, 10])
    assert badges(table, SHOT)["mid"]["chance"] == in_the_open


@pytest.mark.parametrize(("make", "command"), [(gunfight, SHOT), (gunfight, PUNCH), (brawl, CLAW)])
class TestSecrets:
    def test_only_the_seats_that_may_act_are_told(self, make, command):
        table = make()
        told = [bool(badges(table, command, seat)) for seat in (ANN, GM, BOB, WATCHER)]
        assert told == [True, True, False, False]
        table.do("end_turn", "ada")
        assert not badges(table, command)

    def test_a_table_that_shows_no_odds_shows_only_distances(self, make, command):
        drawn = sent(make(show_odds=False), command)
        assert ("%" in drawn, "189" in drawn) == (False, True)

    def test_a_hidden_foe_is_as_one_that_is_not_there(self, make, command):
        hidden, gone = make(), make()
        hidden.do("mark", "mid", hidden=True)
        gone.do("remove", "mid")
        at_it = {"targets": ["mid"]} if "targets" in command else {"target": "mid"}
        for asked in (command, command | at_it):
            assert sent(hidden, asked) == sent(gone, asked)

    def test_a_mysterious_foes_defences_make_no_difference(self, make, command):
        skill = "Fightin'" if make is gunfight else "Dodge"
        tables = [make({"skills": {skill: level}}) for level in ("Poor", "Superb")]
        for table in tables:
            table.do("place", "mid", to=[3, 10])
        is_contested = command is not SHOT
        assert (sent(tables[0], command) != sent(tables[1], command)) == is_contested
        for table in tables:
            table.do("mark", "mid", mysterious=True)
        assert sent(tables[0], command) == sent(tables[1], command)


def test_the_odds_are_worked_out_once_for_each_distinct_case(monkeypatch):
    table = gunfight()
    for number in range(30):
        table.do("add", **foe(f"Bandit{number}", group="Bandits"), luck=1)
    worked_out, real = [], Pool.chance
    monkeypatch.setattr(Pool, "chance", lambda *case: worked_out.append(case) or real(*case))
    aims = perceive(table.game, table.state, ANN).aims(runner.parse(table.game, SHOT))
    assert len(aims) == 33
    assert len(worked_out) == len(set(worked_out)) <= 4


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_nobody_is_advised_to_move_while_moves_are_locked(rules):
    table = Table(hero("Ada", seat="ann"), foe("Bart"), rules=rules)
    table.do("lay_mat", width=40, height=40)
    table.do("place", "ada", to=[5, 20])
    table.do("place", "bart", to=[25, 20])
    table.deal("AS KS") if rules == "deadlands" else table.do("start")
    assert "Move towards" in screen(table.game, table.state, ANN)["now"].__html__()
    table.do("lock_moves", locked=True)
    assert "Move towards" not in screen(table.game, table.state, ANN)["now"].__html__()
