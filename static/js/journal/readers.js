// Choosing who reads a page, or is shown it: everyone, or some seats.
import { command } from "../commands.js";
import { closeDialog, openDialog } from "../dialog.js";
import { toast } from "../refusals.js";
import { on } from "../widgets.js";

/**
 * @param {string} name
 * @returns {HTMLInputElement[]}
 */
function ticked(name) {
  return Array.from(document.querySelectorAll(`#page-readers [name=${name}]:checked`));
}

on("change", "#page-readers .choice input", (/** @type {HTMLInputElement} */ box) => {
  for (const other of ticked(box.name === "all" ? "to" : "all")) other.checked = false;
});

on("click", "[data-send-readers]", async (/** @type {HTMLElement} */ button) => {
  const chooser = /** @type {HTMLElement} */ (button.closest("#page-readers"));
  const { send = "", then = "" } = chooser.dataset;
  const to = ticked("all").length ? "all" : ticked("to").map((box) => box.value);
  const writing = ticked("writable").length ? { writable: true } : {};
  const answer = await command({ ...JSON.parse(send), to, ...writing }, button);
  if (answer && !answer.ok) toast(answer.reason);
  if (!answer?.ok || !chooser.isConnected) return;
  if (then === "close") closeDialog();
  else openDialog(then);
});
