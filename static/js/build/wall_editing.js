// Edit: pick walls, then move them or their ends, change what they are, or erase them.
import { between, minus, part, plus } from "../scene/floor.js";
import { walls, wallsNear } from "../scene/walls.js";
import { overlay } from "./overlay.js";
import { draw, hint, send } from "./panel.js";
import { exact, isSame, nearest, reach, snapped } from "./snapping.js";
import { inWords, WallList } from "./wall_list.js";

/** @import { Point } from "../scene/floor.js" */
/** @import { Wall } from "../scene/walls.js" */

const MOST_HANDLES = 12;

const controls = part("wall-changes");
const listOpener = part("wall-list-opener");
const form = /** @type {HTMLFormElement} */ (controls.closest("form"));
const [kind, state] = /** @type {HTMLSelectElement[]} */ ([part("wall-kind"), part("wall-state")]);
const endFields = [...part("wall-ends").querySelectorAll("input")];
const list = new WallList(pick);

/** @type {Set<string>} */
let pickedIds = new Set();
/** What the fields were last filled from, so that a push leaves a half-made choice alone. */
let filledFrom = "";
/** @type {{corner: Point} | {anchor: Point} | undefined} With neither, a drag picks by a box. */
let held;

const picked = () => walls().filter(({ id }) => pickedIds.has(id));
/** @param {Wall[]} some */
const endsOf = (some) => some.flatMap(({ from, to }) => [from, to]);
/** @param {Wall[]} some */
const handlesOf = (some) => (some.length <= MOST_HANDLES ? endsOf(some) : []);
/** @param {string} name */
const isDoor = (name) => name === "door" || name === "secret";
/** @param {string[]} values The one that they all have, if they do. */
const shared = (values) => (new Set(values).size === 1 ? values[0] : "");
/** @param {Point} at */
const wallAt = (at) => wallsNear(at, 1.5 * reach())[0];

function showState() {
  const hasDoor = kind.value ? isDoor(kind.value) : picked().some((one) => isDoor(one.kind));
  state.hidden = !hasDoor;
}

/** @param {Wall[]} some */
function fill(some) {
  if (filledFrom === JSON.stringify(some)) return;
  filledFrom = JSON.stringify(some);
  const states = some.filter((one) => isDoor(one.kind)).map((one) => one.state);
  kind.value = shared(some.map((one) => one.kind));
  state.value = states.length ? shared(states) : "closed";
  const numbers = endsOf(some.slice(0, 1)).flat();
  for (const [index, input] of endFields.entries()) input.value = `${numbers[index] ?? ""}`;
  showState();
}

function show() {
  const some = picked();
  pickedIds = new Set(some.map(({ id }) => id)); // an id that is free again may go to a new wall
  for (const element of [controls, listOpener]) element.hidden = false;
  if (!some.length && document.activeElement?.closest("#wall-picked, #wall-ends")) list.focus();
  part("wall-picked").hidden = !some.length;
  part("wall-ends").hidden = !(list.isOpen && some.length === 1);
  fill(some);
  list.show(pickedIds);
  overlay(
    some.map(({ from, to }) => [from, to]),
    "picked",
  );
  draw(handlesOf(some).map((ring) => ({ ring, pixels: 14, kind: "corner over live" })));
  if (some.length > 1) hint(`${some.length} walls. Drag them, or tap one to leave it out.`);
  else if (some.length) hint(`${inWords(some[0])}. Drag it, or one of its ends.`);
  else hint("Tap a wall, or drag a box round several.");
}

/** @param {string[]} ids */
function pick(ids) {
  pickedIds = new Set(ids);
  show();
}

/** @param {Wall[]} some */
async function erase(some) {
  if (some.length) await send({ do: "remove_walls", walls: some.map(({ id }) => id) }, form);
}

export function change() {
  const some = picked();
  if (!some.length) return;
  const typed = endFields.map(({ value }) => value.trim());
  const isMoved = !part("wall-ends").hidden && `${typed}` !== `${endsOf(some)}`;
  if (isMoved && !endFields.every((input) => input.reportValidity())) return;
  const wanted = {
    kind: kind.value || undefined,
    state: (!state.hidden && state.value) || undefined,
    ends: isMoved ? [typed.slice(0, 2), typed.slice(2)] : undefined,
  };
  send({ do: "change_walls", walls: [...pickedIds], ...wanted }, form);
}

