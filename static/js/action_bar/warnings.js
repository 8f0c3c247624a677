// A press that would throw away work in hand only warns. The same press again goes ahead.
import { readForm } from "../fields.js";
import { toast } from "../refusals.js";
import { actor } from "./turn.js";

/** @typedef {Record<string, unknown>} Command */
/** @typedef {{ words: string, commands: string[], unless: Command[] }} Loss */

/** The command that has been warned of, for as long as the warning shows. */
let warned = { command: "", words: "" };

/**
 * @param {Command} command
 * @returns {string} What it would lose, in words, or nothing.
 */
export function lossFrom(command) {
  const written = document.getElementById("bar-loss")?.dataset.loss;
  if (!written || command.who !== actor()) return "";
  /** @type {Loss} */
  const { words, commands, unless } = JSON.parse(written);
  /** @param {Command} harmless */
  const matches = (harmless) =>
    Object.entries(harmless).every(([name, value]) => (command[name] ?? "") === value);
  return commands.includes(String(command.do)) && !unless.some(matches) ? words : "";
}

const isShowing = () =>
  [...document.querySelectorAll(".toast, #bar-notice")].some(
    ({ textContent }) => textContent && textContent === warned.words,
  );

/**
 * @param {Event} press
 * @param {Command} command
 */
function guard(press, command) {
  const loss = lossFrom(command);
  if (!loss || (JSON.stringify(command) === warned.command && isShowing())) return;
  press.preventDefault();
  press.stopImmediatePropagation();
  warned = { command: JSON.stringify(command), words: `${loss} Press again to go ahead.` };
  toast(warned.words, { stays: true });
}

function withdraw() {
  if (isShowing()) toast("");
}

document.addEventListener(
  "click",
  (click) => {
    const button = click.target instanceof Element && click.target.closest("button[data-command]");
    if (button) guard(click, JSON.parse(button.getAttribute("data-command") ?? "{}"));
  },
  true,
);

document.addEventListener(
  "submit",
  (submit) => {
    const form = submit.target;
    if (!(form instanceof HTMLFormElement && form.dataset.command)) return;
    const added = JSON.parse(submit.submitter?.dataset.with ?? "{}");
    guard(submit, { ...readForm(form).command, ...added });
  },
  true,
);

document.addEventListener("change", withdraw);
document.addEventListener("table:changed", () => {
  if (warned.command && !lossFrom(JSON.parse(warned.command))) withdraw();
});
