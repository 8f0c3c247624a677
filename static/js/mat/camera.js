// Pan and zoom, kept as CSS variables on the stage, where no push can reach them.
import { emit } from "../regions.js";
import { clamp, floor, measure, onFloor, principal, stage, tokenSize, tokens } from "./floor.js";

const TOKEN = { least: 18, legible: 20, handy: 28, most: 120 }; // pixels across
const MARGIN = 4;

let room = [0, 0];
let centre = [0, 0];
let zoom = 1; // pixels to a unit
let framedSize = "";
let reframe = firstLook; // what a change of room does, until the user sets a view of their own

export const tokenPixels = () => Math.max(tokenSize * zoom, TOKEN.least);
export const inUnits = (pixels) => pixels / zoom;
export const toScreen = (point) => point.map((value, axis) => (value - centre[axis]) * zoom + room[axis] / 2);
export const toMat = (point) => point.map((value, axis) => (value - room[axis] / 2) / zoom + centre[axis]);
export const stageRoom = () => room;

const wholeZoom = () => Math.min(...floor().size.map((side, axis) => (room[axis] - 2 * MARGIN) / side));
const allowed = (wanted) => clamp(wanted, wholeZoom(), Math.max(TOKEN.most / tokenSize, wholeZoom()));

function look(at, wanted = zoom) {
  if (!floor() || !room[0]) return;
  const { size, square } = floor();
  zoom = allowed(wanted);
  centre = size.map((side, axis) => {
    // Zoomed in, it pans a little past the edge, so that a token there can be read.
    const half = (room[axis] / 2 - (zoom > wholeZoom() ? 30 : 0)) / zoom;
    return half * 2 >= side ? side / 2 : clamp(at[axis], half, side - half);
  });
  const [x, y] = toScreen([0, 0]);
  const view = { x: `${x}px`, y: `${y}px`, zoom, token: tokenPixels(), square: `${square * zoom}px` };
  for (const [name, value] of Object.entries(view)) stage.style.setProperty(`--${name}`, value);
  document.getElementById("mat-scale").textContent = measure(square);
  emit("mat:viewed");
}

/** The whole mat if its tokens can be read like that, and otherwise the part where they are. */
function firstLook() {
  if (wholeZoom() * tokenSize >= TOKEN.legible && !matchMedia("(pointer: coarse)").matches) return look(centre, 0);
  const places = tokens().map(({ at }) => at);
  const middle = floor().size.map((side, axis) => {
    const along = places.map((at) => at[axis]);
    return places.length ? (Math.min(...along) + Math.max(...along)) / 2 : side / 2;
  });
  look(middle, TOKEN.handy / tokenSize);
  if (principal()) look(centreShowing(principal().at, 70));
}

function centreShowing(point, margin) {
  return point.map((value, axis) => {
    const half = Math.max(room[axis] / 2 - margin, 0) / zoom;
    return clamp(centre[axis], value - half, value + half);
  });
}

function choose(at, wanted) {
  reframe = () => look(centre);
  look(at, wanted);
}

export const panBy = (pixels) => choose(centre.map((value, axis) => value - pixels[axis] / zoom));

export function zoomBy(factor, about = room.map((side) => side / 2)) {
  const [held, wanted] = [toMat(about), allowed(zoom * factor)];
  choose(held.map((value, axis) => value - (about[axis] - room[axis] / 2) / wanted), wanted);
}

export function fit() {
  reframe = () => look(centre, 0);
  reframe();
}

export const find = () => choose(principal()?.at ?? centre, Math.max(zoom, TOKEN.handy / tokenSize));
export const bringIntoView = (point) => look(centreShowing(onFloor(point), 36));

/** Only a new mat, or a new size, is looked at afresh. */
export function followFloor() {
  const size = floor()?.size.join() ?? "";
  if (size === framedSize) return;
  [framedSize, reframe] = [size, firstLook];
  if (size && room[0]) reframe();
}

new ResizeObserver(() => {
  const now = [stage.clientWidth, stage.clientHeight];
  if (!floor() || !now[0] || now.join() === room.join()) return;
  room = now;
  reframe();
}).observe(stage);
