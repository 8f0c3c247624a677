"""Cutting segments down to an area, and joining those that lie in line."""

import math
from collections.abc import Hashable, Sequence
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
    overlapping,
    runs,
)

Key = TypeVar("Key", bound=Hashable)
Segment = tuple[float, float, float, float]

SHORTEST = 2.5 * TOLERANCE


def _edges(areas: Sequence[Area]) -> tuple[Floats, Indices]:
    """Those of all the areas in turn, and how many each has."""
    parts, area = shapely.get_parts(np.array(areas, dtype=object), return_index=True)
    rings, part = shapely.get_rings(parts, return_index=True)
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    is_edge = ring[:-1] == ring[1:]
    edges = np.stack([corners[:-1], corners[1:]], axis=1)[is_edge]
    return edges, np.bincount(area[part[ring[:-1][is_edge]]], minlength=len(areas))


def clipped(segments: Floats, areas: Sequence[Area], area_of: Indices) -> tuple[Indices, Floats]:
    """Of each segment, the pieces in its own area or along its edge; and which each piece is of.

    Each is first made a little longer, so that one which ends at the area's edge gives the same
    piece as one which goes on.
    """
    start, along = segments[:, 0], segments[:, 1] - segments[:, 0]
    size = length(along)
    along = along / size[:, None]
    edges, counts = _edges(areas)
    which, edge = runs((np.cumsum(counts) - counts)[area_of], counts[area_of])
    # How far off the segment's line each edge's ends are, and for those near it, how far along.
    (xs, ys), (across, down) = np.ascontiguousarray(edges.T), along.T[:, which]
    off = xs[:, edge] * down - ys[:, edge] * across - cross(start, along)[which]
    is_near = (np.minimum(*off) <= TOLERANCE) & (np.maximum(*off) >= -TOLERANCE)
    which, edge, off = which[is_near], edge[is_near], off[:, is_near].T
    far = dot(edges[edge] - start[which, None], along[which, None])
    run, rise = far[:, 1] - far[:, 0], off[:, 1] - off[:, 0]

    # The line is inside from each odd crossing to the next.
    at = np.flatnonzero((off[:, 0] > 0) != (off[:, 1] > 0))
    crossings = far[at, 0] - off[at, 0] * run[at] / rise[at]
    within, inside = crossings[np.lexsort([crossings, which[at]])].reshape(-1, 2), which[at][::2]

    at = np.flatnonzero(np.abs(rise) < 0.2 * np.abs(run))
    span = np.clip(np.sort(far[at]), -SHORTEST, size[which[at], None] + SHORTEST)
    slope = (rise[at] / run[at])[:, None]
    # Where the two barely part, the stretch that is near counts, however the wall was split.
    barely = (np.abs(slope) > 1e-9) & (np.abs(slope) < TOLERANCE)
    edge_of_near = np.array([-0.99, 0.99]) * TOLERANCE - off[at, :1]
    near = np.sort(far[at, :1] + edge_of_near / np.where(barely, slope, 1))
    span = np.where(barely, span.clip(near[:, :1], near[:, 1:]), span)
    is_along = (np.abs(off[at, :1] + slope * (span - far[at, :1])) <= TOLERANCE).all(axis=1)

    which = np.concatenate([inside, which[at][is_along]])
    spans = np.concatenate([within, span[is_along]]).clip(-SHORTEST, size[which, None] + SHORTEST)
    has_length = spans[:, 1] - spans[:, 0] > 1e-7
    which, spans = _spans_joined(which[has_length], spans[has_length])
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


