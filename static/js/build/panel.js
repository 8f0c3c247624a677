// What the building tools share: the line that says what to do, their forms, and sending.
import { command } from "../commands.js";
import { clearProblem, showProblem, toast } from "../refusals.js";
import { floor, part } from "../scene/floor.js";
import { sketch } from "../scene/sketch.js";

/** @param {string} words */
export function hint(words) {
  const line = part("build-hint");
  if (line.textContent !== words) line.textContent = words; // or it is read out again
}

/** @param {import("../scene/sketch.js").Shape[]} shapes In place of what was drawn before. */
export function draw(shapes) {
  sketch("build", shapes);
}

/** @type {{ form: HTMLFormElement, submit: () => unknown, isUnsaved: () => boolean }[]} */
const forms = [];

/** Saves what the open form holds. Resolves to false if that was refused. */
export async function finish() {
  const open = forms.find(({ form, isUnsaved }) => !form.hidden && isUnsaved());
  await open?.submit();
  return !open?.form.querySelector("[data-refusal]");
}

/**
 * A tool's form.
 * @param {string} tool
 * @param {() => unknown} submit
 */
export function formOf(tool, submit, isUnsaved = () => false) {
  const form = /** @type {HTMLFormElement} */ (part(`build-${tool}`));
  forms.push({ form, submit, isUnsaved });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return form;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const field = (form, name) =>
  /** @type {HTMLInputElement} */ (form.querySelector(`[name=${name}]`));

/**
 * A row of buttons of which one is pressed.
 * @param {string} id
 * @param {(value: string, isByKey: boolean) => void} choose
 */
export function choice(id, choose) {
  const buttons = [...part(id).querySelectorAll("button")];
  for (const button of buttons) {
    button.addEventListener("click", ({ detail }) => {
      for (const one of buttons) one.ariaPressed = `${one === button}`;
      choose(button.value, !detail);
    });
  }
}

/** @param {HTMLFormElement} form */
export function putAway(form) {
  if (form.contains(document.activeElement)) part("scene-stage").focus({ preventScroll: true });
  form.hidden = true;
  clearProblem(form);
  draw([]);
}

/**
 * Resolves to whether it was done, and by then the page shows it. It names its scene, since
 * another may be shown before it arrives.
 * @param {object} wanted
 * @param {HTMLFormElement} [form] Where a refusal belongs.
 */
export async function send(wanted, form) {
  if (form) clearProblem(form);
  const answer = await command({ ...wanted, scene: floor()?.id }, form?.querySelector(".go"));
  if (answer?.ok === false) {
    if (form && !form.hidden) showProblem(form, answer);
    else toast(answer.reason);
  }
  return Boolean(answer?.ok);
}
