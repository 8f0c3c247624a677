"""Powers, and small tables to use them at."""

import json

from tests.support.rehearsal import Table, foe, hero

DYNAMITE = {
    "name": "Dynamite",
    "uses": 2,
    "roll": {"trait": "Agility", "difficulty": "Fair"},
    "aim": {"shape": "burst", "size": 5, "range": 15},
    "effects": [{"damage": "Fair"}],
}
MARK = {"condition": {"name": "Marked"}}


def power(*effects, name="Zap", **fields):
    return {"name": name, "effects": list(effects), **fields}


def always(name, **condition):
    return power({"condition": {"name": name, **condition}}, name=name, when="always")


def in_the_words_of(rules, written):
    """Plain Fudge counts damage in numbers, where the other games have levels."""
    text = json.dumps(written)
    for level, number in (("Mediocre", 1), ("Fair", 3), ("Good", 5)) if rules == "fudge" else ():
        text = text.replace(f'"damage": "{level}"', f'"damage": {number}')
    return json.loads(text)


def duel(*powers, rules="deadlands", bart=None, options=None, **ada):
    """Ada, who is Ann's and has these powers, and the foes Bart and Cole."""
    cast = (
        hero("Ada", seat="ann", powers=in_the_words_of(rules, list(powers)), **ada),
        foe("Bart", **bart or {}),
        foe("Cole"),
    )
    return Table(*cast, rules=rules, **options or {})


def on_floor(table, *walls, **places):
    table.do("lay_mat", width=40, height=20)
    if walls:
        table.do("add_walls", walls=list(walls))
    for who, to in places.items():
        table.do("place", who, to=to)
    return table


def fighting(table):
    """Everyone is Fair, and acts in order of joining."""
    if table.game.key == "deadlands":
        return table.deal(" ".join(["AS", "KS", "QS", "JS"][: len(table.state.combatants)]))
    table.do("start")
    return table


def conditions(table, who):
    return [condition["name"] for condition in table[who]["conditions"]]


def marked(table):
    return [who for who in table.state.combatants if "Marked" in conditions(table, who)]