def _runs_in_line(segments: Floats, kinds: Indices, is_loose: bool) -> list[int]:
    """A number for each, shared by those of a kind that touch or overlap, and lie in line."""
    reach, slant = (5 * SHORTEST, 0.11) if is_loose else (2 * SHORTEST, 0.1)
    low, high = segments.min(axis=1) - reach / 2, segments.max(axis=1) + reach / 2
    boxes, size = shapely.box(*low.T, *high.T), length(along := segments[:, 1] - segments[:, 0])
    along, line = along / size[:, None], np.arange(len(segments))
    across, down = np.ascontiguousarray(along.T)
    for a, b in overlapping(shapely.STRtree(boxes), boxes):
        is_pair = (kinds[a] == kinds[b]) & (line[a] != line[b]) & (size[a] >= size[b])
        is_pair &= np.abs(across[a] * down[b] - down[a] * across[b]) <= slant
        longer, shorter = a[is_pair], b[is_pair]
        ends, unit = segments[shorter] - segments[longer, :1], along[longer, None]
        far, off = dot(ends, unit), cross(ends, unit)
        is_pair = (far.max(axis=1) >= -reach) & (far.min(axis=1) <= size[longer] + reach)
        if is_loose:  # some part of it is that near, and that may be the only part that is known
            is_pair &= (off.min(axis=1) <= reach) & (off.max(axis=1) >= -reach)
        else:
            is_pair &= (np.abs(off) <= 2 * TOLERANCE).all(axis=1)
        line = _connected(line, longer[is_pair], shorter[is_pair])
    numbers: list[int] = line.tolist()
    return numbers


def _connected(lowest: Indices, a: Indices, b: Indices) -> Indices:
    """For each, the lowest index that it is connected to, once these pairs are connected too."""
    while (lowest[a] != lowest[b]).any():
        np.minimum.at(lowest, np.maximum(lowest[a], lowest[b]), np.minimum(lowest[a], lowest[b]))
        while (lowest[lowest] != lowest).any():
            lowest = lowest[lowest]
    return lowest


def families(segments: Floats) -> list[int]:
    """A number for each. Pieces of segments whose numbers differ are never merged."""
    return _runs_in_line(segments, np.zeros(len(segments), dtype=np.intp), is_loose=True)


def _straightened(run: list[Segment]) -> list[Segment]:
    """Parts a gentle curve where it bends most, again and again, until each part is straight."""
    straight, waiting = [], [run]
    while waiting:
        if len(run := waiting.pop()) == 1:
            straight += run
            continue
        ends = np.array(run).reshape(-1, 2, 2)
        along = ends[:, 1] - ends[:, 0]
        far = dot(ends, along[np.argmax(sizes := length(along))] / sizes.max())
        first, last = ends.reshape(-1, 2)[[far.argmin(), far.argmax()]]
        off = np.abs(cross(ends - first, last - first)) / length(last - first)
        spans = np.sort(far)[np.argsort(far.min(axis=1))]
        gaps = spans[1:, 0] - np.maximum.accumulate(spans[:-1, 1])
        if off.max() <= TOLERANCE and gaps.max() <= 2 * SHORTEST:
            straight.append((*first.tolist(), *last.tolist()))
            continue
        order = np.argsort(middles := far.mean(axis=1)).tolist()
        before = int(np.count_nonzero(middles < far.flat[off.argmax()]))
        before = before if 0 < before < len(run) else len(run) // 2
        waiting += [[run[at] for at in part] for part in (order[:before], order[before:])]
    return straight


def _as_one(run: list[Segment]) -> list[Segment]:
    """One segment for the lot, unless it is a gentle curve."""
    if len(run) == 1:
        return run
    x, y, to_x, to_y = run[0]
    across, down = to_x - x, to_y - y
    points = [end for one in run for end in (one[:2], one[2:])]
    points.sort(key=lambda at: at[0] * across + at[1] * down)
    (x, y), (to_x, to_y) = points[0], points[-1]
    across, down = to_x - x, to_y - y
    most = TOLERANCE * math.hypot(across, down)
    if all(abs((at[0] - x) * down - (at[1] - y) * across) <= most for at in points):
        return [(x, y, to_x, to_y)]
    return _straightened(run)


def merged(pieces: Sequence[tuple[Key, Segment]]) -> list[tuple[Key, Segment]]:
    """Only pieces with the same key are joined."""
    if len(pieces := list(dict.fromkeys(pieces))) < 2:
        return pieces
    numbers: dict[Key, int] = {}
    kinds = np.array([numbers.setdefault(key, len(numbers)) for key, _ in pieces])
    segments = np.array([piece for _, piece in pieces]).reshape(-1, 2, 2)
    lines: dict[int, list[Segment]] = {}
    for line, (_, piece) in zip(_runs_in_line(segments, kinds, False), pieces, strict=True):
        lines.setdefault(line, []).append(piece)
    return [(pieces[line][0], one) for line, run in lines.items() for one in _as_one(run)]
