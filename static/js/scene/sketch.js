// What is drawn over the floor in this browser: lines, rings, boxes and words. Each sketch has a
// name, and keeps its elements from one frame of a drag to the next.
import { toLayer } from "./camera.js";
import { between, listen, minus, part } from "./floor.js";

/** @import { Point } from "./floor.js" */
/**
 * One of `line`, `box`, `ring` or `text`. A ring has a `radius`, or is so many `pixels` across.
 * @typedef {object} Shape
 * @property {Point[]} [line] Its ends, and any corners between them.
 * @property {Point[]} [box]
 * @property {boolean} [round]
 * @property {Point} [ring]
 * @property {number} [radius]
 * @property {number} [pixels]
 * @property {string} [text]
 * @property {Point} [at]
 * @property {number} [lift] How many pixels above its place a text stands.
 * @property {string} [kind] A class. Lines and rings lie under the tokens unless it has "over".
 */

const ABOVE_A_FINGER = 36;
const REST_MS = 120;
const STEPS_A_REWRITE = 8;

/** @type {Map<string, {shapes: Shape[], elements: HTMLElement[]}>} */
const sketches = new Map();
/** @type {WeakMap<HTMLElement, {steps: number, timer: number}>} Those whose words are behind. */
const waiting = new WeakMap();

/** @param {Shape} shape Whether it follows the hand. */
const isLive = ({ kind = "" }) => kind.includes("live");

/**
 * @param {Shape} shape
 * @returns {{form: string, corner: Point, size?: Point, more?: string}}
 */
function outline({ line, box, round, ring, radius = 0, pixels, at = [0, 0], lift }) {
  if (line) {
    const [from, to] = line.map(toLayer);
    const [x, y] = minus(to, from);
    const more = `rotate(${Math.atan2(y, x)}rad)`;
    return { form: "line", corner: from, size: [between(from, to), 0], more };
  }
  if (box) {
    const [from, to] = box.map(toLayer);
    const corner = from.map((value, axis) => Math.min(value, to[axis]));
    return { form: round ? "ring" : "box", corner, size: minus(to, from).map(Math.abs) };
  }
  if (ring) {
    const half = pixels ? pixels / 2 : toLayer([radius, 0])[0];
    return { form: "ring", corner: minus(toLayer(ring), [half, half]), size: [2 * half, 2 * half] };
  }
  const corner = minus(toLayer(at), [0, lift ?? ABOVE_A_FINGER]);
  return { form: "words", corner, more: "translate(-50%, -100%)" };
}

/**
 * New words mean painting, so those that follow the hand change every few steps, and when it rests.
 * Going by the clock, a slow phone would paint them in every frame.
 * @param {HTMLElement} element
 * @param {string} text
 * @param {boolean} isPaced
 */
function write(element, text, isPaced) {
  const { steps = 1, timer } = waiting.get(element) ?? {};
  clearTimeout(timer);
  waiting.delete(element);
  if (element.textContent === text) return;
  if (isPaced && element.textContent && steps < STEPS_A_REWRITE) {
    const atRest = setTimeout(() => write(element, text, false), REST_MS);
    waiting.set(element, { steps: steps + 1, timer: atRest });
  } else element.textContent = text;
}

/**
 * Turning an element makes the browser sort the page into layers again, which a drag cannot afford.
 * This is a line in a box that never moves.
 * @param {HTMLElement} element
 * @param {Shape} shape
 */
function drawPath(element, { line = [], kind = "" }) {
  if (!element.firstElementChild) {
    element.innerHTML = '<svg><rect width="100%" height="100%"/><polyline/><polyline/></svg>';
    element.removeAttribute("style");
  }
  const classes = `sketch-path ${kind}`;
  if (element.className !== classes) element.className = classes;
  const steps = line.map(toLayer).join(" ");
  for (const path of element.querySelectorAll("polyline")) path.setAttribute("points", steps);
}

/**
 * @param {HTMLElement} element
 * @param {Shape} shape
 */
function draw(element, shape) {
  if (shape.line && (isLive(shape) || shape.line.length > 2)) return drawPath(element, shape);
  element.firstElementChild?.remove();
  const { form, corner, size, more = "" } = outline(shape);
  const [classes, text] = [`sketch-${form} ${shape.kind ?? ""}`, shape.text ?? ""];
  if (element.className !== classes) element.className = classes;
  write(element, text, isLive(shape));
  element.style.transform = `translate(${corner[0]}px, ${corner[1]}px) ${more}`;
  element.style.width = size ? `${size[0]}px` : "";
  element.style.height = size ? `${size[1]}px` : "";
}

/**
 * Draws these in place of what was drawn under that name, and returns their elements.
 * @param {string} name
 * @param {Shape[]} shapes
 */
export function sketch(name, shapes) {
  const old = sketches.get(name)?.elements ?? [];
  for (const spare of old.slice(shapes.length)) spare.remove();
  const elements = shapes.map((shape, index) => {
    const element = old[index] ?? part("scene-sketches").appendChild(document.createElement("div"));
    if (!old[index]) element.dataset.sketch = name;
    draw(element, shape);
    return element;
  });
  if (shapes.length) sketches.set(name, { shapes, elements });
  else sketches.delete(name);
  return elements;
}

export function clearSketches() {
  for (const name of sketches.keys()) sketch(name, []);
}

listen("scene:drawn", () => {
  for (const [name, { shapes }] of sketches) sketch(name, shapes);
});
