// The keys. Arrows go between tokens, pan the floor, or steer a crosshair that stands for a finger.
import { emit } from "../regions.js";
import { shortcutOf } from "../shortcuts.js";
import { panBy, toFloor } from "./camera.js";
import {
  between,
  floor,
  listen,
  measure,
  onFloor,
  plus,
  principal,
  stage,
  times,
  tokenOf,
  tokenSize,
  tokens,
} from "./floor.js";
import { bringIntoView, clearArea, noteSteering, VIEWS } from "./framing.js";
import { abandonGesture } from "./pointer.js";
import { sketch } from "./sketch.js";
import { announce, heldTool, say, takeTool, toolNamed } from "./tools.js";

/** @import { Point, Token } from "./floor.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN = 40; // pixels

/** @type {{at: Point, from?: Point} | null} `from` is set while it drags. */
let crosshair = null;

/** @param {typeof crosshair} now */
function setCrosshair(now) {
  crosshair = now;
  stage.toggleAttribute("data-steered", Boolean(now));
  const isShown = now && heldTool().name;
  sketch("crosshair", isShown ? [{ ring: now.at, pixels: 18, kind: "crosshair over live" }] : []);
}

/** @param {Point} at */
function pressAt(at) {
  const here = tokens().filter((one) => between(one.at, at) <= (one.size * tokenSize) / 2);
  return { stack: here.map(({ id }) => id), byKeyboard: true };
}

/** @param {Token | undefined} one */
function place(one) {
  const { from, to } = clearArea();
  return crosshair?.at ?? one?.at ?? onFloor(toFloor(times(plus(from, to), 0.5)));
}

/**
 * @param {Point} at
 * @param {Token} [one]
 */
function startDrag(at, one) {
  const press = one ? { stack: [one.id], byKeyboard: true } : pressAt(at);
  if (!heldTool().drop || heldTool().grab?.(at, press) === false) return false;
  setCrosshair({ at, from: at });
  heldTool().drag?.(at, at);
  say("Arrows move, and with Shift further. Enter finishes, and Escape cancels.");
  return true;
}

/**
 * @param {Token | undefined} one
 * @param {Point} way
 * @param {boolean} isLong
 */
function steer(one, way, isLong) {
  const grid = floor();
  const stride = (grid?.snaps ? grid.square : 1) * (isLong ? 5 : 1);
  const [at, from] = [onFloor(plus(place(one), times(way, stride))), crosshair?.from];
  setCrosshair({ at, from });
  const words = from && heldTool().drag?.(from, at);
  const length = from
    ? measure(between(from, at))
    : `${measure(at[0])} across, ${measure(at[1])} down`;
  const names = tokens().filter(({ id }) => pressAt(at).stack.includes(id));
  const said = typeof words === "string" ? words : length;
  announce([said, ...names.map(({ name }) => `at ${name}`)].join(", "));
  bringIntoView(at);
}

/**
 * Left to right or top to bottom, and round again, so that every token of a stack is reached.
 * @param {Token} one
 * @param {Point} way
 */
function focusNext(one, way) {
  const axis = way[0] ? 0 : 1;
  const row = tokens().sort((a, b) => a.at[axis] - b.at[axis] || a.at[1 - axis] - b.at[1 - axis]);
  const next = row.at((row.indexOf(one) + way[axis]) % row.length);
  next?.element.focus({ preventScroll: true });
}

/**
 * @param {Token | undefined} one
 * @param {Point} way
 * @param {boolean} isLong
 */
function arrow(one, way, isLong) {
  if (crosshair || (heldTool().name && !one)) return steer(one, way, isLong);
  if (one) return focusNext(one, way);
  noteSteering();
  panBy(times(way, -PAN));
}

/** @param {Token | undefined} one */
function enter(one) {
  const [tool, at, from] = [heldTool(), place(one), crosshair?.from];
  if (one && !crosshair) return tool.tap?.(at, one.id, { stack: [one.id], byKeyboard: true });
  if (!from && (!tool.name || startDrag(at))) return;
  setCrosshair(tool.name ? { at } : null);
  say("");
  const press = pressAt(at);
  if (from && (between(from, at) > 0 || !tool.name)) return tool.drop?.(from, at, press);
  if (from) tool.cancel?.();
  tool.tap?.(at, press.stack[0], press);
}

function cancel() {
  const wasDragging = crosshair?.from;
  abandonGesture();
  setCrosshair(null);
  if (wasDragging) heldTool().cancel?.();
  else takeTool("");
  say("");
}

/** @param {Token | undefined} one */
function move(one) {
  const mover = one ?? principal() ?? tokens()[0];
  // Putting a tool down would also drop the selection.
  if (!["", "select"].includes(heldTool().name)) takeTool("");
  (mover?.element ?? stage).focus({ preventScroll: true });
  if (mover) startDrag(mover.at, mover);
}

/** @param {Token | undefined} one */
function ruler(one) {
  const at = place(one);
  if (!toolNamed("ruler")) return;
  takeTool("ruler");
  startDrag(at, one);
}

/** @type {Record<string, (one: Token | undefined) => unknown>} */
const KEYS = {
  Enter: enter,
  " ": enter,
  Escape: cancel,
  Delete: (one) => heldTool().erase?.(place(one)),
  m: move,
  r: ruler,
  p: (one) => toolNamed("ping")?.tap?.(place(one), one?.id, pressAt(place(one))),
  s: (one) =>
    one && toolNamed("select")?.tap?.(one.at, one.id, { stack: [one.id], byKeyboard: true }),
  l: () => emit("scene:list"),
  o: (one) => one && emit("scene:menu", one.id),
  "+": VIEWS.in,
  "=": VIEWS.in,
  "-": VIEWS.out,
  0: VIEWS.whole,
  a: VIEWS.action,
};

/** @param {KeyboardEvent} event One with no modifier but Shift, from anywhere but a field. */
export function press(event) {
  const [one, key] = [tokenOf(document.activeElement), shortcutOf(event)];
  if (!stage.contains(document.activeElement)) {
    if (key === "Escape" || key === "m") KEYS[key](undefined);
    return;
  }
  // A key that was pressed elsewhere has done its work there.
  const isFromStage = event.target instanceof Node && stage.contains(event.target);
  if (key in ARROWS) arrow(one, ARROWS[key], event.shiftKey);
  else if (!(key in KEYS && (isFromStage || crosshair))) return;
  else if (!event.repeat || key === "+" || key === "-") KEYS[key](one);
  event.preventDefault();
}

stage.addEventListener("focusin", ({ target }) => {
  const one = tokenOf(target);
  if (one?.element.matches(":focus-visible")) bringIntoView(one.at);
});

function putCrosshairAway() {
  if (crosshair?.from) heldTool().cancel?.();
  setCrosshair(null);
}

stage.addEventListener("focusout", putCrosshairAway);
stage.addEventListener("pointerdown", putCrosshairAway);
listen("scene:tool", () => setCrosshair(null));
