"""A fight in a fogged house, and things to do there. No die that is rolled changes anything."""

import io
import random
from functools import cache

from PIL import Image

from tests.support.fog import BACK_ROOM, CORNER, DOORWAY, FAR_CORNER, HALL, build_house
from tests.support.party import Tab
from tests.support.powers import MARK, power

CAST = ("bear", "robot", "doll")  # the bear is Ann's
SCENES = ("house", "attic")
MINUTES = "minutes"  # the page that everybody types in
_SPOTS = (HALL, DOORWAY, CORNER, BACK_ROOM, FAR_CORNER)
# Its victim is marked before the roll to resist being marked, so either result comes to the same.
_ZAP = power(MARK, MARK | {"resist": {"trait": "Strength", "difficulty": "Good"}})
_OTHERS = ["Agility", "Health", "Perception", "Reasoning", "Willpower"]


@cache
def _noise():
    """So that no two tiles look alike."""
    png = io.BytesIO()
    Image.frombytes("RGB", (40, 20), random.Random(0).randbytes(2400)).save(png, "PNG")
    return png.getvalue()


def set_the_table(gm, ann):
    gm.do("set_options", options={"own_resistance": True})
    build_house(gm.do)
    gm.do("add_scene", id="attic", name="Attic", width=40, height=20)
    gm.do("show_scene", scene="house")
    assert Tab.of(gm).post("mat/picture", files={"picture": _noise()}).status_code == 204
    for who in CAST:
        sheet = {"id": who, "name": who, "side": "heroes", "powers": [_ZAP]}
        gm.do("add", sheet=sheet, **({"seat": ann.id} if who == "bear" else {}))
    gm.do("add", sheet={"id": "lurker", "name": "lurker", "side": "foes"}, scene="attic")
    gm.do("write", id=MINUTES, title="Minutes", text="", to="all", writable=True)
    gm.do("write", id="clue", title="A clue", text="See [[Minutes]]")
    gm.do("show_page", id="clue", to="all")
    gm.do("use", who="robot", power="Zap", targets=["bear"])
    gm.do("start")


def moves(rules, number):
    """Commands of every kind. At a table just set, each is legal in this order."""
    who, scene, (x, y) = random.choice(CAST), random.choice(SCENES), random.choice(_SPOTS)
    area = [[x - 4, y - 4], [x + 4, y - 4], [x, y + 4]]
    wall = {"id": f"w{number}", "from": [x + 1, y - 1], "to": [x + 1 + random.random(), y]}
    part = {"part": "arms"} if rules == "toys" else {}
    renaming = {"do": "set_rules", "attributes": [f"Might {number}", *_OTHERS]}
    return [
        {"do": "resist", "who": "bear"},
        *({"do": "end_turn", "who": one} for one in CAST),
        {"do": "end_fight"},
        {"do": "use", "who": "robot", "power": "Zap", "targets": ["bear"]},
        {"do": "start"},
        *([renaming] if rules == "fudge" else []),
        {"do": "add", "sheet": {"id": "extra", "name": "extra", "side": "foes"}, "scene": scene},
        {"do": "remove", "who": "extra"},
        {"do": "wound", "who": "doll", "level": "scratch", **part},
        {"do": "add_walls", "scene": scene, "walls": [wall]},
        {"do": "door", "wall": "door", "state": ("open", "closed")[number % 2]},
        {"do": "place", "who": who, "to": [x, y]},
        {"do": "conceal", "scene": "house", "area": area},
        {"do": "reveal", "scene": "house", "area": [[x + 1, y] for x, y in area]},
        {"do": "set_scene", "scene": "house", "fog": ("manual", "sight")[number % 2]},
        {"do": "put_page_away", "id": "clue"},
        {"do": "write", "id": "clue", "title": "A clue", "text": f"Clue {number}", "to": "all"},
        {"do": "show_page", "id": "clue", "to": "all"},
        {"do": "show_scene", "scene": ("attic", "house", "house")[number % 3]},
        {"do": "undo"},
    ]
