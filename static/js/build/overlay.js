// Many lines in one element, for what has too many parts to sketch: picked walls, a brush stroke.
import { toLayer } from "../scene/camera.js";
import { listen, part } from "../scene/floor.js";

/** @import { Point } from "../scene/floor.js" */

const SVG = "http://www.w3.org/2000/svg";
const sheet = document.createElementNS(SVG, "svg");
const path = sheet.appendChild(document.createElementNS(SVG, "path"));

const follow = () => path.setAttribute("transform", `scale(${toLayer([1, 0])[0]})`);

/**
 * In place of what was drawn before.
 * @param {Point[][]} lines
 * @param {string} [kind] A class.
 * @param {number} [width] In the game's unit, unless the class sets one.
 */
export function overlay(lines, kind = "", width = 0) {
  if (!lines.length) return sheet.remove();
  sheet.setAttribute("class", `build-overlay over ${kind}`);
  path.setAttribute("d", lines.map((line) => `M${line.join(" ")}`).join(""));
  path.setAttribute("stroke-width", `${width}`);
  follow();
  if (!sheet.isConnected) part("scene-sketches").append(sheet);
}

listen("scene:drawn", follow);
