// Fingers and the mouse: tap, drag, pinch and wheel.
import "./play.js";
import { panBy, toFloor, zoomBy } from "./camera.js";
import { between, clamp, floor, listen, minus, plus, stage, times, tokenOf } from "./floor.js";
import { noteSteering } from "./framing.js";
import { tokensAt } from "./tokens.js";
import { heldTool, toolNamed } from "./tools.js";

/** @import { Point } from "./floor.js" */
/** @import { Press, Tool } from "./tools.js" */
/** @typedef {Press & {tool: Tool, start: Point, from: Point, doing: "tap" | "pan" | "drag"}} Gesture */

const SLOP = 8; // pixels that a tap may wander
const FINGER = 22; // pixels from a token's middle that still mean it
const DOUBLE_TAP_MS = 400;

/** @type {Map<number, Point>} */
const fingers = new Map();
/** @type {Gesture | null} */
let gesture = null;
let corner = [0, 0]; // of the stage: read once for a gesture, since reading it forces a layout
let lastTap = { time: -Infinity, point: [0, 0], tool: "" };
let liftedAt = -Infinity;

function findStage() {
  const { left, top } = stage.getBoundingClientRect();
  corner = [left, top];
}

/** @param {MouseEvent} event */
const pointOf = ({ clientX, clientY }) => minus([clientX, clientY], corner);

export function abandonGesture() {
  if (gesture?.doing === "drag") gesture.tool.cancel?.();
  gesture = null;
}

/**
 * @param {number} finger
 * @param {Point} was
 * @param {Point} point
 */
function pinch(finger, was, point) {
  const other = [...fingers].find(([id]) => id !== finger)?.[1] ?? was;
  zoomBy(between(point, other) / (between(was, other) || 1), times(plus(other, was), 0.5));
  panBy(times(minus(point, was), 0.5));
}

/**
 * @param {Gesture} held
 * @param {Point} was
 * @param {Point} point
 */
function drag(held, was, point) {
  if (held.doing === "tap") {
    if (between(point, held.start) <= SLOP) return;
    const isGrabbed = held.tool.drop && held.tool.grab?.(held.from, held) !== false;
    held.doing = isGrabbed ? "drag" : "pan";
    if (!isGrabbed) panBy(minus(was, held.start));
  }
  if (held.doing === "drag") return held.tool.drag?.(held.from, toFloor(point));
  noteSteering();
  panBy(minus(point, was));
}

/**
 * @param {Gesture} ended
 * @param {number} time
 */
function tap(ended, time) {
  const isNear = between(ended.start, lastTap.point) < 2 * SLOP;
  const isEcho = time - lastTap.time < DOUBLE_TAP_MS && isNear && lastTap.tool === ended.tool.name;
  lastTap = { time, point: ended.start, tool: ended.tool.name };
  if (!isEcho) ended.tool.tap?.(ended.from, ended.stack[0], ended);
}

/** @param {PointerEvent} event */
function down(event) {
  if (event.button > 1 || !floor()) return;
  findStage();
  const start = pointOf(event);
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, start);
  if (fingers.size > 1) return abandonGesture();
  const from = toFloor(start);
  const tool = (event.shiftKey && !heldTool().name && toolNamed("select")) || heldTool();
  const stack = tokensAt(from, FINGER).map(({ id }) => id);
  gesture = { tool, start, from, stack, doing: event.button ? "pan" : "tap" };
}

/** @param {PointerEvent} event */
function move(event) {
  const [point, was] = [pointOf(event), fingers.get(event.pointerId)];
  if (!was) {
    if (event.pointerType !== "mouse") return;
    return heldTool().hover?.(tokenOf(event.target) ? null : toFloor(point));
  }
  if (fingers.size > 1) {
    noteSteering();
    pinch(event.pointerId, was, point);
  } else if (gesture) drag(gesture, was, point);
  fingers.set(event.pointerId, point);
}

/** @param {PointerEvent} event */
function up(event) {
  const ended = fingers.delete(event.pointerId) && floor() && gesture;
  [gesture, liftedAt] = [null, event.timeStamp];
  if (!ended) return;
  if (ended.doing === "tap") tap(ended, event.timeStamp);
  else if (ended.doing === "drag") ended.tool.drop?.(ended.from, toFloor(pointOf(event)), ended);
}

/** @param {MouseEvent} event A screen reader clicks with no press before it. */
function click(event) {
  const one = tokenOf(event.target);
  if (!one || event.timeStamp - liftedAt < DOUBLE_TAP_MS) return;
  heldTool().tap?.(one.at, one.id, { stack: [one.id], byKeyboard: true });
}

/** @param {WheelEvent} event */
function wheel(event) {
  noteSteering();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoomBy(Math.exp(-clamp(pixels, -40, 40) / 200), pointOf(event));
}

/** @type {Record<string, (event: any) => unknown>} By the type of the stage's event. */
export const HANDLERS = {
  pointerdown: down,
  pointermove: move,
  pointerup: up,
  pointercancel({ pointerId }) {
    fingers.delete(pointerId);
    abandonGesture();
  },
  pointerenter: findStage,
  pointerleave: () => heldTool().hover?.(null),
  click,
  wheel,
};

listen("scene:changed", abandonGesture);
