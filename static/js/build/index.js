// The GM's Build button and its panel. Only a GM's page loads this.
import "./entrance.js";
import "./fog.js";
import "./grid.js";
import "./obstacles.js";
import "./picture.js";
import "./reshaping.js";
import "./scale.js";
import "./walls.js";
import { openDialog } from "../dialog.js";
import { floor, listen, part } from "../scene/floor.js";
import { heldTool, takeTool } from "../scene/tools.js";
import { shortcutOf } from "../shortcuts.js";
import { hasLabelDraft } from "./labels.js";
import { finish, hint } from "./panel.js";

const panel = part("build");
/** @returns {HTMLElement | null} */
const opener = () => document.querySelector("[data-build]");
/** @param {string} name */
const isOurs = (name) =>
  [...panel.querySelectorAll("[data-tool]")].some((one) => one.getAttribute("data-tool") === name);

/** Opened by the Fog button during play, the panel has that tool alone. */
const isQuick = () => panel.hasAttribute("data-quick");

/** @param {boolean} isOpen */
function show(isOpen, isForFog = false) {
  if (panel.contains(document.activeElement)) opener()?.focus();
  panel.hidden = !isOpen;
  document.body.toggleAttribute("data-build-open", isOpen);
  panel.toggleAttribute("data-quick", isForFog);
  opener()?.setAttribute("aria-expanded", `${isOpen && !isForFog}`);
}

function open(tool = "") {
  if (!floor()) return openDialog("scene-settings"); // a backdrop has nothing to point at
  show(true);
  takeTool(tool);
  /** @type {HTMLElement | null} */
  const first = panel.querySelector("[data-tool]");
  first?.focus({ preventScroll: true });
}

function close() {
  show(false);
  if (isOurs(heldTool().name)) takeTool("");
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-build]") && (panel.hidden || isQuick()))
    open(hasLabelDraft() ? "label" : "");
  else if (target.closest("[data-build], #build-done") && (await finish())) close();
});

// Escape puts the tool down, and then closes the panel.
panel.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  if (heldTool().name) takeTool("");
  else close();
});

// As in any drawing program. A field keeps the keys for its own text.
document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && shortcutOf(event) === "z";
  if (!isUndo || panel.hidden || event.repeat) return;
  if (document.querySelector("dialog[open], textarea:focus, input:focus")) return;
  event.preventDefault();
  /** @type {HTMLElement | null} */
  const undo = document.querySelector("[data-key=u]");
  undo?.click();
});

listen("scene:tool", (name) => {
  if (name === "fog" && panel.hidden) show(true, true);
  else if (isQuick() && name !== "fog") show(false);
  else if (!name) hint("Pick a tool. Tokens can be dragged meanwhile.");
  else if (!isOurs(name)) show(false);
});
listen("table:changed", () => !(floor() || panel.hidden) && close());

const asked = /^#build-(scale|start)$/.exec(location.hash);
if (asked) {
  history.replaceState(null, "", location.pathname);
  if (floor()) open(asked[1] === "scale" ? "scale" : "");
}
