// A stroke is one thing being aimed: a move, a free placing, a measurement, a new obstacle or the shift of one.
import { inUnits } from "./camera.js";
import { between, clamp, floor, measure, mover, token } from "./floor.js";
import * as overlay from "./overlay.js";

const SNAP = 10; // pixels past the edge of the reach that still mean its very edge
const LINES = { move: "move", place: "free", ruler: "ruler" };
const rounded = (value) => Math.round(value * 100) / 100;
const valueOf = (id) => document.getElementById(id).value;

const startOf = (stroke) => token(stroke.who)?.at ?? stroke.from;
const lengthOf = (stroke) => between(startOf(stroke), stroke.to);
const sidesOf = ({ from, to }) => from.map((value, axis) => rounded(Math.abs(to[axis] - value)));
const excessOf = (stroke) => (stroke.kind === "move" && mover()?.id === stroke.who ? lengthOf(stroke) - mover().reach : 0);
const isOfObstacle = ({ kind }) => kind === "draw" || kind === "shift";
const isTooFar = (stroke) => excessOf(stroke) > 0.01;

/** The corners of the obstacle that a stroke draws or shifts, and what it is. */
function outlineOf(stroke) {
  if (stroke.kind === "draw") return { ...stroke, label: valueOf("mat-label"), shape: valueOf("mat-shape") };
  const { obstacle } = stroke;
  const by = stroke.to.map((value, axis) => clamp(value - stroke.from[axis], -obstacle.from[axis], floor().size[axis] - obstacle.from[axis]));
  const [from, to] = [obstacle.from, obstacle.to].map((corner) => corner.map((value, axis) => value + by[axis]));
  return { ...obstacle, from, to };
}

export function snapped(stroke) {
  const excess = excessOf(stroke);
  if (excess <= 0 || excess > inUnits(SNAP)) return stroke;
  const share = 1 - excess / lengthOf(stroke);
  return { ...stroke, to: startOf(stroke).map((value, axis) => value + (stroke.to[axis] - value) * share) };
}

export function wordsFor(stroke) {
  const length = measure(rounded(lengthOf(stroke)));
  if (stroke.kind === "ruler") return length;
  if (stroke.kind === "place") return "Place freely";
  if (stroke.kind === "shift") return `Shift by ${length}`;
  if (stroke.kind === "draw") return `${sidesOf(stroke)[0].toFixed(1)} by ${measure(sidesOf(stroke)[1])}`;
  return isTooFar(stroke) ? `Too far: ${length}` : `Move ${length}`;
}

export function draw(stroke) {
  if (isOfObstacle(stroke)) overlay.box(outlineOf(stroke));
  else overlay.line(startOf(stroke), stroke.to, isTooFar(stroke) ? "too-far" : LINES[stroke.kind]);
  overlay.caption(stroke.to, wordsFor(stroke));
}

/** Even a move that looks too far is sent: the server is the judge, and says why. */
export function commandFor(stroke) {
  if (!isOfObstacle(stroke)) return { do: stroke.kind, who: stroke.who, to: stroke.to.map(rounded) };
  const { from, to, label, shape } = outlineOf(stroke);
  const [x, y] = from.map((value, axis) => rounded(Math.min(value, to[axis])));
  if (stroke.kind === "shift") return { do: "move_obstacle", obstacle: stroke.obstacle.id, x, y };
  const [width, height] = sidesOf({ from, to }).map((side) => Math.max(side, 0.25));
  return { do: "add_obstacle", label, shape, x, y, width, height };
}
