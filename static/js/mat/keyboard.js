// The mat by keyboard: arrows aim from the focused token, or pan when there is none to aim from.
import { shortcutOf } from "../shortcuts.js";
import { bringIntoView, fit, panBy, zoomBy } from "./camera.js";
import { floor, principal, stage, tokenOf, tokens } from "./floor.js";
import { aim, finish, heldStroke, heldTool, letGo, strokeFrom, takeTool, tapToken } from "./hand.js";
import { abandon } from "./pointer.js";
import { wordsFor } from "./strokes.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN = 40; // pixels

const keyed = () => (heldStroke()?.isKeyed ? heldStroke() : null);

function step(one, direction, isLong) {
  const stroke = keyed() ?? (one && strokeFrom(one, one.at));
  if (!stroke) return panBy(direction.map((way) => -way * PAN));
  const stride = isLong ? 5 : 1;
  aim({ ...stroke, isKeyed: true, to: stroke.to.map((value, axis) => value + direction[axis] * stride) });
  aim(heldStroke(), `${wordsFor(heldStroke())}. Enter to finish, Escape to cancel.`);
  bringIntoView(heldStroke().to);
}

function press(one) {
  if (keyed()) finish();
  else if (one) tapToken(one);
}

function cancel() {
  if (heldTool() && !heldStroke()) takeTool("");
  abandon();
  letGo();
}

const KEYS = { Enter: press, " ": press, Escape: cancel, "+": () => zoomBy(1.4), "=": () => zoomBy(1.4), "-": () => zoomBy(1 / 1.4), 0: fit };
const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input:not([type=radio], [type=checkbox]), select, textarea, dialog"));

stage.addEventListener("keydown", (event) => {
  if (!isPlain(event) || event.target.closest("#mat-drawing")) return;
  const one = tokenOf(event.target);
  if (event.key in ARROWS) step(one, ARROWS[event.key], event.shiftKey);
  else if (shortcutOf(event) in KEYS) KEYS[shortcutOf(event)](one);
  else return;
  event.preventDefault();
});

stage.addEventListener("focusin", ({ target }) => {
  if (target.matches(".token:focus-visible")) bringIntoView(tokenOf(target).at);
});
stage.addEventListener("focusout", () => keyed() && aim(null));

document.addEventListener("keydown", (event) => {
  if (shortcutOf(event) === "m" && floor() && isPlain(event)) ((principal() ?? tokens()[0])?.element ?? stage).focus();
});
