// Where a wall's end lands: on another's end, on a wall, on the grid, or in line with its start.
import { pixelsToUnits } from "../scene/camera.js";
import { between, clamp, floor, minus, onFloor, part, plus, snap, times } from "../scene/floor.js";
import { nearestOn, walls, wallsNear } from "../scene/walls.js";

/** @import { Point } from "../scene/floor.js" */
/** @import { Wall } from "../scene/walls.js" */

const SAME = 0.02;
const AXES = [0, 1];
const coarse = matchMedia("(pointer: coarse)");

export const close = Number(part("build").dataset.close);
/** How near counts as touching, in the game's unit. */
export const reach = () => pixelsToUnits(coarse.matches ? 16 : 11);
/** @type {(one: Point, other: Point) => boolean} */
export const isSame = (one, other) => between(one, other) <= SAME;
/** @param {Point} point */
export const exact = (point) => point.map((value) => Math.round(value * 1000) / 1000);

/** @type {(at: Point, places: Point[], within?: number) => Point | undefined} */
export const nearest = (at, places, within = reach()) =>
  places
    .filter((place) => between(place, at) <= within)
    .sort((one, other) => between(one, at) - between(other, at))[0];

/** @param {Point} at The floor's edge draws it in too, so that a wall can close a floor off. */
function free(at) {
  const size = floor()?.size ?? at;
  const edged = (/** @type {number} */ axis) =>
    [0, size[axis]].find((edge) => Math.abs(edge - at[axis]) <= reach() / 2);
  const plain = at.map((value) => Math.round(value * 20) / 20);
  return onFloor(snap(plain).map((value, axis) => edged(axis) ?? value));
}

/**
 * @param {Point} at
 * @param {object} [hints]
 * @param {Point[]} [hints.corners] The line so far, which the table may not have yet.
 * @param {(wall: Wall) => boolean} [hints.skips]
 * @returns {Point}
 */
export function snapped(at, { corners = [], skips = () => false } = {}) {
  const near = wallsNear(at, reach()).filter((wall) => !skips(wall));
  const end = nearest(at, [...near.flatMap(({ from, to }) => [from, to]), ...corners]);
  if (end) return end;
  const guides = floor()?.snaps ? [] : [...corners.slice(-1), ...corners.slice(0, 1)];
  const straight = free(at).map(
    (value, axis) =>
      guides.find((guide) => Math.abs(guide[axis] - at[axis]) <= reach() * 0.7)?.[axis] ?? value,
  );
  return exact(near.length ? nearestOn(near[0], straight) : straight);
}

/**
 * A room's opposite corners. Each side also snaps to a wall that it would run beside.
 * @param {Point} from
 * @param {Point} to
 */
export function snappedBox(from, to) {
  const corners = [snapped(from), snapped(to)];
  for (const axis of AXES) {
    const across = 1 - axis;
    const [least, most] = [Math.min, Math.max].map((end) => end(from[across], to[across]));
    const lines = walls()
      .filter((wall) => wall.from[axis] === wall.to[axis])
      .filter((wall) => Math.max(wall.from[across], wall.to[across]) >= least - reach())
      .filter((wall) => Math.min(wall.from[across], wall.to[across]) <= most + reach())
      .map((wall) => [wall.from[axis], 0]);
    for (const [index, at] of [from, to].entries()) {
      const line = nearest([at[axis], 0], lines);
      if (line) corners[index] = corners[index].with(axis, line[0]);
    }
  }
  return corners;
}

/**
 * The stretch of wall that a tap makes a door of. It is all of a short wall, or of a window.
 * @param {Point} at
 * @returns {Point[] | undefined}
 */
export function openingAt(at) {
  const [wall, grid] = [wallsNear(at, 1.5 * reach())[0], floor()];
  if (!(wall && grid)) return undefined;
  const isSquare = grid.snaps && grid.square >= close / 4 && grid.square <= 3 * close;
  const [width, length] = [isSquare ? grid.square : close, between(wall.from, wall.to)];
  if (length < 1.25 * width || !["wall", "low"].includes(wall.kind)) return [wall.from, wall.to];
  const middle = between(wall.from, nearestOn(wall, isSquare ? snap(at, 0.5) : at));
  const begins = clamp(middle - width / 2, 0, length - width);
  const step = times(minus(wall.to, wall.from), 1 / length);
  return [begins, begins + width].map((far) => exact(plus(wall.from, times(step, far))));
}

/**
 * A drag that starts on a wall and keeps near its line stays on that line.
 * @param {Point} from
 * @param {Point} to
 */
export function snappedLine(from, to) {
  const dragged = minus(to, from);
  for (const wall of wallsNear(from, 1.5 * reach())) {
    const length = between(wall.from, wall.to);
    const [x, y] = times(minus(wall.to, wall.from), 1 / length);
    const [along, aside] = [dragged[0] * x + dragged[1] * y, dragged[1] * x - dragged[0] * y];
    if (!(Math.abs(aside) <= Math.min(2 * reach(), Math.abs(along) / 2))) continue;
    const line = {
      from: plus(wall.from, times([x, y], -1e4)),
      to: plus(wall.to, [1e4 * x, 1e4 * y]),
    };
    return [from, to].map((at) => exact(nearestOn(line, snapped(nearestOn(line, at)))));
  }
  const start = snapped(from);
  return [start, snapped(to, { corners: [start] })];
}
