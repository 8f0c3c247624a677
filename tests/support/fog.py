"""A house in the fog, the same in any game: a hall, and behind a door a back room."""

from tests.support.rehearsal import Table, hero

HALL, DOORWAY, CORNER, BACK_ROOM, FAR_CORNER = [5, 10], [18, 10], [18, 2], [30, 10], [22, 19]
PARTITION = (
    {"id": "north", "from": [20, 0], "to": [20, 9]},
    {"id": "door", "from": [20, 9], "to": [20, 11], "kind": "door"},
    {"id": "south", "from": [20, 11], "to": [20, 20]},
)


def build_house(do, fog="sight", walls=PARTITION):
    """`do` sends the GM's commands. The scene is not yet shown."""
    do("add_scene", id="house", name="House", width=40, height=20)
    do("add_walls", scene="house", walls=list(walls))
    do("set_scene", scene="house", fog=fog, entrance=HALL)


def in_the_house(rules="deadlands", fog="sight", **options):
    """Ann's hero Ace stands in the hall."""
    table = Table(hero("Ace", seat="ann"), rules=rules, **options)
    build_house(table.do, fog)
    table.do("show_scene", scene="house")
    return table
