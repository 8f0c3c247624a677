// Pan and zoom. A gesture only changes one transform, which the compositor applies. The scene is
// laid out again once the zoom has come to rest, and `scene:drawn` says so.
import { emit } from "../regions.js";
import { clamp, floor, measure, minus, part, plus, stage, times, tokenSize } from "./floor.js";

/** @import { Point, Token } from "./floor.js" */

const TOKEN_PIXELS = { least: 22, most: 140 };
const SMALLEST_FACE = 18;
const FINEST_GRID = 6; // pixels to a square
const KEPT_IN_VIEW = 120; // pixels of the floor that no pan can push off the stage
const REST_MS = 150;

const world = part("scene-world");
let room = [0, 0];
let origin = [0, 0]; // where the floor's corner is on the stage
let zoom = 1; // pixels to a unit
let drawnZoom = 1;
let resting = 0;

export const stageRoom = () => room;
export const currentZoom = () => zoom;
/** @param {number} pixels */
export const pixelsToUnits = (pixels) => pixels / zoom;
/** @param {Point} point */
export const toStage = (point) => plus(origin, times(point, zoom));
/** @param {Point} pixels */
export const toFloor = (pixels) => times(minus(pixels, origin), 1 / zoom);
/** @param {Point} point Gives pixels within the layers that the camera moves. */
export const toLayer = (point) => times(point, drawnZoom);

const tokenPixels = () => Math.max(tokenSize * drawnZoom, TOKEN_PIXELS.least);
/** @param {Pick<Token, "size">} one */
export const pixelsAcross = (one) => Math.max(tokenPixels() * one.size, SMALLEST_FACE);

/** Returns whether it is a new room in which something can be shown. */
export function measureRoom() {
  const now = [stage.clientWidth, stage.clientHeight];
  if (!now[0] || now.join() === room.join()) return false;
  if (room[0]) origin = plus(origin, times(minus(now, room), 0.5));
  room = now;
  return true;
}

/** @param {number} wanted */
function allowed(wanted) {
  const whole = Math.min(...(floor()?.size ?? room).map((side, axis) => room[axis] / side));
  return clamp(wanted, whole / 3, Math.max(TOKEN_PIXELS.most / tokenSize, whole));
}

/** @param {Point} wanted */
function moveTo(wanted) {
  origin = (floor()?.size ?? room).map((side, axis) => {
    const kept = Math.min(KEPT_IN_VIEW, side * zoom, room[axis]);
    return clamp(wanted[axis], kept - side * zoom, room[axis] - kept);
  });
  const [x, y] = origin.map(Math.round);
  world.style.transform = `translate(${x}px, ${y}px) scale(${zoom / drawnZoom})`;
}

export function layOut() {
  clearTimeout(resting);
  const shown = floor();
  if (!shown) return;
  drawnZoom = zoom;
  const [width, height] = toLayer(shown.size);
  Object.assign(world.style, { width: `${width}px`, height: `${height}px` });
  world.style.setProperty("--pixel", `${1 / zoom}`);
  world.style.setProperty("--token", `${tokenPixels()}px`);
  world.classList.toggle("is-far", shown.square * zoom < FINEST_GRID);
  let span = shown.square;
  while (span * zoom < 20) span *= 5;
  part("scene-scale").textContent = measure(span);
  part("scene-scale").style.setProperty("--span", `${span * zoom}px`);
  moveTo(origin);
  emit("scene:drawn");
}

/**
 * Puts a place on the floor at a point of the stage.
 * @param {Point} place
 * @param {Point} pixels
 */
export function look(place, pixels, wanted = zoom) {
  zoom = allowed(wanted);
  origin = minus(pixels, times(place, zoom));
  layOut();
}

/**
 * Eases into a change of view that the user did not make.
 * @param {() => void} change
 */
export function glide(change) {
  const [[x, y], was] = [origin, zoom];
  change();
  const isMoved = x !== origin[0] || y !== origin[1] || was !== zoom;
  if (!isMoved || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const transform = `translate(${x}px, ${y}px) scale(${was / drawnZoom})`;
  world.animate([{ transform, offset: 0 }], { duration: 350, easing: "ease-out" });
}

/** @param {Point} pixels */
export const panBy = (pixels) => moveTo(plus(origin, pixels));

/** @param {number} factor */
export function zoomBy(factor, about = times(room, 0.5)) {
  const held = toFloor(about);
  zoom = allowed(zoom * factor);
  moveTo(minus(about, times(held, zoom)));
  clearTimeout(resting);
  resting = setTimeout(layOut, REST_MS);
}
