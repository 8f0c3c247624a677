// Sending a picture for the floor. It is a file, so it cannot travel as a command.
import { closeDialog } from "../dialog.js";
import { clearProblem, refusalOf, showProblem } from "../refusals.js";
import { on } from "../widgets.js";

/** Resolves to the problem, if there is one. */
async function upload(form) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf, "HX-Request": "true" };
  const response = await fetch(form.action, { method: "POST", headers, body: new FormData(form) });
  return response.ok ? null : refusalOf(response);
}

on("submit", "#mat-upload", async (form, event) => {
  event.preventDefault();
  const button = form.querySelector("[type=submit]");
  const label = button.textContent;
  clearProblem(form);
  button.setAttribute("aria-busy", "true");
  button.textContent = "Uploading…";
  const problem = await upload(form).catch(() => ({ reason: "The picture did not get through. Try again.", field: "picture" }));
  button.removeAttribute("aria-busy");
  button.textContent = label;
  if (problem) showProblem(form, { ...problem, field: problem.field ?? "picture" });
  else if (form.isConnected) closeDialog({ done: true });
});
