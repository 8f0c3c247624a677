// Putting tokens in their places, and naming them for the eye and for a screen reader.
import { pixelsAcross, toLayer } from "./camera.js";
import {
  between,
  floor,
  listen,
  measure,
  plus,
  principal,
  stage,
  tokenOf,
  tokens,
} from "./floor.js";

/** @import { Point, Token } from "./floor.js" */
/** @typedef {{middle: Point, size: Point}} Patch A rectangle, in pixels. */

const CROWD = 4; // so many of one name show it once, and otherwise their numbers
const LINE = 14; // pixels
/** Where a name may lie, best first. A foe's odds lie above it. @type {Record<string, Point>} */
const SIDES = { below: [0, 1], right: [1, 0], left: [-1, 0], above: [0, -1] };
const HERO_SIDES = ["below", "above", "right", "left"];
const WEIGHTS = ["[aria-current]", "[data-mine]", ".heroes", ":not(.is-down, .is-dead)", "*"];
const pen = document.createElement("canvas").getContext("2d");

/** @type {Set<string>} The tokens that the GM has selected. */
export const selected = new Set();
/** @type {Set<string>} Those just dropped here, who need not be shown gliding there. */
export const dropped = new Set();
/** @type {Map<string, Point[]>} The ways of the moves that this seat has just sent. */
export const travelled = new Map();
/** @type {Map<string, string>} What the badge of each target says, while the bar aims. */
export const odds = new Map();
let tabStop = "";

/** @type {(one: Patch, other: Patch) => boolean} */
export const overlaps = (one, other) =>
  Math.abs(one.middle[0] - other.middle[0]) < (one.size[0] + other.size[0]) / 2 &&
  Math.abs(one.middle[1] - other.middle[1]) < (one.size[1] + other.size[1]) / 2;

/** @param {string} text */
export function widthOf(text) {
  if (!pen) return 0;
  pen.font = '700 12px system-ui, "Liberation Sans", sans-serif';
  return pen.measureText(text).width;
}

/** @param {Token} one */
const stemOf = ({ name, element }) =>
  element.querySelector(".number") ? name.replace(/\d+$/, "") : "";

/**
 * The first side with room for its caption, or failing that for the name without its note.
 * @param {Token} one
 * @param {Patch[]} taken
 */
function roomForCaption(one, taken) {
  const lines = [...(one.element.querySelector(".caption")?.children ?? [])];
  const widths = lines.map((line) => widthOf(line.textContent ?? "") + 4);
  const sides = one.element.matches(".heroes") ? HERO_SIDES : Object.keys(SIDES);
  const [centre, radius] = [toLayer(one.at), pixelsAcross(one) / 2];
  for (let count = lines.length; count > 0; count -= 1) {
    const size = [Math.max(...widths.slice(0, count)), count * LINE];
    const reach = [radius + 6 + size[0] / 2, radius + 4 + size[1] / 2];
    for (const side of sides) {
      const middle = centre.map((along, axis) => along + SIDES[side][axis] * reach[axis]);
      // A name beside its token must not lie just under another, whose name it would seem to be.
      const wanted = SIDES[side][0] ? [size[0], size[1] + 2 * LINE] : size;
      if (taken.some((other) => overlaps({ middle, size: wanted }, other))) continue;
      return { middle, size, side, isBrief: count < lines.length };
    }
  }
  return null;
}

/** A name that would run into a token or a weightier name, on every side, is left out. */
function spaceCaptions() {
  const ranked = [...new Set(WEIGHTS.flatMap((kind) => tokens(kind)))];
  const stems = ranked.map(stemOf);
  /** @type {Patch[]} */
  const taken = ranked.map((one) => {
    const across = pixelsAcross(one) * 0.85;
    return { middle: toLayer(one.at), size: [across, across] };
  });
  const namedCrowds = new Set();
  ranked.forEach((one, index) => {
    const stem = stems[index];
    const caption = namedCrowds.has(stem) ? null : roomForCaption(one, taken);
    one.element.classList.toggle("is-crowded", !caption);
    one.element.classList.toggle("is-brief", Boolean(caption?.isBrief));
    one.element.dataset.named = caption?.side ?? "below";
    if (!caption) return;
    taken.push(caption);
    if (stem && stems.filter((other) => other === stem).length >= CROWD) namedCrowds.add(stem);
  });
  const entrance = floor()?.entrance;
  if (!entrance) return;
  const words = { middle: plus(toLayer(entrance), [0, 19]), size: [widthOf("Entrance"), LINE] };
  const isCovered = taken.some((other) => overlaps(words, other));
  stage.querySelector(".entrance")?.classList.toggle("is-crowded", isCovered);
}

/** @param {Token} one */
export function describe(one, from = principal()) {
  const words = [one.name, one.element.dataset.about];
  if (one.element.matches("[data-mine]")) words.push("yours");
  if (selected.has(one.id)) words.push("selected");
  if (from && from.id !== one.id)
    words.push(`${measure(between(from.at, one.at))} from ${from.name}`);
  if (odds.get(one.id)) words.push(odds.get(one.id));
  return words.join(", ");
}

export function nameTokens() {
  const [all, from] = [tokens(), principal()];
  const stop = all.find(({ id }) => id === tabStop) ?? from ?? all[0];
  for (const one of all) {
    one.element.ariaLabel = describe(one, from);
    one.element.tabIndex = one.id === stop.id ? 0 : -1;
    one.element.classList.toggle("is-selected", selected.has(one.id));
  }
}

/** In shares of the floor, so that a zoom has no token to move. */
export function placeTokens() {
  const [width, height] = floor()?.size ?? [1, 1];
  for (const { element, at, size } of tokens()) {
    element.style.left = `${(at[0] / width) * 100}%`;
    element.style.top = `${(at[1] / height) * 100}%`;
    if (size !== 1) element.style.setProperty("--size", `${size}`);
  }
  nameTokens();
}

/**
 * The tokens that a press could mean, nearest first: one, or those of a stack.
 * @param {Point} at
 * @param {number} reach In pixels, since a finger is wider than a token.
 */
export function tokensAt(at, reach) {
  /** @type {(one: Token, to: Point) => number} */
  const gap = (one, to) => between(toLayer(one.at), toLayer(to));
  const near = tokens()
    .filter((one) => gap(one, at) <= Math.max(pixelsAcross(one) / 2 + 2, reach))
    .sort((one, other) => gap(one, at) - gap(other, at));
  return near.filter(
    (one) => gap(one, near[0].at) <= Math.max(pixelsAcross(one), pixelsAcross(near[0])) / 2,
  );
}

stage.addEventListener("focusin", ({ target }) => {
  const one = tokenOf(target);
  if (!one) return;
  tabStop = one.id;
  for (const other of tokens('[tabindex="0"]')) other.element.tabIndex = -1;
  one.element.tabIndex = 0;
});
listen("scene:drawn", spaceCaptions);
