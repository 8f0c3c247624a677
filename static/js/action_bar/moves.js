// A place that is picked on the floor waits in the bar, and is gone to by the main button.
import { command } from "../commands.js";
import { toast } from "../refusals.js";
import { emit } from "../regions.js";
import { actor, step } from "./turn.js";
import { lossFrom } from "./warnings.js";

/**
 * @typedef {object} Proposal
 * @property {import("./warnings.js").Command} command
 * @property {string} distance
 * @property {string} [whyNot]
 * @property {boolean} [isDrag]
 * @property {boolean} [byKeyboard]
 */

let proposedAt = "";

const place = () => document.getElementById("bar-move");

function drop() {
  if (place()?.hasChildNodes()) emit("move-dropped");
}

/**
 * @param {string} words
 * @param {(button: HTMLButtonElement) => void} press
 */
function buttonFor(words, press) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.textContent = words;
  button.addEventListener("click", () => press(button));
  return button;
}

/** @param {Proposal} proposal */
function show({ command: move, distance, whyNot, byKeyboard }) {
  const loss = lossFrom(move);
  const line = document.createElement("p");
  line.className = whyNot || loss ? "warning" : "dim";
  line.setAttribute("role", "alert");
  line.textContent = whyNot || loss || "Tap somewhere else to change the way.";
  const go = buttonFor(`Move ${distance}${loss && !whyNot ? " anyway" : ""}`, async (button) => {
    if (whyNot) return;
    const answer = await command(move, button);
    if (answer?.ok) drop();
    else if (answer) toast(answer.reason);
  });
  go.className = "go";
  if (whyNot) go.setAttribute("aria-disabled", "true");
  place()?.replaceChildren(line, go, buttonFor("Cancel", drop));
  proposedAt = step();
  toast("");
  if (byKeyboard) go.focus();
}

document.addEventListener("move-proposed", (event) => {
  /** @type {Proposal} */
  const proposal = /** @type {CustomEvent} */ (event).detail;
  if (!place() || proposal.command.who !== actor()) return;
  if (proposal.isDrag && !proposal.whyNot && !lossFrom(proposal.command)) return;
  event.preventDefault();
  show(proposal);
});

document.addEventListener("move-dropped", () => {
  proposedAt = "";
  place()?.replaceChildren();
});

document.addEventListener("table:changed", () => {
  if (proposedAt && proposedAt !== step()) emit("move-dropped");
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.closest(".ways")) drop();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") drop();
});
