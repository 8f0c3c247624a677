// Walls: one tool, which draws or edits as its row of buttons says.
import { clearProblem } from "../refusals.js";
import { listen, part, stage } from "../scene/floor.js";
import { heldTool, registerTool } from "../scene/tools.js";
import { overlay } from "./overlay.js";
import { choice, draw, formOf, putAway } from "./panel.js";
import { DRAWING } from "./wall_drawing.js";
import { change, EDITING } from "./wall_editing.js";

/** @typedef {Omit<import("../scene/tools.js").Tool, "name"> & {follow?: () => void}} Mode */

/** @type {Record<string, Mode>} */
const MODES = { ...DRAWING, edit: EDITING };
const form = formOf("walls", change);
let mode = MODES.room;

function leave() {
  clearProblem(form);
  mode.leave?.();
  overlay([]);
  draw([]);
}

choice("wall-modes", (name, isByKey) => {
  leave();
  mode = MODES[name];
  mode.take?.();
  if (isByKey) (name === "edit" ? part("wall-list-opener") : stage).focus();
});

const isHeld = () => heldTool().name === "walls";
const finishLine = () => isHeld() && !part("wall-finish").hidden && mode.take?.();
part("wall-finish").addEventListener("click", () => {
  stage.focus({ preventScroll: true });
  finishLine();
});
stage.addEventListener("dblclick", finishLine);
listen("table:changed", () => isHeld() && mode.follow?.());

registerTool({
  name: "walls",
  take() {
    form.hidden = false;
    mode.take?.();
  },
  leave() {
    leave();
    putAway(form);
  },
  tap: (...given) => mode.tap?.(...given),
  grab: (...given) => mode.grab?.(...given),
  drag: (...given) => mode.drag?.(...given),
  drop: (...given) => mode.drop?.(...given),
  hover: (at) => mode.hover?.(at),
  cancel: () => mode.cancel?.(),
  erase: (at) => EDITING.erase?.(at),
});
