"""Cutting segments down to an area, and joining those that lie in line."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
import shapely

from combat.rules.scenes.geometry.precision import (
    TOLERANCE,
    Area,
    Floats,
    Indices,
    cross,
    dot,
    length,
    lines_of,
)

Key = TypeVar("Key", bound=Hashable)
Segment = tuple[float, float, float, float]

SHORTEST = 2.5 * TOLERANCE


def _edges(area: Area) -> Floats:
    corners, ring = shapely.get_coordinates(
        shapely.get_rings(shapely.get_parts(area)), return_index=True
    )
    edges: Floats = np.stack([corners[:-1], corners[1:]], axis=1)[ring[:-1] == ring[1:]]
    return edges


def clipped(segments: Floats, area: Area) -> tuple[Indices, Floats]:
    """The pieces that lie in an area or along its edge, and the segment that each is of.

    Each is first made a little longer, so that one which ends at the area's edge gives the same
    piece as one which goes on.
    """
    start, along = segments[:, 0], segments[:, 1] - segments[:, 0]
    size = length(along)
    along = along / size[:, None]
    longer = segments + along[:, None] * np.array([[-SHORTEST], [SHORTEST]])

    parts, inside = shapely.get_parts(
        shapely.intersection(lines_of(longer), area), return_index=True
    )
    is_line = shapely.length(parts) > 0
    parts, inside = parts[is_line], inside[is_line]
    ends = [shapely.get_coordinates(shapely.get_point(parts, end)) for end in (0, -1)]
    within = np.sort(dot(np.stack(ends, axis=1) - start[inside, None], along[inside, None]))

    edges = _edges(area)[None] - start[:, None, None]
    far, off = dot(edges, along[:, None, None]), cross(edges, along[:, None, None])
    span = np.clip(np.sort(far), -SHORTEST, size[:, None, None] + SHORTEST)
    beside, edge = np.nonzero(span[..., 1] - span[..., 0] > TOLERANCE / 100)
    far, off, span = far[beside, edge], off[beside, edge], span[beside, edge]
    slope = np.diff(off) / np.diff(far)
    is_along = (np.abs(off[:, :1] + slope * (span - far[:, :1])) <= TOLERANCE).all(axis=1)
    is_along &= np.abs(slope[:, 0]) < 0.2

    which, spans = _spans_joined(
        np.concatenate([inside, beside[is_along]]), np.concatenate([within, span[is_along]])
    )
    spans[spans[:, 0] < 1e-7 - SHORTEST, 0] = 0
    spans[:, 1] = np.where(spans[:, 1] > size[which] + SHORTEST - 1e-7, size[which], spans[:, 1])
    is_kept = spans[:, 1] - spans[:, 0] > SHORTEST
    which, spans = which[is_kept], spans[is_kept]
    return which, start[which, None] + spans[..., None] * along[which, None]


def _spans_joined(which: Indices, spans: Floats) -> tuple[Indices, Floats]:
    owners: list[int] = []
    joined: list[list[float]] = []
    for owner, span in sorted(zip(which.tolist(), spans.tolist(), strict=True)):
        if owners and owner == owners[-1] and span[0] <= joined[-1][1] + SHORTEST:
            joined[-1][1] = max(joined[-1][1], span[1])
        else:
            owners.append(owner)
            joined.append(span)
    return np.array(owners, dtype=np.intp), np.array(joined, dtype=float).reshape(-1, 2)


def _in_line(segments: Floats, kinds: Indices) -> list[list[int]]:
    """Pairs of one kind that touch or overlap, where the shorter lies on the longer's line."""
    low, high = segments.min(axis=1) - SHORTEST, segments.max(axis=1) + SHORTEST
    boxes = shapely.box(*low.T, *high.T)
    a, b = shapely.STRtree(boxes).query(boxes)
    size = length(along := segments[:, 1] - segments[:, 0])
    is_pair = (kinds[a] == kinds[b]) & (a != b) & (size[a] >= size[b])
    a, b = a[is_pair], b[is_pair]
    ends, unit = segments[b] - segments[a, :1], (along[a] / size[a, None])[:, None]
    far = dot(ends, unit)
    touches = (far.max(axis=1) >= -2 * SHORTEST) & (far.min(axis=1) <= size[a] + 2 * SHORTEST)
    is_pair = touches & (np.abs(cross(ends, unit)) <= 2 * TOLERANCE).all(axis=1)
    pairs: list[list[int]] = np.column_stack([a[is_pair], b[is_pair]]).tolist()
    return pairs


def _straightened(run: list[Segment]) -> list[Segment]:
    """One segment for the lot, unless it is a gentle curve."""
    if len(run) == 1:
        return run
    x, y, to_x, to_y = max(run, key=lambda one: abs(one[2] - one[0]) + abs(one[3] - one[1]))
    across, down = to_x - x, to_y - y
    points = [end for one in run for end in (one[:2], one[2:])]
    points.sort(key=lambda at: at[0] * across + at[1] * down)
    (x, y), (to_x, to_y) = points[0], points[-1]
    across, down = to_x - x, to_y - y
    most = TOLERANCE * (across**2 + down**2) ** 0.5
    if all(abs((at[0] - x) * down - (at[1] - y) * across) <= most for at in points):
        return [(x, y, to_x, to_y)]
    curve = shapely.get_coordinates(shapely.LineString(points).simplify(TOLERANCE)).tolist()
    return [(a[0], a[1], b[0], b[1]) for a, b in pairwise(curve)]


def merged(pieces: Sequence[tuple[Key, Segment]]) -> list[tuple[Key, Segment]]:
    """Only pieces with the same key are joined."""
    if len(pieces) < 2:
        return list(pieces)
    numbers: dict[Key, int] = {}
    kinds = np.array([numbers.setdefault(key, len(numbers)) for key, _ in pieces])
    leader = list(range(len(pieces)))

    def leader_of(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    for a, b in _in_line(np.array([piece for _, piece in pieces]).reshape(-1, 2, 2), kinds):
        leader[leader_of(a)] = leader_of(b)
    runs: dict[int, list[Segment]] = {}
    for index, (_, piece) in enumerate(pieces):
        runs.setdefault(leader_of(index), []).append(piece)
    return [(pieces[index][0], one) for index, run in runs.items() for one in _straightened(run)]
