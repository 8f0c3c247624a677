// Buttons and forms with `data-command` send it to the table, and show that they are waiting.
import { showClash } from "./clashes.js";
import { send } from "./connection.js";
import { closeDialog, openDialog, shownDialog } from "./dialog.js";
import { sendDraft } from "./drafts.js";
import { readForm, withoutUnchanged } from "./fields.js";
import { clearProblem, showProblem, toast } from "./refusals.js";
import { emit } from "./regions.js";
import { on } from "./widgets.js";

const underway = new Set();

/** Resolves to the answer, or to null if the very same command is already on its way. */
export async function command(wanted, button) {
  const identity = JSON.stringify(wanted);
  if (underway.has(identity)) return null;
  underway.add(identity);
  const isTurn = Boolean(button?.closest("#now"));
  button?.setAttribute("aria-busy", "true");
  toast("");
  const answer = await send(wanted);
  underway.delete(identity);
  button?.removeAttribute("aria-busy");
  // The panel has just changed its size, and may have left the screen.
  if (isTurn && answer.ok) document.querySelector("#prompt [data-headline]")?.scrollIntoView({ block: "nearest" });
  return answer;
}

on("click", "button[data-command]", async (button) => {
  if (button.dataset.whyNot) return toast(button.dataset.whyNot);
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  const { done = "" } = button.dataset;
  const answer = await command(JSON.parse(button.dataset.command), button);
  if (answer) toast(answer.ok ? done : answer.reason);
});

on("submit", "form[data-command]", async (form, event) => {
  event.preventDefault();
  clearProblem(form);
  const { command: filled, places } = readForm(form);
  const { then } = form.dataset;
  const wanted = { ...withoutUnchanged(form, filled), ...JSON.parse(event.submitter?.dataset.with ?? "{}") };
  const [dialog, finishDraft] = [shownDialog(), sendDraft(form)];
  const answer = await command(wanted, event.submitter);
  if (!answer) return;
  if (!answer.ok) return showClash(form, answer) || showProblem(form, answer, places);
  finishDraft();
  // Someone who has left the dialog while waiting stays where they went.
  const next = dialog === shownDialog() && then;
  if (next === "close") closeDialog();
  else if (next) openDialog(next);
  emit("table:done");
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
});
