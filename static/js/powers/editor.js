// The editor of powers. Its draft is a value for each blank, from which the server draws the
// sentences and works out what the power would do.
import { settled, showClash } from "../clashes.js";
import { closeDialog, openDialog, shownDialog } from "../dialog.js";
import { forgetDrafts } from "../drafts.js";
import { clearProblem, showProblem, toast } from "../refusals.js";
import { morph } from "../regions.js";
import { post } from "./posting.js";

const TYPING_MS = 300;
const BLANKS = "[data-blank]";

let typing = 0;
/** The same for each try at one save, so that a save whose answer was lost is done once. */
let saveKey = "";

/** @param {EventTarget | null} target */
function editorOf(target) {
  const form = target instanceof Element && target.closest("#power-editor");
  return form instanceof HTMLFormElement ? form : null;
}

/** @param {HTMLFormElement} form */
const draftOf = (form) => /** @type {HTMLTextAreaElement} */ (form.querySelector("[data-unsent]"));

/** @param {HTMLFormElement} form */
function blanksOf(form) {
  /** @type {NodeListOf<HTMLElement>} */
  const blanks = form.querySelectorAll(BLANKS);
  return new Map([...blanks].map((blank) => [blank.dataset.blank ?? "", blank]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 */
function set(form, values) {
  const draft = draftOf(form);
  draft.value = JSON.stringify({ ...JSON.parse(draft.value), ...values });
  draft.dispatchEvent(new Event("input", { bubbles: true }));
  saveKey = "";
}

/**
 * An answer about an earlier draft is dropped: a later one is on its way.
 * @param {HTMLFormElement} form
 * @param {boolean} [isAskedFor] Whether a button was pressed for it.
 * @returns {Promise<boolean>} Whether it was drawn.
 */
async function redraw(form, isAskedFor) {
  clearTimeout(typing);
  const asked = draftOf(form).value;
  const answer = await post(form, { values: JSON.parse(asked) });
  if (!form.isConnected || draftOf(form).value !== asked) return false;
  const place = form.querySelector("#power-sentences");
  if ("reason" in answer) {
    // With no connection, Save says so, and the sentences are drawn when it is back.
    if (isAskedFor || !answer.isUnanswered) showProblem(form, answer, blanksOf(form));
  } else if (place && !place.querySelector("[data-clash]:not([hidden])")) {
    const invalid = place.querySelector("[aria-invalid]");
    morph(place, answer.text);
    if (place.querySelector("[data-refusal]")) invalid?.setAttribute("aria-invalid", "true");
  }
  return "text" in answer;
}

/** Call as a dialog is drawn. A restored draft needs its own sentences. */
export function startEditor() {
  const form = editorOf(document.getElementById("power-editor"));
  if (form && draftOf(form).value !== draftOf(form).defaultValue) redraw(form);
}

/** @param {HTMLFormElement} form */
const hideClash = (form) => form.querySelector("[data-clash]")?.setAttribute("hidden", "");

/** @param {Element} blank */
function valueIn(blank) {
  const isTicks = blank instanceof HTMLFieldSetElement;
  /** @type {Iterable<Element>} */
  const fields = isTicks ? blank.querySelectorAll(":checked") : [blank];
  return [...fields].map((field) => /** @type {HTMLInputElement} */ (field).value).join(" ");
}

document.addEventListener("input", ({ target }) => {
  const form = editorOf(target);
  const blank = target instanceof Element && target.closest(BLANKS);
  if (!(form && blank)) return;
  set(form, { [blank.getAttribute("data-blank") ?? ""]: valueIn(blank) });
  hideClash(form);
  if (blank instanceof HTMLSelectElement && blank.previousElementSibling) {
    blank.previousElementSibling.textContent = blank.selectedOptions[0].text;
  }
  clearTimeout(typing);
  typing = setTimeout(redraw, blank.matches("input, textarea") ? TYPING_MS : 0, form);
});

// A button adds or removes a clause. The focus goes to what it added, or else stays near.
document.addEventListener("click", async ({ target }) => {
  const form = editorOf(target);
  const button = target instanceof Element && target.closest("[data-set]");
  if (!(form && button)) return;
  const [before, card] = [blanksOf(form), button.closest(".power-card")];
  set(form, JSON.parse(button.getAttribute("data-set") ?? ""));
  hideClash(form);
  if (!(await redraw(form, true))) return;
  for (const fold of form.querySelectorAll("details")) fold.open = false;
  const added = [...blanksOf(form)].find(([key]) => !before.has(key))?.[1];
  const near = (card?.isConnected ? card : form).querySelector("select, summary, button");
  const next = added?.matches("#blank-name") ? null : (added ?? near);
  // On a phone, a field with the focus would put the keyboard over a pattern not yet read.
  const heading = document.getElementById("dialog-title");
  (next instanceof HTMLElement ? next : heading)?.focus();
});

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 * @param {boolean} replace Whether to overwrite a namesake in the library.
 */
async function save(form, button, replace = false) {
  saveKey ||= `power-${Math.random()}`;
  const [dialog, sent] = [shownDialog(), draftOf(form).value];
  const asked = { action: button.value, settled: settled(form), replace };
  button.setAttribute("aria-busy", "true");
  const answer = await post(form, {
    values: JSON.parse(sent),
    key: saveKey + button.value,
    ...asked,
  });
  button.removeAttribute("aria-busy");
  if (!("isUnanswered" in answer)) saveKey = "";
  if ("text" in answer) {
    const { then, done } = JSON.parse(answer.text);
    if (!then) return toast(done);
    if (draftOf(form).value === sent) forgetDrafts(form);
    if (dialog !== shownDialog()) return;
    return then === "close" ? closeDialog() : openDialog(then);
  }
  const { reason, field = "" } = answer;
  if (field === "replace" && confirm(`${reason} Replace it?`)) await save(form, button, true);
  else if (!showClash(form, { reason, field })) {
    showProblem(form, { reason, field: field === "replace" ? "name" : field }, blanksOf(form));
  }
}

document.addEventListener("submit", (event) => {
  const form = editorOf(event.target);
  if (!form) return;
  event.preventDefault();
  clearProblem(form);
  hideClash(form);
  if (event.submitter instanceof HTMLButtonElement) save(form, event.submitter);
});

// Enter ends the typing in a blank. Only its button saves the power.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key !== "Enter" || !(editorOf(target) && target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (matchMedia("(pointer: coarse)").matches) target.blur();
});

addEventListener("online", () => {
  const form = editorOf(document.getElementById("power-editor"));
  if (form) clearProblem(form);
  startEditor();
});
