// A stroke is one thing being aimed: a move, a free placing, a measurement or a new obstacle.
import { inUnits } from "./camera.js";
import { between, measure, mover, token } from "./floor.js";
import * as overlay from "./overlay.js";

const SNAP = 10; // pixels past the edge of the reach that still mean its very edge
const LINES = { move: "move", place: "free", ruler: "ruler" };
const rounded = (value) => Math.round(value * 100) / 100;
const valueOf = (id) => document.getElementById(id).value;

export const startOf = (stroke) => token(stroke.who)?.at ?? stroke.from;
const lengthOf = (stroke) => between(startOf(stroke), stroke.to);
const sidesOf = ({ from, to }) => from.map((value, axis) => rounded(Math.abs(to[axis] - value)));
const excessOf = (stroke) => (stroke.kind === "move" && mover()?.id === stroke.who ? lengthOf(stroke) - mover().reach : 0);
const isTooFar = (stroke) => excessOf(stroke) > 0.01;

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
  if (stroke.kind === "draw") return `${sidesOf(stroke)[0].toFixed(1)} by ${measure(sidesOf(stroke)[1])}`;
  return isTooFar(stroke) ? `Too far: ${length}` : `Move ${length}`;
}

export function draw(stroke) {
  if (stroke.kind === "draw") overlay.box(stroke.from, stroke.to, valueOf("mat-shape") === "round");
  else overlay.line(startOf(stroke), stroke.to, isTooFar(stroke) ? "too-far" : LINES[stroke.kind]);
  overlay.caption(stroke.to, wordsFor(stroke));
}

/** Even a move that looks too far is sent: the server is the judge, and says why. */
export function commandFor(stroke) {
  if (stroke.kind !== "draw") return { do: stroke.kind, who: stroke.who, to: stroke.to.map(rounded) };
  const [x, y] = stroke.from.map((value, axis) => rounded(Math.min(value, stroke.to[axis])));
  const [width, height] = sidesOf(stroke).map((side) => Math.max(side, 0.25));
  return { do: "add_obstacle", label: valueOf("mat-label"), shape: valueOf("mat-shape"), x, y, width, height };
}
