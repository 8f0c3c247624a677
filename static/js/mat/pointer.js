// Fingers and the mouse: tap, drag, pinch and wheel.
import { panBy, tokenPixels, toMat, toScreen, zoomBy } from "./camera.js";
import { between, floor, stage, tokens } from "./floor.js";
import { aim, finish, heldStroke, heldTool, letGo, strokeFrom, strokeTo, tapObstacle, tapToken } from "./hand.js";
import { snapped } from "./strokes.js";

const SLOP = 7; // pixels that a tap may wander
const DOUBLE_TAP = 400; // milliseconds
const fingers = new Map();
let press = null;
let lastTap = { time: -Infinity };

function pointOf({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** By nearness, since a finger is wider than a token. Of two that are as near, the one acting. */
function tokenNear(point, { pointerType }) {
  const gap = (one) => between(toScreen(one.at), point) - (one.element.matches("[aria-current]") ? 2 : 0);
  const within = Math.max(tokenPixels() * 0.6, pointerType === "mouse" ? 0 : 22);
  return tokens().filter((one) => gap(one) <= within).sort((one, other) => gap(one) - gap(other))[0];
}

const isOnFloor = (event) => floor() && !event.target.closest("#mat-drawing");

function tap(point, one, time) {
  const at = toMat(point);
  // The second half of a double tap would spend a second move.
  const isEcho = time - lastTap.time < DOUBLE_TAP && between(point, lastTap.point) < 3 * SLOP;
  lastTap = { time, point };
  if (isEcho) return;
  if (heldTool() === "draw") return tapObstacle(at);
  const isMeasuring = heldTool() === "ruler";
  if (one && !isMeasuring) return tapToken(one);
  const stroke = strokeTo(one?.at ?? at);
  if (!stroke) return isMeasuring ? aim(strokeFrom(one, at), "Now tap the other end.") : letGo();
  aim(snapped(stroke));
  finish();
}

function pinch(id, point) {
  const [was, other] = [fingers.get(id), [...fingers].find(([key]) => key !== id)[1]];
  zoomBy(between(point, other) / (between(was, other) || 1), other.map((value, axis) => (value + was[axis]) / 2));
  panBy(point.map((value, axis) => (value - was[axis]) / 2));
}

function drag(point, was, event) {
  press.isDrag ||= between(point, press.point) > SLOP;
  if (!press.isDrag) return;
  if (!press.stroke) return panBy(point.map((value, axis) => value - was[axis]));
  const end = press.stroke.kind === "ruler" && tokenNear(point, event);
  aim(snapped({ ...press.stroke, to: end ? end.at : toMat(point) }));
}

/** A mouse shows what its click would do. */
function hover(point, event) {
  const one = tokenNear(point, event);
  if (heldStroke() && !heldStroke().isHover) return;
  const stroke = !one && strokeTo(toMat(point));
  if (stroke) aim({ ...snapped(stroke), isHover: true });
  else if (heldStroke()) aim(null);
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button || !isOnFloor(event)) return;
  const point = pointOf(event);
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, point);
  stage.setPointerCapture(event.pointerId);
  if (fingers.size > 1) return abandon();
  const one = tokenNear(point, event);
  press = { point, one, stroke: strokeFrom(one, toMat(point)), isDrag: false };
});

stage.addEventListener("pointermove", (event) => {
  if (!isOnFloor(event)) return;
  const [point, was] = [pointOf(event), fingers.get(event.pointerId)];
  if (!was) return event.pointerType === "mouse" && hover(point, event);
  if (fingers.size > 1) pinch(event.pointerId, point);
  else if (press) drag(point, was, event);
  fingers.set(event.pointerId, point);
});

stage.addEventListener("pointerup", (event) => {
  const ended = fingers.delete(event.pointerId) && floor() && press;
  press = null;
  if (ended && !ended.isDrag) tap(ended.point, ended.one, event.timeStamp);
  else if (ended?.stroke) drop(ended, pointOf(event));
});

/** A token brought back to where it stood has not moved. */
function drop({ stroke, one }, point) {
  if (stroke.kind === "move" && between(point, toScreen(one.at)) <= SLOP) aim(null);
  else finish();
}

export function abandon() {
  if (press?.isDrag && press.stroke) aim(null);
  press = null;
}

stage.addEventListener("pointercancel", ({ pointerId }) => {
  fingers.delete(pointerId);
  abandon();
});
stage.addEventListener("pointerleave", () => heldStroke()?.isHover && aim(null));

// One finger on the bare floor may scroll the page. On a token, or with a second finger, it may not.
stage.addEventListener("touchmove", (event) => {
  if (event.cancelable && (press?.stroke || fingers.size > 1)) event.preventDefault();
}, { passive: false });

stage.addEventListener("wheel", (event) => {
  const main = stage.closest("main");
  if (!event.ctrlKey && main.scrollHeight > main.clientHeight + 1) return; // the page needs the wheel
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoomBy(Math.exp(-Math.max(-40, Math.min(pixels, 40)) / 200), pointOf(event));
}, { passive: false });
