"""Small plain Fudge tables."""

from tests.support.rehearsal import Table, foe, hero

SWORD = {"name": "Sword", "damage": 2}
BOW = {"name": "Bow", "damage": 2, "range": 5}
ARMED = {"weapons": [SWORD, BOW], "skills": {"Sword": "Fair", "Bow": "Fair", "Dodge": "Fair"}}


def roll(total):
    return ("+" if total > 0 else "-") * abs(total) + "0" * (4 - abs(total))


def dice(*totals):
    return " ".join(map(roll, totals))


def arena(ada=None, bart=None, **settings):
    """Ann's Ada and Bob's Doc, and then the foe Bart. All are Fair, with a sword and a bow."""
    cast = (
        hero("Ada", seat="ann", **ARMED | (ada or {})),
        hero("Doc", seat="bob", **ARMED),
        foe("Bart", **ARMED | (bart or {})),
    )
    table = Table(*cast, rules="fudge")
    table.do("set_rules", **settings)
    return table


def fight(ada=None, bart=None, **settings):
    table = arena(ada, bart, **settings)
    table.do("start")
    return table


def attack(table, *totals, who="ada", target="bart", weapon="Sword", **arguments):
    table.do("attack", who, target=target, weapon=weapon, dice=dice(*totals), **arguments)
    return table


def last_line(table, viewer, kind="fudge.attacked"):
    event = [event for event in table.events(viewer) if event.kind == kind][-1]
    return event.line(table.game.ruleset.ladder)
