"""Cover as the table works it out: the rule, and what it does to an attack in each game."""

import pytest

from combat.rules.engine import runner
from combat.rules.engine.perception import perceive
from combat.rules.scenes.cover import cover_between
from tests.support.rehearsal import ANN, BOB, GM, hero
from tests.support.screens import all_html
from tests.support.walled import GUN, RULES, WalledTable

both_games = pytest.mark.parametrize("rules", RULES)


def across(x, *kind):
    return (x, 5), (x, 15), *kind


def duel(rules, *walls, **more):
    return WalledTable(rules, *walls, ada=(5, 10), cal=(15, 10), **more)


def behind_a_trough(rules, **more):
    table = duel(rules, dan=(5, 19), **more)
    table.obstacle("Trough", "low", 12.5, 8, 1, 4)
    return table.fight()


def fire(table, who="ada", target="cal", by=ANN, **more):
    command = table.shot(who, target, **more)
    told = table.do(command.pop("do"), by=by, luck=3, **command)
    return next(one for one in told if one.event.kind.endswith(".attacked"))


def refusal(table, by=ANN, **more):
    command = table.shot("ada", "cal", **more)
    return table.refuses(command.pop("do"), by=by, **command).reason


def aims(table, target="cal", by=ANN):
    wanted = runner.parse(table.game, table.shot("ada", target))
    return {aim.who: aim for aim in perceive(table.game, table.state, by).aims(wanted)}


def working(table, event):
    return event.line(table.game.ruleset.ladder).detail


def added_by_cover(table, event):
    if table.is_toys:
        return dict(event.rolls[1].modifiers).get("cover", 0)
    return event.rolls[0].against + 1  # short range is Fair, less 1 for aiming


@pytest.mark.parametrize(
    ("walls", "words"),
    [
        ([across(7, "low"), across(6, "window")], "no cover"),
        ([across(7.1, "low")], "light cover: a low wall"),
        ([across(12.9, "low")], "light cover: a low wall"),
        ([across(13, "low")], "heavy cover: a low wall"),
        ([across(14, "window")], "light cover: a window"),
        ([across(9, "low"), across(10, "window")], "light cover: a window"),
        ([across(9, "window"), across(13, "low"), across(14, "low")], "heavy cover: a low wall"),
        ([across(16, "low"), across(10, "door", "open")], "no cover"),
        ([across(6)], None),
        ([across(10, "door")], None),
        ([across(10, "secret")], None),
        ([((8, 8), (10, 10)), ((10, 10), (8, 12))], None),
    ],
)
def test_the_cover_that_a_line_gives(walls, words):
    cover = cover_between(WalledTable("deadlands", *walls).state.floor, (5, 10), (15, 10), 2)
    assert (None if cover.is_blocked else str(cover)) == words


def test_an_attacker_leans_over_the_whole_of_a_low_obstacle():
    table = WalledTable("deadlands")
    table.obstacle("Bar", "low", 6, 8, 3, 4)
    assert str(cover_between(table.state.floor, (5, 10), (15, 10), 2)) == "no cover"
    assert str(cover_between(table.state.floor, (15, 10), (5, 10), 2)) == "heavy cover: the bar"


@both_games
def test_each_target_has_its_own_cover_in_the_odds_and_the_log_names_it(rules):
    table = behind_a_trough(rules)
    cal, dan = aims(table).values()
    assert (cal.cover, dan.cover) == ("heavy cover: the trough", "")
    assert cal.chance < dan.chance
    assert (
        cal.chance
        == perceive(table.game, table.state, ANN).preview(table.shot("ada", "cal")).odds[0].chance
    )
    event = fire(table).seen_by(BOB)
    assert added_by_cover(table, event) == 2
    assert "heavy cover: the trough" in working(table, event)


@both_games
def test_a_stated_cover_is_used_instead_and_the_log_says_so(rules):
    table = behind_a_trough(rules)
    event = fire(table, cover=0).event
    assert added_by_cover(table, event) == 0
    assert "no cover, as stated" in working(table, event)


