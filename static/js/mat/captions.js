// Names under tokens. One that would run into a token, or into a weightier name, is left out.
import { tokenPixels, toScreen } from "./camera.js";
import { stage, tokens } from "./floor.js";

const [DROP, HEIGHT] = [11, 12]; // pixels from a token's edge to the middle of its name, and how tall that is
const WEIGHTS = ["[aria-current]", "[data-mine]", ".heroes:not(.is-down, .is-dead)", ":not(.is-down, .is-dead)", "*"];
const pen = document.createElement("canvas").getContext("2d");

const rank = ({ element }) => WEIGHTS.findIndex((kind) => element.matches(kind));
const meets = (one, other) => one.middle.every((value, axis) => Math.abs(value - other.middle[axis]) < (one.size[axis] + other.size[axis]) / 2);

export function spaceCaptions() {
  const all = tokens().sort((one, other) => rank(one) - rank(other));
  if (!all.length) return;
  const [across, style] = [tokenPixels(), getComputedStyle(stage.querySelector(".token text"))];
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const taken = all.map(({ at }) => ({ middle: toScreen(at), size: [across, across] }));
  all.forEach(({ element }, index) => {
    const [x, y] = taken[index].middle;
    const caption = { middle: [x, y + across / 2 + DROP], size: [pen.measureText(element.lastElementChild.textContent).width + 4, HEIGHT] };
    const isCrowded = taken.some((other) => meets(caption, other));
    element.classList.toggle("crowded", isCrowded);
    if (!isCrowded) taken.push(caption);
  });
}
