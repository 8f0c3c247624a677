// Reading the walls that the server drew. One path holds many, in the order of its ids.
import { between, clamp, listen, minus, numbers, plus, stage, times } from "./floor.js";

/** @import { Point } from "./floor.js" */
/** @typedef {{id: string, kind: string, state: string, from: Point, to: Point}} Wall */

/** @type {Wall[] | null} */
let known = null;

/** @returns {Wall[]} */
function read() {
  const paths = /** @type {NodeListOf<SVGElement>} */ (stage.querySelectorAll("[data-walls]"));
  return [...paths].flatMap((path) => {
    const { walls: ids = "", kind = "wall", state = "", ends } = path.dataset;
    const lines = ends ? [ends] : (path.getAttribute("d") ?? "").split("M").slice(1);
    return ids.split(" ").map((id, index) => {
      const line = numbers(lines[index]);
      return { id, kind, state, from: line.slice(0, 2), to: line.slice(2) };
    });
  });
}

export function walls() {
  known ??= read();
  return known;
}

/**
 * The point of a wall that is nearest to a place.
 * @param {Pick<Wall, "from" | "to">} wall
 * @param {Point} at
 */
export function nearestOn({ from, to }, at) {
  const [along, offset] = [minus(to, from), minus(at, from)];
  const share = (along[0] * offset[0] + along[1] * offset[1]) / (between(from, to) ** 2 || 1);
  return plus(from, times(along, clamp(share, 0, 1)));
}

/**
 * Nearest first.
 * @param {Point} at
 * @param {number} reach In the game's unit.
 */
export function wallsNear(at, reach) {
  /** @param {Wall} wall */
  const gap = (wall) => between(at, nearestOn(wall, at));
  return walls()
    .filter((wall) => gap(wall) <= reach)
    .sort((one, other) => gap(one) - gap(other));
}

listen("table:changing", () => {
  known = null;
});