@both_games
def test_the_page_states_no_cover_where_the_table_works_it_out(rules):
    table = behind_a_trough(rules)
    assert 'type="radio" name="cover"' not in all_html(table.game, table.state, ANN)


@both_games
def test_a_blocked_line_is_no_attack_unless_the_gm_states_a_cover(rules):
    table = duel(rules, across(10)).fight()
    for terms in {}, {"cover": 2}, {"by": GM}:
        assert refusal(table, **terms) == "Ada has no clear line to Cal."
    assert (aims(table)["cal"].is_blocked, aims(table)["cal"].chance) == (True, None)
    assert added_by_cover(table, fire(table, by=GM, cover=1).event) == 1


def test_nobody_strikes_through_a_wall():
    table = WalledTable("deadlands", across(10), ada=(9, 10), cal=(11, 10)).fight()
    assert "no clear line" in table.refuses("strike", "ada", target="cal", by=ANN).reason


@pytest.mark.parametrize(("by", "is_fired"), [(ANN, False), (GM, True)])
def test_a_declared_shot_at_a_stated_cover_keeps_to_its_senders_rights(by, is_fired):
    table = duel("deadlands", across(10, "door", "open")).fight("cal")
    table.do("hold", "cal")
    if table.current != "ada":
        table.do("give_turn", "ada")
    table.do("shoot", "ada", weapon="Revolver", targets=["cal"], cover=0, by=by)
    assert table.state.fight.declaration
    table.do("door", wall="w1", state="closed")
    if is_fired:
        table.do("pass", "cal", luck=1)
    assert any("shoots at Cal" in line for line in table.log()) == is_fired


@both_games
def test_one_who_is_shot_from_the_dark_learns_no_distance_or_cover(rules):
    def heard(cal, *walls):
        table = WalledTable(rules, *walls, fog="sight", ada=(5, 10))
        table.do("set_scene", sight=3 * table.unit)
        arms = table.state.combatants["ada"].sheet.model_dump(include={"weapons", "attacks"})
        table.do(
            "add", sheet={"id": "cal", "name": "Cal", "side": "foes", **arms}, at=table.scaled(cal)
        )
        command = table.fight("cal").shot("cal", "ada")
        table.do(command.pop("do"), dice="--00 +000" if table.is_toys else "--00", **command)
        assert table.view(ANN)["combatants"]["cal"]["at"] is None
        return table.events(ANN)[-1]

    near, far = heard((10, 10)), heard((20, 10), across(6, "low"))
    assert near.rolls[0] == far.rolls[0]
    assert near.dump() | {"rolls": 0} == far.dump() | {"rolls": 0}
    assert all(not roll.dice and not roll.modifiers for roll in far.rolls[1:])


@both_games
def test_a_players_odds_leave_out_what_lies_in_the_fog(rules):
    def seen(*walls):
        table = duel(rules, *walls, fog="manual")
        for x in 0, 13:
            corners = [(x, 0), (x + 7, 0), (x + 7, 20), (x, 20)]
            table.do("reveal", area=[table.scaled(at) for at in corners])
        table.fight()
        preview = perceive(table.game, table.state, ANN).preview(table.shot("ada", "cal"))
        return aims(table), preview, all_html(table.game, table.state, ANN)

    assert seen() == seen(across(10, "low")) == seen(across(10))


def test_a_flurry_meets_each_targets_own_cover():
    table = WalledTable("deadlands", across(14, "low"), cal=(15, 10), dan=(5, 19))
    table.do("add", **hero("Ada", weapons=[GUN | {"rate": 2}]), at=[5, 10])
    told = table.fight().do(
        "shoot", "ada", weapon="Revolver", mode="snap", targets=["cal", "dan"], luck=1
    )
    assert [one.event.shot.cover for one in told if hasattr(one.event, "shot")] == [2, 0]
