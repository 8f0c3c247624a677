// Grid: drag over some of the picture's squares, or count them, and nudge the lines until they fit.
import { pixelsToUnits } from "../scene/camera.js";
import { floor, measure, minus, onFloor, part } from "../scene/floor.js";
import { registerTool, takeTool } from "../scene/tools.js";
import { draw, field, formOf, hint, putAway, send } from "./panel.js";

/** @import { Point } from "../scene/floor.js" */

const SMALLEST_PIXELS = 6;
const MOST_LINES = 200; // each way, in the preview
/** @type {Record<string, number[]>} Right, down, and larger. */
const NUDGES = {
  left: [-1, 0, 0],
  right: [1, 0, 0],
  up: [0, -1, 0],
  down: [0, 1, 0],
  smaller: [0, 0, -1],
  larger: [0, 0, 1],
};

const form = formOf("grid", setGrid, () => isMoved || isTyped);
const across = field(form, "across");
// What the squares are counted over: a box that was dragged, or else the whole floor.
let [corner, span, width] = [[0, 0], [0, 0], 1];
let isBox = false;
let isMoved = false;
let isTyped = false;

const counted = () => Number(across.value.trim().replace(",", "."));

/** A box's longer side gives the finer measure, once its count follows from the width's. */
function square() {
  const rough = span[0] / counted();
  const down = Math.round(span[1] / rough);
  return isBox && down > counted() ? span[1] / down : rough;
}

/** How far the first lines are from the edges, in squares. */
const offset = () => corner.map((value) => (((value / square()) % 1) + 1) % 1);

function preview() {
  const [size, [wide, high]] = [square(), floor()?.size ?? [0, 0]];
  if (!(size > 0 && size < Infinity)) return draw([]);
  /** @type {(axis: number, side: number) => number[]} */
  const places = (axis, side) => {
    const first = offset()[axis] * size;
    const count = Math.floor((side - first) / size + 1e-6) + 1;
    const every = Math.ceil(count / MOST_LINES);
    return Array.from({ length: Math.ceil(count / every) }, (_, n) => first + n * every * size);
  };
  const upright = places(0, wide).map((x) => [0, high].map((y) => [x, y]));
  const level = places(1, high).map((y) => [0, wide].map((x) => [x, y]));
  draw([...upright, ...level].map((line) => ({ line, kind: "grid-line" })));
  field(form, "square").placeholder = measure(size);
}

function start() {
  const now = floor();
  if (!now) return;
  [corner, span, width, isBox, isMoved] = [now.corner, now.size, now.size[0], false, false];
  isTyped = false;
  form.reset();
  across.value = `${Number((width / now.square).toFixed(3))}`;
  field(form, "shown").checked = now.showsGrid;
  field(form, "snap").checked = now.snaps;
  part("build-grid-counted").textContent = "Squares across";
  form.hidden = false;
  hint("Drag over one or more of the picture's squares, or type how many go across it.");
  preview();
}

/** @type {(from: Point, to: Point) => void} */
function takeBox(from, to) {
  const [one, other] = [from, to].map(onFloor);
  const sides = minus(other, one).map(Math.abs);
  if (sides[0] < pixelsToUnits(SMALLEST_PIXELS)) {
    hint("That is too narrow. Drag from a square's corner to the opposite one, or zoom in.");
    return preview();
  }
  if (!isBox) across.value = "1";
  corner = one.map((value, axis) => Math.min(value, other[axis]));
  [span, isBox, isMoved] = [sides, true, true];
  part("build-grid-counted").textContent = "Squares wide";
  hint("Say how many squares wide that was, and nudge the lines until they fit.");
  preview();
  if (matchMedia("(pointer: fine)").matches) {
    across.focus();
    across.select();
  }
}

/** @param {number[]} way A step is a pixel, at the far edge for a change of size. */
function nudge([right, down, larger]) {
  const step = pixelsToUnits(1);
  corner = [corner[0] + right * step, corner[1] + down * step];
  span = span.map((side) => side * (1 + (larger * step) / width));
  isMoved = true;
  preview();
}

async function setGrid() {
  const [shown, snap] = ["shown", "snap"].map((name) => field(form, name).checked);
  // What is no number goes as it was typed, so that the table says what is wrong with it.
  const lines =
    counted() > 0 ? { across: width / square(), offset: offset() } : { across: across.value };
  const wanted = { ...(isMoved && lines), square: field(form, "square").value, shown, snap };
  if (!(await send({ do: "line_up_grid", ...wanted }, form))) return;
  takeTool("");
  hint("The grid is set. Entrance says where the heroes arrive.");
}

across.addEventListener("input", () => {
  isMoved = true;
  preview();
});
form.addEventListener("input", () => {
  isTyped = true;
});
form.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.nudge) nudge(NUDGES[target.dataset.nudge]);
});

registerTool({
  name: "grid",
  take: start,
  cancel: preview,
  leave: () => putAway(form),
  drag: (from, to) => draw([{ box: [from, to].map(onFloor), kind: "over live" }]),
  drop: takeBox,
});
