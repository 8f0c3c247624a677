// Obstacle: drag to draw one. One that is picked can be named, moved, resized and erased.
import { pixelsToUnits } from "../scene/camera.js";
import {
  between,
  floor,
  listen,
  minus,
  obstacles,
  onFloor,
  part,
  plus,
  rounded,
  snap,
} from "../scene/floor.js";
import { heldTool, registerTool } from "../scene/tools.js";
import { draw, field, formOf, hint, putAway, send } from "./panel.js";

/** @import { Point } from "../scene/floor.js" */
/** @typedef {ReturnType<typeof obstacles>[number]} Obstacle */

const THINNEST = 0.25;
const FINGER = 22; // pixels

const form = formOf("obstacle", rename, () => isTyped);
const [name, round] = [field(form, "label"), field(form, "round")];
const kind = /** @type {HTMLSelectElement} */ (part("obstacle-kind"));
const eraser = /** @type {HTMLElement} */ (form.querySelector("[data-erase]"));
/** @type {number | undefined} */
let pickedId;
/** @type {string | undefined} */
let pickedIn;
let isTyped = false;
/** @type {Point | undefined} The corner that stays while another is dragged. */
let anchor;

const picked = () => obstacles().find(({ id }) => id === pickedId && floor()?.id === pickedIn);
const shape = () => (round.checked ? "round" : "box");
/** @param {Obstacle} one In order, so that opposite corners are two apart. */
const cornersOf = ({ from, to }) => [from, [to[0], from[1]], to, [from[0], to[1]]];

/** @type {(one: Obstacle, at: Point, slack?: number) => boolean} */
const holds = ({ from, to }, at, slack = 0) =>
  at.every((value, axis) => value >= from[axis] - slack && value <= to[axis] + slack);

/** @param {Point} at A thin one is also picked from just beside it. */
const obstacleAt = (at) =>
  obstacles().findLast((one) => holds(one, at)) ??
  obstacles().findLast((one) => holds(one, at, pixelsToUnits(FINGER / 2)));

function show() {
  if (heldTool().name !== "obstacle") return;
  const one = picked();
  for (const button of form.querySelectorAll("button")) button.hidden = !one;
  form.hidden = false;
  if (!one) {
    hint("Drag to draw an obstacle, or tap one to change it.");
    return draw([]);
  }
  if (!isTyped)
    [name.value, round.checked, kind.value] = [one.label, one.shape === "round", one.kind];
  hint("Name it, drag it, or drag a corner. Drag elsewhere to draw another.");
  const handles = cornersOf(one).map((ring) => ({ ring, pixels: 12, kind: "over live" }));
  draw([{ box: [one.from, one.to], kind: "live" }, ...handles]);
}

async function rename() {
  const one = picked();
  if (!(one && isTyped)) return;
  const wanted = { obstacle: one.id, label: name.value, shape: shape(), kind: kind.value };
  const isDone = await send({ do: "change_obstacle", ...wanted }, form);
  if (isDone && name.value === wanted.label) isTyped = false;
}

/** @param {Obstacle | undefined} one */
function pick(one) {
  if (one && one.id === picked()?.id) return show();
  rename();
  if (pickedId) name.value = "";
  [pickedId, pickedIn, isTyped] = [one?.id, floor()?.id, false];
  show();
}

/** @param {Obstacle | undefined} one */
async function erase(one) {
  if (one && (await send({ do: "remove_obstacle", obstacle: one.id }))) pick(undefined);
}

/** @param {Point} from */
function grab(from) {
  const one = picked();
  anchor = undefined;
  if (!one) return;
  // A small one keeps a middle to be dragged by.
  const reach = Math.min(pixelsToUnits(FINGER), between(one.from, one.to) / 3);
  const corner = cornersOf(one).findIndex((at) => between(at, from) <= reach);
  if (corner >= 0) anchor = cornersOf(one)[(corner + 2) % 4];
  else if (!holds(one, from, pixelsToUnits(FINGER / 2))) pick(undefined);
}

/** @type {(from: Point, to: Point) => Point[]} */
function box(from, to) {
  const one = picked();
  if (!one || anchor) return [anchor ?? onFloor(snap(from)), onFloor(snap(to))];
  const start = onFloor(snap(plus(one.from, minus(to, from))));
  return [start, plus(start, minus(one.to, one.from))];
}

/** @type {(from: Point, to: Point) => Promise<void>} */
async function drop(from, to) {
  const [start, end] = box(from, to);
  const [x, y] = rounded(start.map((value, axis) => Math.min(value, end[axis])));
  const sides = rounded(minus(end, start)).map((side) => Math.max(Math.abs(side), THINNEST));
  const drawn = { x, y, width: sides[0], height: sides[1] };
  if (picked()) {
    await send({ do: "change_obstacle", obstacle: pickedId, ...(anchor ? drawn : { x, y }) });
    return show();
  }
  const known = obstacles().map(({ id }) => id);
  await send({ do: "add_obstacle", label: name.value, shape: shape(), kind: kind.value, ...drawn });
  pick(obstacles().find(({ id }) => !known.includes(id)));
}

form.addEventListener("input", () => {
  isTyped = true;
});
for (const input of [round, kind]) input.addEventListener("change", rename);
eraser.addEventListener("click", () => erase(picked()));
listen("table:changed", show);

registerTool({
  name: "obstacle",
  take: show,
  cancel: show,
  leave() {
    pick(undefined);
    putAway(form);
  },
  tap: (at) => pick(obstacleAt(at)),
  grab,
  drag: (from, to) => draw([{ box: box(from, to), round: round.checked, kind: "live" }]),
  drop,
  erase: (at) => erase(obstacleAt(at) ?? picked()),
});
