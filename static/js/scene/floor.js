// Reading what the server drew. A push may replace any of it, so only ids are held on to.

/** @typedef {number[]} Point An x and a y: in the game's unit, unless it is said to be pixels. */
/**
 * @typedef {object} Token
 * @property {HTMLElement} element
 * @property {string} id
 * @property {string} name
 * @property {Point} at
 * @property {number} size As a multiple of the game's token size.
 */

/** @param {string} id Of a part of the stage that is always there. */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const frame = part("scene-frame");
export const stage = part("scene-stage");
export const tokenSize = Number(frame.dataset.token);
export const close = Number(frame.dataset.close);
export const isGm = document.body.matches(".gm");

/** @type {(one: Point, other: Point) => number} */
export const between = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
/** @type {(one: Point, other: Point) => Point} */
export const plus = (one, other) => [one[0] + other[0], one[1] + other[1]];
/** @type {(one: Point, other: Point) => Point} */
export const minus = (one, other) => [one[0] - other[0], one[1] - other[1]];
/** @type {(point: Point, factor: number) => Point} */
export const times = (point, factor) => [point[0] * factor, point[1] * factor];
/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {Point} point */
export const rounded = (point) => point.map((value) => Math.round(value * 100) / 100);
/** @param {string | undefined} written */
export const numbers = (written) => (written ?? "").split(" ").map(Number);

/** @param {number} length */
export function measure(length) {
  const tenths = Math.round(length * 10) / 10;
  return `${tenths === 1 ? "1.0" : tenths} ${frame.dataset.units}`;
}

export function floor() {
  const facts = document.getElementById("scene-floor")?.dataset;
  if (!facts) return null;
  return {
    id: facts.scene ?? "",
    size: numbers(facts.size),
    square: Number(facts.square),
    corner: numbers(facts.corner),
    snaps: "snaps" in facts,
    showsGrid: "showsGrid" in facts,
    picture: "picture" in facts,
    isWalled: "walled" in facts,
    isWhole: "whole" in facts,
    fog: facts.fog ?? "off",
    sight: facts.sight ? Number(facts.sight) : null,
    entrance: facts.entrance ? numbers(facts.entrance) : null,
  };
}

/** @returns {Point[]} Two corners of what this seat has to look at. */
export function knownBox() {
  const [corners, shown] = [document.getElementById("scene-known")?.dataset.corners, floor()];
  if (!corners) return [[0, 0], shown?.size ?? [1, 1]];
  const box = numbers(corners);
  return [box.slice(0, 2), box.slice(2)];
}

/** @param {Point[]} points */
export const lengthOf = (points) =>
  points.slice(1).reduce((sum, point, index) => sum + between(points[index], point), 0);

/** @param {Point} point */
export function onFloor(point) {
  return floor()?.size.map((side, axis) => clamp(point[axis], 0, side)) ?? point;
}

/**
 * The nearest corner of the grid, if the scene snaps.
 * @param {Point} point
 * @param {number} [offset] In squares: a half gives the middle of a square.
 */
export function snap(point, offset = 0) {
  const grid = floor();
  if (!grid?.snaps) return point;
  return point.map((value, axis) => {
    const start = grid.corner[axis] + offset * grid.square;
    return start + Math.round((value - start) / grid.square) * grid.square;
  });
}

/** @type {Map<string, Token> | null} */
let known = null;

export function forgetTokens() {
  known = null;
}

function byId() {
  known ??= new Map(
    all(".token").map((element) => {
      const { who: id = "", name = "", at, size = "1" } = element.dataset;
      return [id, { element, id, name, at: numbers(at), size: Number(size) }];
    }),
  );
  return known;
}

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(selector)]);

export const tokens = (which = "*") =>
  [...byId().values()].filter(({ element }) => which === "*" || element.matches(which));
/** @param {string | null | undefined} id */
export const token = (id) => byId().get(id ?? "");
/** @param {EventTarget | null} target */
export const tokenOf = (target) =>
  token(target instanceof Element ? target.closest(".token")?.getAttribute("data-who") : null);

/** Whoever this seat may move now. One that is borrowed belongs to a player, and this is the GM. */
export function mover() {
  const { mover: who, reach, borrowed } = part("scene-moves").dataset;
  const one = token(who);
  return one && { ...one, reach: Number(reach), isBorrowed: borrowed !== undefined };
}

/** @param {Token} one */
export function isPlaceable(one) {
  const { placeable = "" } = part("scene-moves").dataset;
  return placeable === "*" || placeable.split(" ").includes(one.id);
}

/**
 * The token that this seat most likely cares about.
 * @returns {Token | undefined}
 */
export const principal = () =>
  mover() ??
  tokens("[data-mine][aria-current]")[0] ??
  tokens("[data-mine]")[0] ??
  tokens("[aria-current]")[0];

export function obstacles() {
  return all("[data-obstacle]").map(({ dataset, textContent }) => ({
    id: Number(dataset.obstacle),
    label: textContent?.trim() ?? "",
    shape: dataset.shape ?? "box",
    kind: dataset.kind ?? "scenery",
    from: numbers(dataset.at),
    to: plus(numbers(dataset.at), numbers(dataset.size)),
  }));
}

export function labels() {
  return all("[data-label-id]").map(({ dataset, textContent }) => ({
    id: Number(dataset.labelId),
    text: textContent?.trim() ?? "",
    at: numbers(dataset.at),
  }));
}

/**
 * @param {string} name
 * @param {(detail: any) => void} handle
 */
export function listen(name, handle) {
  document.addEventListener(name, (event) => handle(/** @type {CustomEvent} */ (event).detail));
}

/**
 * Returns whether another part of the page took it up.
 * @param {string} name
 * @param {object} detail
 */
export const offer = (name, detail) =>
  !document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));
