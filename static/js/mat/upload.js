// Sending a picture for the floor. It is a file, so it cannot travel as a command.
import { closeDialog } from "../dialog.js";
import { clearProblem, showProblem } from "../problems.js";
import { on } from "../widgets.js";

/** Resolves to the problem, if there is one. */
async function upload(form) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf, "HX-Request": "true" };
  const response = await fetch(form.action, { method: "POST", headers, body: new FormData(form) });
  if (response.ok) return null;
  const type = response.headers.get("Content-Type") ?? "";
  if (type.startsWith("application/json")) return response.json();
  // Anything but our own sentence comes from a proxy on the way.
  const reason = type.startsWith("text/plain") ? await response.text() : `The picture did not get through (${response.status}). It may be too large.`;
  return { reason, field: "picture" };
}

on("submit", "#mat-upload", async (form, event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  if (button.hasAttribute("aria-busy")) return;
  const label = button.textContent;
  clearProblem(form);
  button.setAttribute("aria-busy", "true");
  button.textContent = "Uploading…";
  const problem = await upload(form).catch(() => ({ reason: "The picture did not get through. Try again.", field: "picture" }));
  button.removeAttribute("aria-busy");
  button.textContent = label;
  if (problem) showProblem(form, new Map([...form.elements].map((field) => [field.name, field])), problem);
  else if (form.isConnected) closeDialog({ done: true });
});
