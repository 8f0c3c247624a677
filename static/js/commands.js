// Buttons and forms with `data-command` send it to the table, and show that they are waiting.
import { resetChoices } from "./choices.js";
import { send } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { readForm, withoutUnchanged } from "./fields.js";
import { clearProblem, showProblem, toast } from "./problems.js";
import { emit } from "./regions.js";
import { on } from "./widgets.js";

const underway = new Set();
const touched = new WeakSet();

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

// The panel changes so fast that a double tap's second half would land on the next turn's button.
let pressedAt = 0;
document.addEventListener("click", (event) => {
  if (!event.target.closest(":is(#now, #between, #asks) button")) return;
  if (event.detail > 1 && event.timeStamp - pressedAt < 400) {
    event.preventDefault();
    event.stopPropagation();
  } else pressedAt = event.timeStamp;
}, true);

on("click", "button[data-command]", async (button) => {
  if (button.dataset.whyNot) return toast(button.dataset.whyNot);
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  const { done = "" } = button.dataset;
  const answer = await command(JSON.parse(button.dataset.command), button);
  if (answer) toast(answer.ok ? done : answer.reason);
});

on("input", "form[data-command]", (form) => {
  touched.add(form);
  clearProblem(form);
});

on("submit", "form[data-command]", async (form, event) => {
  event.preventDefault();
  clearProblem(form);
  const { command: filled, places } = readForm(form);
  const { then } = form.dataset;
  const wanted = { ...withoutUnchanged(form, filled), ...JSON.parse(event.submitter?.dataset.with ?? "{}") };
  touched.delete(form);
  const answer = await command(wanted, event.submitter);
  if (!answer) return;
  if (!answer.ok) return showProblem(form, places, answer);
  // Someone who has typed on while waiting keeps what they typed.
  if (!touched.has(form)) resetChoices(form);
  if (then === "close") closeDialog({ done: true });
  else if (then) openDialog(then, { afresh: true });
  emit("table:done");
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
});
document.addEventListener("htmx:responseError", ({ detail }) => toast(detail.xhr.responseText));
document.addEventListener("htmx:sendError", () => toast("The table cannot be reached just now."));
