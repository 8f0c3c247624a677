"""From a Universal VTT file to the command that adds its scene, and the picture for it."""

import threading
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from PIL import Image

from combat.exchange.places import reading
from combat.exchange.universal_vtt.entrance import entrance_of
from combat.exchange.universal_vtt.large_webp import shrunk_if_large
from combat.exchange.universal_vtt.reading import LARGEST_FILE, MapFile, Read, read_map
from combat.exchange.universal_vtt.walls import doors_of, walls_of
from combat.rules.engine.game import Scale
from combat.rules.engine.scene import Point
from combat.rules.refusal import Malformed
from combat.rules.scenes.imported import ImportScene
from combat.rules.scenes.lengths import read_length
from combat.rules.scenes.mat import LONGEST_SIDE, SHORTEST_SIDE
from combat.rules.scenes.settings import SMALLEST_SQUARE
from combat.rules.scenes.walls import rounded
from combat.table.library.picture_decoding import Pixels, read_picture

_one_at_a_time = threading.Lock()  # each holds its picture's bytes until they are decoded


@dataclass(frozen=True)
class Imported:
    command: dict[str, Any]  # but for the scene's id, name and picture
    pixels: Pixels | None


def square_of(typed: str, scale: Scale) -> float:
    square = read_length(typed[:60], scale.units, "square") if typed.strip() else scale.square
    if not SMALLEST_SQUARE <= square <= LONGEST_SIDE:
        reason = f"A square goes from {SMALLEST_SQUARE} to {LONGEST_SIDE} {scale.units}."
        raise Malformed(reason, "square")
    return square


def _size(file: MapFile, square: float, units: str) -> Point:
    width, height = rounded((file.width * square, file.height * square))
    if min(width, height) < SHORTEST_SIDE or max(width, height) > LONGEST_SIDE:
        advice = "smaller" if max(width, height) > LONGEST_SIDE else "larger"
        raise Malformed(
            f"That map is {file.width:g} by {file.height:g} squares, which makes {width:g} by "
            f"{height:g} {units}, and a scene's sides go from {SHORTEST_SIDE} to {LONGEST_SIDE}. "
            f"Make a square {advice} than {square:g} {units}.",
            "square",
        )
    return width, height


def read_scene(read: Read, square: float, units: str) -> Imported:
    """It takes seconds, and stores nothing."""

    def scaled(at: Point) -> Point:
        return rounded((at[0] * square, at[1] * square))

    with _one_at_a_time:
        file = read_map(read)
        width, height = _size(file, square, units)
        doors = doors_of(file)
        walls = walls_of(file, len(doors))
        with reading("image"):
            picture = shrunk_if_large(file.picture)
            pixels = read_picture(picture, LARGEST_FILE) if picture else None
        image = Image.open(BytesIO(pixels.webp)) if pixels else None
        x, y = scaled(entrance_of(file, walls, doors, image))
    rows: list[dict[str, Any]] = [{"from": scaled(a), "to": scaled(b)} for a, b in walls]
    for door in doors:
        state = "closed" if door.is_closed else "open"
        rows += [
            {"from": scaled(door.start), "to": scaled(door.end), "kind": "door", "state": state}
        ]
    command = {
        "do": ImportScene.do,
        "width": width,
        "height": height,
        "square": square,
        "entrance": (min(x, width), min(y, height)),
        "walls": [row for row in rows if row["from"] != row["to"]],
    }
    return Imported(command, pixels)
