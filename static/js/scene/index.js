// The scene. The server draws it and judges every move; these modules look at it and point.
// What a page may never need is fetched on its first use.
import "./play.js";
import { showMarks } from "../marks.js";
import { on } from "../widgets.js";
import { floor, forgetTokens, frame, listen, part, stage, tokens } from "./floor.js";
import { followTable, VIEWS } from "./framing.js";
import { dropped } from "./moves.js";
import { abandonGesture, isInHand } from "./pointer.js";
import { clearSketches } from "./sketch.js";
import { placeTokens } from "./tokens.js";
import { registerTool, takeTool } from "./tools.js";

export { showAims, showPlan } from "./aims.js";
export { pixelsToUnits } from "./camera.js";
export { floor, labels, measure, obstacles, snap } from "./floor.js";
export { sketch } from "./sketch.js";
export { registerTool, say, takeTool } from "./tools.js";

/** @import { Token } from "./floor.js" */

const FALLEN = ".is-down, .is-dead";
const TYPING = "input:not([type=radio], [type=checkbox]), select, textarea, dialog";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Calls that are made while it loads are kept, and run in order.
 * @template Module
 * @param {() => Promise<Module>} load
 */
function onDemand(load) {
  /** @type {Promise<Module> | undefined} */
  let loading;
  return (/** @type {(module: Module) => unknown} */ use) => {
    loading ??= load();
    loading.then(use);
  };
}

const withEffects = onDemand(() => import("./effects.js"));
const withKeyboard = onDemand(() => import("./keyboard.js"));
const withSignals = onDemand(() => import("./signals.js"));

let shown = floor()?.id;
/** @type {Token[]} */
let before = [];
/** @type {Set<string>} */
let standing = new Set();

/** @param {boolean} isSameScene */
function noticeChanges(isSameScene) {
  const now = new Map(tokens().map(({ id, at }) => [id, `${at}`]));
  const moved = before.filter(({ id, at }) => now.get(id) !== `${at}` && !dropped.has(id));
  const fallen = tokens(FALLEN).flatMap(({ id }) => (standing.has(id) ? id : []));
  const { attacks } = part("scene-attacks").dataset;
  const isShown = isSameScene && !stillness.matches && !document.hidden;
  if (isShown && (moved.length || fallen.length || attacks)) {
    withEffects(({ showEffects }) => showEffects(moved, fallen, attacks ?? "[]"));
  }
  delete part("scene-attacks").dataset.attacks;
  [before, standing] = [tokens(), new Set(tokens(`:not(${FALLEN})`).map(({ id }) => id))];
}

function follow() {
  forgetTokens();
  const isSameScene = floor()?.id === shown;
  shown = floor()?.id;
  if (!isSameScene) {
    abandonGesture();
    takeTool("");
    clearSketches();
  }
  placeTokens();
  followTable(isInHand() || stage.matches("[data-steered]"));
  noticeChanges(isSameScene);
}

// A push is applied at once, so this runs after it and before anything is painted.
listen("table:changing", () => {
  forgetTokens();
  queueMicrotask(follow);
});
listen("table:signal", (signal) => withSignals(({ showSignal }) => showSignal(signal)));

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest(TYPING);
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
  if (isPlain && !isTyping && stage.clientWidth) withKeyboard(({ press }) => press(event));
});

/**
 * @param {string} name
 * @param {string} hint
 * @param {("tap" | "drag" | "drop" | "cancel")[]} methods
 */
function registerSignal(name, hint, methods) {
  if (!frame.querySelector(`[data-tool=${name}]`)) return;
  const passedOn = methods.map((method) => [
    method,
    (/** @type {[any, any, any]} */ ...given) =>
      withSignals(({ TOOLS }) => TOOLS[name][method]?.(...given)),
  ]);
  registerTool({ name, hint, take: () => withSignals(() => {}), ...Object.fromEntries(passedOn) });
}

registerSignal("ruler", "Drag, or tap two points, to measure.", ["tap", "drag", "drop", "cancel"]);
registerSignal("ping", "Tap a place to point it out to everyone.", ["tap"]);

on("click", "[data-view]", (/** @type {HTMLElement} */ button) => {
  frame.dataset.viewing = button.dataset.view;
  VIEWS[button.dataset.view ?? ""]();
});

// On a phone the GM's tools fold away, and do so again once one is chosen.
on("click", "#scene-tools button", (/** @type {HTMLElement} */ button) => {
  const fold = document.getElementById("scene-fold");
  if (fold) fold.ariaExpanded = `${button === fold && fold.ariaExpanded !== "true"}`;
});

showMarks();
follow();
