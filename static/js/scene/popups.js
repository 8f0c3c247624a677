// Small panels that open at a token: the chooser for a stack, and the GM's menu.
import { pixelsAcross, stageRoom, toStage } from "./camera.js";
import { clamp, listen, part, stage, token } from "./floor.js";
import { clearArea } from "./framing.js";

/** @import { Token } from "./floor.js" */

const GAP = 8;
/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/**
 * Beside the token, on the side that has room, and clear of the action bar.
 * @param {HTMLElement} popup
 * @param {Pick<Token, "at" | "size">} one
 */
export function openAt(popup, one) {
  popup.hidden = false;
  const { from, to } = clearArea();
  popup.style.maxHeight = `${to[1] - from[1] - 2 * GAP}px`;
  const [[x, y], { offsetWidth: width, offsetHeight: height }] = [toStage(one.at), popup];
  const [away, room] = [Math.max(pixelsAcross(one) / 2, 22) + GAP, stageRoom()[0]];
  const fitsBeside = x + away + width < room || x - away - width > 0;
  const beside = [x + away + width < room ? x + away : x - away - width, y - height / 2];
  const under = [x - width / 2, y + away + height < to[1] ? y + away : y - away - height];
  const [left, top] = fitsBeside ? beside : under;
  popup.style.left = `${clamp(left, GAP, room - width - GAP)}px`;
  popup.style.top = `${clamp(top, from[1] + GAP, to[1] - height - GAP)}px`;
}

/**
 * Arrows go between its buttons, and Escape closes it.
 * @param {HTMLElement} popup
 * @param {() => void} close
 */
export function takeKeys(popup, close) {
  popup.addEventListener("keydown", (event) => {
    const buttons = [...popup.querySelectorAll("button")].filter((button) => button.offsetParent);
    const step = STEPS[event.key];
    const now = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (step) buttons.at((now + step) % buttons.length)?.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

const chooser = part("scene-chooser");

export function closeChooser() {
  if (chooser.contains(document.activeElement)) stage.focus({ preventScroll: true });
  chooser.hidden = true;
  part("scene-around").ariaExpanded = "false";
}

/**
 * A button that puts the chooser away.
 * @param {string} words
 * @param {() => unknown} then
 */
export function choice(words, then) {
  const button = Object.assign(document.createElement("button"), { className: "stacked" });
  button.textContent = words;
  button.addEventListener("click", () => {
    closeChooser();
    then();
  });
  return button;
}

/**
 * A few buttons beside a place.
 * @param {Pick<Token, "at" | "size">} place
 * @param {[words: string, then: () => unknown][]} choices
 */
export function ask(place, choices, takesFocus = false) {
  chooser.replaceChildren(...choices.map(([words, then]) => choice(words, then)));
  openAt(chooser, place);
  if (takesFocus) chooser.querySelector("button")?.focus({ preventScroll: true });
}

/** @param {HTMLElement} element A token's. */
export function faceOf(element) {
  const src = element.querySelector("img")?.src;
  return Object.assign(new Image(), { src, alt: "", className: "stacked-face" });
}

/**
 * Asks which, if there is more than one.
 * @param {string[]} stack
 * @param {(one: Token) => void} then
 */
export function choose(stack, then) {
  const among = stack.flatMap((who) => token(who) ?? []);
  if (among.length < 2) return among.forEach(then);
  const buttons = among.map(({ id, name, element }) => {
    const button = choice(name, () => choose([id], then));
    button.prepend(faceOf(element));
    return button;
  });
  chooser.replaceChildren(...buttons);
  openAt(chooser, among[0]);
}

takeKeys(chooser, closeChooser);
stage.addEventListener("pointerdown", closeChooser);
for (const name of ["scene:tool", "move-dropped"]) listen(name, closeChooser);
