// The tool in the user's hand. Fingers, the mouse and the keyboard all end in its few methods.
import { emit } from "../regions.js";
import { on } from "../widgets.js";
import { frame, part } from "./floor.js";

/** @import { Point } from "./floor.js" */
/**
 * @typedef {object} Press
 * @property {string[]} stack The tokens under it, nearest first.
 * @property {boolean} [byKeyboard]
 */
/**
 * @typedef {object} Tool
 * @property {string} name Empty for the one that plays.
 * @property {string} [hint]
 * @property {(at: Point, who: string | undefined, press: Press) => unknown} [tap]
 * @property {(from: Point, press: Press) => unknown} [grab] False leaves the drag to pan.
 * @property {(from: Point, to: Point) => unknown} [drag]
 * @property {(from: Point, to: Point, press: Press) => unknown} [drop]
 * @property {(at: Point | null) => unknown} [hover]
 * @property {(at: Point) => unknown} [erase]
 * @property {() => unknown} [cancel]
 * @property {() => unknown} [take]
 * @property {() => unknown} [leave]
 */

const SAID_MS = 6000;

/** @type {Map<string, Tool>} */
const tools = new Map();
let held = "";
let fading = 0;

/** @param {Tool} tool */
export function registerTool(tool) {
  tools.set(tool.name, tool);
  if (held && tool.name === held) takeTool(held);
}

/** @param {string} name */
export const toolNamed = (name) => tools.get(name);
/** @returns {Tool} */
export const heldTool = () => tools.get(held) ?? { name: held };

/** @param {string} words For the hint line, which goes back to the tool's own after a while. */
export function say(words) {
  part("scene-hint").textContent = words || (heldTool().hint ?? "");
  clearTimeout(fading);
  if (words) fading = setTimeout(say, SAID_MS, "");
}

/** @param {string} words For a screen reader alone. */
export function announce(words) {
  part("scene-announcer").textContent = words;
}

/** @param {string} name */
export function takeTool(name) {
  heldTool().cancel?.();
  heldTool().leave?.();
  held = name;
  frame.dataset.holding = name;
  for (const button of document.querySelectorAll("[data-tool]")) {
    button.ariaPressed = `${button.getAttribute("data-tool") === name}`;
  }
  for (const options of document.querySelectorAll("[data-for-tool]")) {
    options.toggleAttribute("hidden", options.getAttribute("data-for-tool") !== name);
  }
  say("");
  heldTool().take?.();
  emit("scene:tool", name);
}

on("click", "[data-tool]", (/** @type {HTMLElement} */ button, /** @type {MouseEvent} */ click) => {
  takeTool(button.dataset.tool === held ? "" : (button.dataset.tool ?? ""));
  // Pressed by key, so the arrows are wanted next.
  if (held && !click.detail) part("scene-stage").focus();
});
