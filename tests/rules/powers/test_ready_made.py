"""All that comes with a game does something at the table, or says that the GM judges it."""

import copy
from dataclasses import replace

import pytest

from combat.rules.engine.state import State
from combat.rules.games import GAMES
from combat.rules.powers.modifiers import conditions_of
from combat.rules.powers.ready_made import ready_made_powers
from tests.support.powers import on_floor
from tests.support.rehearsal import Table, foe, hero

SEEDS = range(200)  # tried in turn, until the dice let it work
SHEETS = [(game, sheet) for game in GAMES.values() for sheet in game.ready_made]
ON_SHEETS = [
    (game, sheet, power)
    for game, sheet in SHEETS
    for power in (*sheet.powers, *getattr(sheet, "hexes", ()))
]
LIBRARY = [(game, None, power) for game in GAMES.values() for power in ready_made_powers(game)]


def label(thing):
    return getattr(thing, "key", None) or getattr(thing, "name", "library")


def every(when):
    """A hex is used, too."""
    cases = [case for case in ON_SHEETS + LIBRARY if getattr(case[2], "when", "used") == when]
    return pytest.mark.parametrize(("game", "sheet", "power"), cases, ids=label)


def facing(game, sheet, power):
    """Ada has the power and the turn, and Bart is beside her. Both have something to cure."""
    if sheet:
        ada = {"ready_made": sheet.name, **hero("Ada")}
    else:
        ada = hero("Ada", powers=[power.model_dump(mode="json")])
        if power.rides_on:
            ada["sheet"][game.types.sheet.vocabulary.attacks] = [natural(game, power.rides_on)]
    bart = foe("Bart", **({"reactions": {"Water": "normal"}} if game.key == "toys" else {}))
    table = on_floor(Table(ada, bart, rules=game.key), ada=[10, 10], bart=[12, 10])
    table.do("start", luck=1)
    if game.key == "deadlands":
        table.do("deal", luck=1)
        if not table.current:
            table.do("keep_best_for_all")
    if table.current != "ada":
        table.do("give_turn", "ada", luck=1)
    for who in ("ada", "bart"):
        table.do("wound", who, level=game.ruleset.track.levels[0])
        for effect in power.effects:
            if effect.end_condition:
                table.do("add_condition", who, name=effect.end_condition)
    return table


def natural(game, name):
    return {"name": name} | ({"kind": "melee", "natural": True} if game.key == "deadlands" else {})


def happened(effect, before, after):
    if effect.condition:
        return effect.condition.name in [condition.name for condition in after.conditions]
    if effect.end_condition:
        return effect.end_condition not in [condition.name for condition in after.conditions]
    if effect.push:
        return after.at != before.at
    more = len(after.wounds) - len(before.wounds)
    return more < 0 if effect.heal else more > 0


def never_seen(table, effects, who, do, **arguments):
    """The effects that no fall of the dice brought about."""
    left, before = list(effects), table.state.combatants[who]
    for seed in SEEDS:
        again = copy.deepcopy(table, {id(shared): shared for shared in (table.game, table.state)})
        again.do(do, "ada", luck=seed, **arguments)
        if not (left := [e for e in left if not happened(e, before, again.state.combatants[who])]):
            break
    return left


@every("used")
def test_every_effect_of_a_power_or_a_hex_can_come_about(game, sheet, power):
    is_kind = power.aim.shape in {"self", "friends"}
    aim = {"targets": ["bart"]} if power.aim.shape == "one" else {}
    if power.aim.is_area:
        aim = {"at": [10, 10] if power.aim.range == 0 else [12, 10]}
    table, who = facing(game, sheet, power), "ada" if is_kind else "bart"
    assert power.effects
    assert not never_seen(table, power.effects, who, "use", power=power.name, **aim)


@every("on_hit")
def test_a_power_that_rides_on_an_attack_is_set_off_with_nothing_drawn(game, sheet, power):
    do = "strike" if game.key == "deadlands" else "attack"
    field = "attack" if game.key == "toys" else "weapon"
    table, blow = facing(game, sheet, power), {"target": "bart", field: power.rides_on}
    assert not never_seen(table, power.effects, "bart", do, **blow)
    for seed in SEEDS:  # or the attack's own wound could pass for the power's
        told = facing(game, sheet, power).do(do, "ada", luck=seed, **blow)
        if power.name in [getattr(each.event, "power", "") for each in told]:
            return
    pytest.fail("It was never set off.")


@every("always")
def test_a_power_that_is_always_on_changes_a_roll_a_move_or_a_turn(game, sheet, power):
    table = facing(game, sheet, power)
    ada = table.state.combatants["ada"]
    assert power.luck or power.effects
    for terms in (effect.condition for effect in power.effects):
        assert terms.name in [condition.name for condition in conditions_of(ada)]
        if terms.each_turn:
            for _ in range(3):
                if table.state.combatants["ada"].wounds:
                    table.do("end_turn", table.current, luck=1)
            assert not table.state.combatants["ada"].wounds
        elif terms.modifier:
            table.do("check", "ada", trait=terms.on[0], difficulty="Fair", luck=1)
            assert terms.name in table.rolls[0].working(game.ruleset.ladder)
        else:
            plain = table.state.combatants | {"ada": without_powers(ada)}
            state = State(table.state.setting, plain, table.state.fight)
            usual = game.turns.reach(state, "ada")
            assert game.turns.reach(table.state, "ada") == terms.move * usual != usual


def without_powers(one):
    written = one.sheet.model_dump(mode="json") | {"powers": []}
    return replace(one, sheet=type(one.sheet).model_validate(written))


@pytest.mark.parametrize("game", GAMES.values(), ids=label)
def test_a_gift_or_a_fault_is_on_a_trait_or_says_who_judges_it(game):
    quirks = [quirk for sheet in game.ready_made for quirk in (*sheet.gifts, *sheet.faults)]
    in_words = [getattr(q, "name", q) for q in quirks if not getattr(q, "trait", "")]
    assert quirks
    assert [q for q in in_words if not q.endswith(f"(the {game.wording.gm} judges)")] == []


def test_no_beast_has_to_draw_its_teeth():
    beasts = {"Wolf", "Grizzly", "Rattlesnake", "Wire Tangle", "Lamp Widow", "Cinder Bull"}
    sheets = GAMES["deadlands"].ready_made
    assert beasts == {s.name for s in sheets if s.weapons and all(w.natural for w in s.weapons)}


@pytest.mark.parametrize("game", GAMES.values(), ids=label)
def test_the_library_has_a_dozen_powers(game):
    names = [power.name for power in ready_made_powers(game)]
    assert len(set(names)) == len(names) >= 12
