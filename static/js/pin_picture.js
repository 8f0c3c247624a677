// A note's picture stays in the browser until Pin it is pressed, and then goes with the text.
import { closeDialog } from "./dialog.js";
import { sendDraft } from "./drafts.js";
import { clearProblem, refusalOf, showProblem, UNREACHABLE } from "./refusals.js";
import { route } from "./routes.js";

/**
 * Resolves to the refusal, if there is one.
 * @param {HTMLFormElement} form
 */
async function upload(form) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf ?? "", "HX-Request": "true" };
  try {
    const body = new FormData(form);
    const response = await fetch(route("pin-picture"), { method: "POST", headers, body });
    return response.ok ? null : { field: "picture", ...(await refusalOf(response)) };
  } catch {
    return { field: "picture", reason: UNREACHABLE };
  }
}

/** @param {SubmitEvent} event */
async function pinWithPicture(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || !form.matches("#pin")) return;
  /** @type {HTMLInputElement | null} */
  const field = form.querySelector("input[type=file]");
  const unpins = submitter?.dataset.with?.includes("picture");
  if (!field?.files?.length || unpins) return;
  event.preventDefault();
  event.stopPropagation(); // a file cannot travel as a command
  clearProblem(form);
  const finishDraft = sendDraft(form);
  submitter?.setAttribute("aria-busy", "true");
  const refusal = await upload(form);
  submitter?.removeAttribute("aria-busy");
  if (refusal) return showProblem(form, refusal);
  finishDraft();
  if (form.isConnected) closeDialog();
}

document.addEventListener("submit", pinWithPicture, true);
