// A change of picture, size or kind goes with the warning that the GM has read. If it would move
// anything else, the table answers with a new warning, and the next press agrees to that.
import { command } from "../commands.js";
import { closeDialog, openDialog } from "../dialog.js";
import { sendDraft } from "../drafts.js";
import { readForm } from "../fields.js";
import { clearProblem, showProblem, toast } from "../refusals.js";

/** @param {SubmitEvent} event */
async function reshape(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && form.matches("[data-reshapes]"))) return;
  event.preventDefault();
  event.stopPropagation();
  clearProblem(form);
  const warning = /** @type {HTMLElement} */ (form.querySelector("[data-upset]"));
  const agreed = warning.textContent ?? "";
  const finishDraft = sendDraft(form);
  const answer = await command({ ...readForm(form).command, agreed }, submitter);
  if (!answer) return;
  if (!answer.ok && answer.field === "agreed") {
    warning.textContent = answer.reason;
    form.dataset.reshapes = "warned";
    return warning.scrollIntoView({ block: "nearest" });
  }
  if (!answer.ok) return showProblem(form, answer);
  finishDraft();
  if (form.closest("dialog[open]")) {
    if (form.dataset.then) await openDialog(form.dataset.then);
    else closeDialog();
  }
  toast(agreed && `Done. ${agreed}`);
}

document.addEventListener("submit", reshape, true);
document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("[data-reshapes]");
  if (!form) return;
  form.querySelector("[data-upset]")?.replaceChildren();
  form.setAttribute("data-reshapes", "");
});