/** @param {Point} from */
function grab(from) {
  const wall = wallAt(from);
  if (wall && !pickedIds.has(wall.id) && !nearest(from, handlesOf(picked()))) pick([wall.id]);
  const some = picked();
  // A short one keeps a middle to be dragged by.
  const within = Math.min(1.5 * reach(), wall ? between(wall.from, wall.to) / 3 : Infinity);
  const corner = nearest(from, handlesOf(some), within);
  const anchor = wall && nearest(from, endsOf(some), Infinity);
  held = (corner && { corner }) || (anchor && { anchor }) || undefined;
}

/** @type {(wall: Wall, places: Point[]) => boolean} */
const endsAt = (wall, places) => places.some((at) => isSame(wall.from, at) || isSame(wall.to, at));

/** @type {(corner: Point, from: Point, to: Point) => {at: Point, others: Point[]}} */
function carriedCorner(corner, from, to) {
  const joined = wallsNear(corner, reach()).filter((wall) => endsAt(wall, [corner]));
  const others = endsOf(joined).filter((end) => !isSame(end, corner));
  const hints = { corners: others, skips: (/** @type {Wall} */ wall) => joined.includes(wall) };
  return { at: snapped(plus(corner, minus(to, from)), hints), others };
}

/** @type {(anchor: Point, from: Point, to: Point) => Point} A nearly straight drag is straight. */
function offsetOf(anchor, from, to) {
  const dragged = minus(to, from);
  const skips = (/** @type {Wall} */ wall) => pickedIds.has(wall.id) || endsAt(wall, [anchor]);
  const offset = minus(snapped(plus(anchor, dragged), { skips }), anchor);
  const isStray = (/** @type {number} */ axis) =>
    Math.abs(dragged[axis]) < Math.min(reach(), Math.abs(dragged[1 - axis]) / 2);
  return exact(offset.map((value, axis) => (isStray(axis) ? 0 : value)));
}

/** @type {(from: Point, to: Point) => void} */
function drag(from, to) {
  if (!held) draw([{ box: [from, to], kind: "live" }]);
  else if ("corner" in held) {
    const { at, others } = carriedCorner(held.corner, from, to);
    overlay(
      others.map((other) => [other, at]),
      "picked",
    );
    draw([{ ring: at, pixels: 14, kind: "corner over live" }]);
  } else {
    const offset = offsetOf(held.anchor, from, to);
    const lines = picked().map((wall) => endsOf([wall]).map((end) => plus(end, offset)));
    overlay(lines, "picked");
    draw([]);
  }
}

/** @type {(from: Point, to: Point) => Promise<void>} */
async function drop(from, to) {
  if (!held) {
    const isInside = (/** @type {Point} */ at) =>
      at.every((value, axis) => (value - from[axis]) * (value - to[axis]) <= 0);
    return pick(walls().flatMap((wall) => (endsOf([wall]).every(isInside) ? wall.id : [])));
  }
  const wanted =
    "corner" in held
      ? { do: "move_corner", at: held.corner, to: carriedCorner(held.corner, from, to).at }
      : { do: "move_walls", walls: [...pickedIds], offset: offsetOf(held.anchor, from, to) };
  await send(wanted, form);
  if (!controls.hidden) show();
}

kind.addEventListener("change", showState);
part("wall-erase").addEventListener("click", () => erase(picked()));
listOpener.addEventListener("click", () => {
  list.toggle();
  show();
});
part("wall-list").addEventListener("keydown", ({ key }) => key === "Delete" && erase(picked()));

/** @type {import("./walls.js").Mode} */
export const EDITING = {
  take: show,
  cancel: show,
  follow: show,
  leave() {
    pickedIds = new Set();
    if (list.isOpen) list.toggle();
    for (const element of [controls, listOpener]) element.hidden = true;
  },
  tap(at) {
    const id = wallAt(at)?.id;
    if (id && pickedIds.delete(id)) show();
    else pick(id ? [id] : []);
  },
  grab,
  drag,
  drop,
  erase: (at) => erase(pickedIds.size ? picked() : wallsNear(at, reach()).slice(0, 1)),
};
