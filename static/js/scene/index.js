// The scene. The server draws it and judges every move; these modules look at it and point.
// What a page may never need is fetched on its first use.
import { showMarks } from "../marks.js";
import { emit } from "../regions.js";
import { on } from "../widgets.js";
import { floor, forgetTokens, frame, isGm, listen, mover, part, stage, tokens } from "./floor.js";
import { followTable, VIEWS } from "./framing.js";
import { clearSketches, sketch } from "./sketch.js";
import { dropped, placeTokens } from "./tokens.js";
import { registerTool, takeTool } from "./tools.js";

export { pixelsToUnits } from "./camera.js";
export { floor, labels, measure, obstacles, snap } from "./floor.js";
export { sketch } from "./sketch.js";
export { registerTool, say, takeTool } from "./tools.js";

/** @import { Token } from "./floor.js" */

const FALLEN = ".is-down, .is-dead";
const TYPING = "input:not([type=radio], [type=checkbox]), select, textarea, dialog";
const POINTING = ["down", "move", "up", "cancel", "enter", "leave"]
  .map((end) => `pointer${end}`)
  .concat("click", "wheel");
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

const withAims = onDemand(() => import("./aims.js"));
const withEffects = onDemand(() => import("./effects.js"));
const withKeyboard = onDemand(() => import("./keyboard.js"));
const withPointer = onDemand(() => import("./pointer.js"));
const withDoors = onDemand(() => Promise.all([import("./pointer.js"), import("./doors.js")]));
const withList = onDemand(() => import("./surroundings.js"));
const withSignals = onDemand(() => import("./signals.js"));

const withFog = onDemand(() => import("./fog.js"));
const withSightings = onDemand(() => import("./sightings.js"));

let hasFog = false;
let hasAimed = false;

/** @param {import("./aims.js").Aims | null} aims */
export function showAims(aims) {
  if (aims) hasAimed = true;
  if (hasAimed) withAims((module) => module.showAims(aims));
}

/** @param {import("./aims.js").Step[] | null} steps */
export function showPlan(steps) {
  if (steps) hasAimed = true;
  if (hasAimed) withAims((module) => module.showPlan(steps));
}

/** @type {Set<number>} */
const pressing = new Set();
let shown = floor();
let isFirst = true;
/** @type {Token[]} */
let before = [];
/** @type {Set<string>} */
let standing = new Set();

/** @param {boolean} isSameFloor */
function noticeChanges(isSameFloor) {
  const now = new Map(tokens().map(({ id, at }) => [id, `${at}`]));
  const moved = before.filter(({ id, at }) => now.get(id) !== `${at}` && !dropped.has(id));
  const fallen = tokens(FALLEN).flatMap(({ id }) => (standing.has(id) ? id : []));
  const earlier = new Set(before.map(({ id }) => id));
  const come = shown?.isWalled ? [...now.keys()].filter((id) => !earlier.has(id)) : [];
  const { attacks, blasts } = part("scene-attacks").dataset;
  const isShown = isSameFloor && !stillness.matches && !document.hidden;
  if (isShown && (moved.length || fallen.length || come.length || attacks)) {
    withEffects(({ showEffects }) => showEffects(moved, fallen, come, attacks ?? "[]"));
  }
  if (isShown && blasts) import("./blasts.js").then(({ showBlasts }) => showBlasts(blasts));
  delete part("scene-attacks").dataset.attacks;
  delete part("scene-attacks").dataset.blasts;
  [before, standing] = [tokens(), new Set(tokens(`:not(${FALLEN})`).map(({ id }) => id))];
}

function follow() {
  forgetTokens();
  const was = shown;
  shown = floor();
  const isSameScene = shown?.id === was?.id;
  if (!isSameScene) {
    emit("scene:changed");
    takeTool("");
    clearSketches();
  }
  placeTokens();
  if (shown && shown.fog !== "off") hasFog = true;
  if (hasFog) withFog(({ showFog }) => showFog());
  if (hasFog) withSightings(({ noticeSightings }) => noticeSightings());
  if (hasFog && isGm) import("./players_view.js");
  if (isGm && shown?.isWalled) withDoors(() => {}); // a right click cannot wait for it to load
  part("scene-around").hidden =
    !shown || (shown.fog === "off" && !stage.querySelector("[data-ends]"));
  followTable(pressing.size > 0 || stage.matches("[data-steered]"));
  const acting = mover();
  const kind = acting?.isBorrowed ? "reach borrowed" : "reach";
  sketch("reach", acting ? [{ ring: acting.at, radius: acting.reach, kind }] : []);
  noticeChanges(!isFirst && isSameScene && `${shown?.size}` === `${was?.size}`);
  isFirst = false;
}

// A push is applied at once, so this runs after it and before anything is painted.
listen("table:changing", () => {
  forgetTokens();
  queueMicrotask(follow);
});
listen("table:signal", (signal) => withSignals(({ showSignal }) => showSignal(signal)));

stage.addEventListener("pointerdown", ({ pointerId }) => {
  pressing.add(pointerId);
  stage.setPointerCapture(pointerId);
});
stage.addEventListener("lostpointercapture", ({ pointerId }) => pressing.delete(pointerId));
// The page must not zoom, and a menu that opens under a finger must not take the click that follows.
for (const type of ["wheel", "touchend"]) {
  stage.addEventListener(type, (event) => event.cancelable && event.preventDefault(), {
    passive: false,
  });
}
for (const type of POINTING) {
  /** @param {Event} event */
  const handle = (event) =>
    shown?.isWalled
      ? withDoors(([{ HANDLERS }]) => HANDLERS[type](event))
      : withPointer(({ HANDLERS }) => HANDLERS[type](event));
  stage.addEventListener(type, handle, { passive: true });
}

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
  // The whole floor's button and the action's take each other's place, and so the focus.
  const other = button.dataset.view === "whole" ? "action" : "whole";
  const successor = frame.querySelector(`[data-view=${other}]`);
  if (!button.offsetParent && successor instanceof HTMLElement) successor.focus();
  VIEWS[button.dataset.view ?? ""]();
});

part("scene-around").addEventListener("click", ({ detail }) =>
  withList(({ toggleList }) => toggleList(!detail)),
);
listen(
  "scene:list",
  () => part("scene-around").hidden || withList(({ toggleList }) => toggleList(true)),
);

// The GM's tools fold away. On a phone, where they lie in a row, they do so once one is chosen.
on("click", "#scene-tools button", (/** @type {HTMLElement} */ button) => {
  const fold = document.getElementById("scene-fold");
  const isRow = getComputedStyle(part("scene-tools")).flexDirection === "row";
  if (button === fold) fold.ariaExpanded = `${fold.ariaExpanded !== "true"}`;
  else if (fold && isRow) fold.ariaExpanded = "false";
});

showMarks();
follow();
