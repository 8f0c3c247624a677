"""Fitting what the GM draws to the walls that are there, so that none doubles up or leaks.

A door, window or low thing cuts away whatever lies along it. A plain wall only fills the gaps.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.rules.engine.scene import Door, Point, Scene, Wall
from combat.rules.scenes.walls import require_room, rounded, unused_ids

SAME = 0.02  # places that are this near are meant to be one
OVERSHOOT = 0.003  # more than rounding can take away


def along(wall: Wall, at: Point) -> tuple[float, float]:
    """How far a place is along the wall's line from its start, and how far to one side."""
    (x, y), length = wall.start, math.dist(wall.start, wall.end)
    if not length:
        return 0, math.dist(at, wall.start)
    dx, dy = (wall.end[0] - x) / length, (wall.end[1] - y) / length
    return (at[0] - x) * dx + (at[1] - y) * dy, (at[1] - y) * dx - (at[0] - x) * dy


def _place(wall: Wall, far: float, aside: float = 0) -> Point:
    (x, y), length = wall.start, math.dist(wall.start, wall.end)
    dx, dy = (wall.end[0] - x) / length, (wall.end[1] - y) / length
    return rounded((x + far * dx - aside * dy, y + far * dy + aside * dx))


def lies_on(wall: Wall, at: Point) -> bool:
    far, aside = along(wall, at)
    return abs(aside) <= SAME and -SAME <= far <= math.dist(wall.start, wall.end) + SAME


def near(walls: Iterable[Wall], one: Point, other: Point, slack: float = SAME) -> list[Wall]:
    """Those that may come within `slack` of the line between two places."""
    left, right = min(one[0], other[0]) - slack, max(one[0], other[0]) + slack
    top, bottom = min(one[1], other[1]) - slack, max(one[1], other[1]) + slack
    return [
        wall
        for wall in walls
        if (wall.start[0] >= left or wall.end[0] >= left)
        and (wall.start[0] <= right or wall.end[0] <= right)
        and (wall.start[1] >= top or wall.end[1] >= top)
        and (wall.start[1] <= bottom or wall.end[1] <= bottom)
    ]


def welded(walls: Iterable[Wall], at: Point, coming_from: Point) -> Point:
    """Where a wall has to end to leave no crack: on a corner, or just through a slanted wall."""
    at = rounded(at)
    hosts = [wall for wall in near(walls, at, at) if lies_on(wall, at)]
    ends = [end for wall in hosts for end in (wall.start, wall.end) if math.dist(end, at) <= SAME]
    if ends:
        return min(ends, key=lambda end: math.dist(end, at))
    for host in hosts:
        if host.start[0] == host.end[0]:
            at = host.start[0], at[1]
        elif host.start[1] == host.end[1]:
            at = at[0], host.start[1]
        elif abs(side := along(host, coming_from)[1]) > SAME:
            at = _place(host, along(host, at)[0], -math.copysign(OVERSHOOT, side))
    return at


def _without(wall: Wall, cover: Wall, slack: float) -> list[Wall] | None:
    """What is left of a wall beside another that lies along it, or None if that one does not."""
    length = math.dist(wall.start, wall.end)
    (first, first_aside), (last, last_aside) = sorted(
        (along(wall, cover.start), along(wall, cover.end))
    )
    begins, ends = max(first, 0), min(last, length)
    if ends - begins <= SAME:
        return None
    slope = (last_aside - first_aside) / (last - first)
    gaps = (abs(first_aside + slope * (far - first)) for far in (begins, ends))
    # A short wall that runs up to the other is near it all the way, but does not lie along it.
    if max(gaps) > slack or abs(slope) > 0.2:
        return None
    nearer, further = sorted((cover.start, cover.end), key=lambda end: along(wall, end))
    left = []
    for own_end, joint, far, is_kept in (
        (wall.start, nearer, first, first > SAME),
        (wall.end, further, last, last < length - SAME),
    ):
        if not is_kept:
            cut, foot = own_end, welded([cover], _place(cover, along(cover, own_end)[0]), own_end)
        elif math.dist(cut := _place(wall, far), foot := joint) <= OVERSHOOT:
            cut = joint
        if is_kept:
            left.append(replace(wall, start=own_end, end=cut))
        if math.dist(cut, foot) > OVERSHOOT:
            # The two ran side by side, and a jamb closes the crack between them.
            left.append(Wall(id="", start=cut, end=foot))
    return left


def _cut(wall: Wall, covers: Iterable[Wall], slack: float) -> list[Wall]:
    pieces = [wall]
    for cover in covers:
        rests = ((piece, _without(piece, cover, slack)) for piece in pieces)
        pieces = [one for piece, rest in rests for one in ([piece] if rest is None else rest)]
    return pieces


def fitted(floor: Scene, changed: Sequence[str], close: float) -> Scene:
    """After these walls were drawn, moved or changed. The pieces of a door stand as it did."""
    walls = {wall.id: wall for wall in floor.walls}
    doors = {door.id: door for door in floor.doors}
    spare = unused_ids(walls)

    def replace_by(old: Wall, pieces: list[Wall]) -> None:
        door = doors.get(old.id)
        if not any(piece.id for piece in pieces):
            del walls[old.id]
        for count, piece in enumerate(sorted(pieces, key=lambda piece: not piece.id)):
            name = old.id if piece.id and not count else next(spare)
            walls[name] = replace(piece, id=name)
            if door and piece.id:
                doors[name] = replace(door, id=name)

    for name in changed:
        if (wall := walls.get(name)) is None:
            continue
        # Map makers and unsteady hands leave twin walls a hair apart, and a door opens both.
        slack = SAME if wall.kind == "wall" else close / 16
        others = [o for o in near(walls.values(), wall.start, wall.end, slack) if o is not wall]
        if wall.start == wall.end:
            replace_by(wall, [])
        elif wall.kind == "wall":
            replace_by(wall, _cut(wall, others, slack))
        else:
            for other in others:
                if (rest := _without(other, wall, slack)) is not None:
                    replace_by(other, rest)
    require_room(len(walls))
    return with_these(floor, walls.values(), doors.values())


def with_these(floor: Scene, walls: Iterable[Wall], doors: Iterable[Door]) -> Scene:
    """What is unchanged stays the same object, since geometry is cached on that."""
    now = tuple(walls)
    hinged = {wall.id for wall in now if wall.is_door}
    standing = tuple(door for door in doors if door.id in hinged)
    return replace(
        floor,
        walls=floor.walls if now == floor.walls else now,
        doors=floor.doors if standing == floor.doors else standing,
    )
