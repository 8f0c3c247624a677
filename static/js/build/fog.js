// Fog: how it works in this scene, and revealing or concealing floor by box, room or brush.
import { clearProblem } from "../refusals.js";
import { pixelsToUnits } from "../scene/camera.js";
import { between, floor, listen, onFloor, part, rounded, snap } from "../scene/floor.js";
import { heldTool, registerTool } from "../scene/tools.js";
import { overlay } from "./overlay.js";
import { choice, draw, formOf, hint, putAway, send } from "./panel.js";
import { close } from "./snapping.js";

/** @import { Point } from "../scene/floor.js" */

const BRUSH = 22; // pixels from its middle, so it is finer when zoomed in
const NIGHT = 5 * close;
const LONGEST_STROKE = 500; // places, as the table takes them

const distance = /** @type {HTMLInputElement} */ (part("fog-distance"));
const form = formOf("fog", setDistance, () => isTyped);
let isTyped = false;
/** @type {{typed: string, answer: Promise<boolean>} | undefined} */
let sending;
let action = "reveal";
let isBrush = false;
/** @type {Point[]} */
let stroke = [];

const isFogged = () => floor()?.fog !== "off";
const radius = () => Math.max(Math.round(pixelsToUnits(BRUSH) * 100) / 100, 0.01);
/** Undo brings the fog back, but not what the players have seen meanwhile. */
const mayShowAll = () =>
  document.body.matches(".building") || confirm("Show the players the whole scene?");

function help() {
  if (!isFogged()) return "Players see everything. Choose a fog to hide what they have not seen.";
  const how = isBrush ? `Paint to ${action}` : `Tap a room or drag a box to ${action} it`;
  const isSighted = action === "conceal" && floor()?.fog === "sight";
  return isSighted ? `${how}. What heroes see now stays.` : `${how}.`;
}

function show() {
  const shown = floor();
  if (!shown || heldTool().name !== "fog") return;
  const mode = shown.fog === "sight" && shown.sight ? "night" : shown.fog;
  for (const button of part("fog-modes").querySelectorAll("button")) {
    button.ariaPressed = `${button.value === mode}`;
  }
  form.hidden = false;
  part("fog-painting").hidden = !isFogged();
  part("fog-night").hidden = mode !== "night";
  isTyped &&= mode === "night";
  if (!isTyped) clearProblem(form);
  if (!isTyped) distance.value = `${shown.sight ?? ""}`;
  hint(help());
}

/** Leaving the field and pressing Done both ask for this, and both wait for the one answer. */
async function setDistance() {
  const typed = distance.value;
  if (sending?.typed !== typed) {
    sending = { typed, answer: send({ do: "set_sight", distance: typed }, form) };
  }
  const isDone = await sending.answer;
  sending = undefined;
  if (isDone && typed === distance.value) isTyped = false;
  show();
}

function clear() {
  stroke = [];
  overlay([]);
  draw([]);
}

/** @param {object} where */
async function paint(where) {
  const painted = stroke;
  await send({ do: action, ...where });
  if (stroke === painted) clear();
}

/** @type {(from: Point, to: Point) => Point[]} */
const boxOf = (from, to) => [from, to].map((at) => rounded(onFloor(snap(at))));

/** @type {(from: Point, to: Point) => void} */
function drag(from, to) {
  if (!isBrush) return draw([{ box: boxOf(from, to), kind: "aim live" }]);
  if (between(stroke.at(-1) ?? from, to) >= radius() / 3) stroke.push(rounded(to));
  if (stroke.length >= LONGEST_STROKE - 1) {
    paint({ stroke, radius: radius() });
    stroke = [rounded(to)];
  }
  overlay([[...stroke, to]], `stroke ${action}`, 2 * radius());
}

/** @type {(from: Point, to: Point) => unknown} */
function drop(from, to) {
  if (isBrush) return paint({ stroke: [...stroke, rounded(to)], radius: radius() });
  const [start, end] = boxOf(from, to);
  return paint({ area: [start, [end[0], start[1]], end, [start[0], end[1]]] });
}

part("fog-modes").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || target.ariaPressed === "true") return;
  if (target.value === "off" && !mayShowAll()) return;
  const sight = { night: floor()?.sight ?? NIGHT, sight: null }[target.value];
  send({ do: "set_scene", fog: target.value === "night" ? "sight" : target.value, sight });
});
choice("fog-actions", (name) => {
  action = name;
  part("fog-all").ariaLabel = `${name === "reveal" ? "Reveal" : "Conceal"} all`;
  show();
});
part("fog-brush").addEventListener("click", () => {
  isBrush = !isBrush;
  part("fog-brush").ariaPressed = `${isBrush}`;
  show();
});
part("fog-all").addEventListener("click", () => {
  if (action === "conceal" || mayShowAll()) paint({ all: true });
});
distance.addEventListener("input", () => {
  isTyped = true;
});
distance.addEventListener("change", setDistance);
listen("table:changed", show);

registerTool({
  name: "fog",
  take: show,
  cancel: clear,
  leave: () => putAway(form),
  hover: (at) => isBrush && draw(at ? [{ ring: at, radius: radius(), kind: "over live" }] : []),
  tap(at) {
    if (!isFogged()) return;
    paint(isBrush ? { stroke: [rounded(at)], radius: radius() } : { room: rounded(at) });
  },
  grab(from) {
    stroke = [rounded(from)];
    return isFogged();
  },
  drag,
  drop,
});
