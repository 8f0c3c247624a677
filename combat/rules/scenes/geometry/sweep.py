"""The outline of what an eye sees among some segments, which must enclose it.

The full turn is cut into wedges at every end of a segment. Along a direction `u`, one over the
distance to a segment's line is `pole · u`, so the nearest in a wedge is the one for which that is
greatest. A wedge whose two sides disagree holds a crossing, and is cut again there.
"""

from typing import NamedTuple

import numpy as np

from combat.rules.scenes.geometry.precision import Floats, Indices, Mask, cross, dot, length, runs

_NARROWEST = 1e-9  # radians; nothing is seen through less
_MOST_CUTS = 32


def _directions(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _nearest(poles: Floats, spans: Floats, cuts: Floats) -> tuple[Indices, Indices]:
    """For each wedge, the nearest segment just inside its first side, and its second."""
    middles, inset = (cuts[:-1] + cuts[1:]) / 2, _NARROWEST / 4
    first, last = np.searchsorted(middles, spans.T)
    counts = last - first + len(middles) * (spans[:, 0] > spans[:, 1])
    segment, wedge = runs(first, counts)
    wedge %= len(middles)
    found, across, down = [], poles[:, 0][segment], poles[:, 1][segment]
    for side in (cuts[:-1] + inset, cuts[1:] - inset):
        nearness = across * np.cos(side)[wedge] + down * np.sin(side)[wedge]
        most, nearest = np.full(len(middles), -np.inf), np.zeros(len(middles), dtype=np.intp)
        np.maximum.at(most, wedge, nearness)
        is_nearest = nearness == most[wedge]
        nearest[wedge[is_nearest]] = segment[is_nearest]
        found.append(nearest)
    return found[0], found[1]


def _apart(angles: Floats) -> Floats:
    angles = np.sort(angles[np.abs(angles) < np.pi - _NARROWEST])
    angles = angles[np.diff(angles, prepend=-np.pi) > _NARROWEST]
    return np.concatenate([[-np.pi], angles, [np.pi]])


class View(NamedTuple):
    """Wedges that each end on one line. Segments that lie in line make one wedge."""

    angles: Floats  # of each wedge's first side
    reach: Floats  # along that side, in the wedge before and in this one

    def outline(self, eye: Floats) -> Floats:
        corners: Floats = eye + _directions(self.angles)[:, None] * self.reach[..., None]
        return corners.reshape(-1, 2)

    def may_reach(self, angles: Floats, how_far: Floats) -> Mask:
        """Whether segments may be seen, by the angles of their ends and their least distance."""
        depth, count = np.maximum(self.reach[:, 1], np.roll(self.reach[:, 0], -1)), len(self.angles)
        low, high = np.minimum(angles[0], angles[1]), np.maximum(angles[0], angles[1])
        is_behind = high - low > np.pi
        low, high = np.where(is_behind, high, low), np.where(is_behind, low + 2 * np.pi, high)
        sides = np.concatenate([self.angles + turn * np.pi for turn in (-2, 0, 2, 4)])
        first = np.searchsorted(sides, low - _NARROWEST) - 1
        bounds = np.column_stack([first, np.searchsorted(sides, high + _NARROWEST)])
        deepest = np.maximum.reduceat(np.resize(depth, 4 * count), bounds.ravel())[::2]
        return how_far <= deepest + 1e-6


def view(eye: Floats, segments: Floats) -> View:
    ends = segments - eye
    turn = cross(ends[:, 0], ends[:, 1])
    along = ends[:, 1] - ends[:, 0]
    is_face_on = np.abs(turn) > 1e-10 * length(along)
    ends, turn, along = ends[is_face_on], turn[is_face_on], along[is_face_on]
    poles = np.column_stack([along[:, 1], -along[:, 0]]) / turn[:, None]
    spans = np.arctan2(ends[..., 1], ends[..., 0])
    spans = np.where(turn[:, None] > 0, spans, spans[:, ::-1])
    is_wide = np.abs(spans[:, 0] - spans[:, 1]) > 1e-12
    poles, spans = poles[is_wide], spans[is_wide]

    cuts = _apart(spans.ravel())
    for _ in range(_MOST_CUTS):
        wedges, (first, second) = cuts, _nearest(poles, spans, cuts)
        gap = poles[first] - poles[second]
        is_crossed = length(gap) > 1e-9 * length(poles[first])
        if not is_crossed.any():
            break
        level = np.arctan2(-gap[is_crossed, 0], gap[is_crossed, 1])
        start, stop = cuts[:-1][is_crossed], cuts[1:][is_crossed]
        level = start + (level - start) % np.pi
        cuts = _apart(np.concatenate([cuts[1:-1], level[level < stop]]))
        if len(cuts) == len(wedges):
            break

    # Where a crossing is too near a side to be cut, the middle decides.
    middle = _directions((wedges[:-1] + wedges[1:]) / 2)
    pole = poles[np.where(dot(gap, middle) >= 0, first, second)]
    before = np.roll(pole, 1, axis=0)
    is_corner = length(pole - before) > 1e-9 * length(pole)
    ray = _directions(angles := wedges[:-1][is_corner])
    nearness = np.column_stack([dot(before[is_corner], ray), dot(pole[is_corner], ray)])
    return View(angles, 1 / nearness)
