// What only this browser sees: a move being aimed, the ruler, and rings round chosen tokens.
import { stageRoom, tokenPixels, toScreen } from "./camera.js";
import { clamp } from "./floor.js";

const marks = document.getElementById("mat-marks");

function add(tag, attributes) {
  const element = document.createElementNS(marks.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return marks.appendChild(element);
}

export const clear = () => marks.replaceChildren();

export function ring(at, kind) {
  const [cx, cy] = toScreen(at);
  const r = tokenPixels() * 0.62 + 2;
  add("circle", { cx, cy, r, class: kind });
  if (kind === "aimed") add("path", { class: kind, d: `M${cx - r - 5} ${cy}h8M${cx + r + 5} ${cy}h-8M${cx} ${cy - r - 5}v8` });
}

export function line(from, to, kind) {
  const [start, [cx, cy]] = [toScreen(from), toScreen(to)];
  for (const style of ["halo", kind]) add("path", { class: style, d: `M${start}L${cx} ${cy}` });
  add("circle", { cx, cy, r: kind === "ruler" ? 4 : tokenPixels() / 2, class: `ghost ${kind}` });
}

export function box({ from, to, shape }) {
  const [[left, top], [right, bottom]] = [toScreen(from), toScreen(to)];
  const [width, height] = [Math.abs(right - left), Math.abs(bottom - top)];
  const corners = shape === "round" ? { rx: width / 2, ry: height / 2 } : {};
  add("rect", { x: Math.min(left, right), y: Math.min(top, bottom), width, height, class: "picked", ...corners });
}

/** Well above the point, where a finger does not cover it. */
export function caption(at, words) {
  const [x, y] = toScreen(at);
  const back = add("rect", { class: "plate", height: 22, rx: 6 });
  const text = Object.assign(add("text", {}), { textContent: words });
  const half = text.getComputedTextLength() / 2 + 7;
  const [middle, level] = [clamp(x, half, stageRoom()[0] - half), y > 60 ? y - 44 : y + 44];
  for (const [name, value] of Object.entries({ x: middle - half, y: level - 11, width: 2 * half })) back.setAttribute(name, value);
  text.setAttribute("transform", `translate(${middle} ${level})`);
}
