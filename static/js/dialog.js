// The one dialog. Its contents come from the server, and a live one follows the table.
import { forgetChoices } from "./choices.js";
import { noteOpening } from "./fields.js";
import { toast } from "./problems.js";
import { emit, morph, showPresence } from "./regions.js";
import { on } from "./widgets.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
let shown = "";
let isHalfFilled = false;
let latestAsk = 0;

const isLive = () => body.querySelector("[data-live]") !== null;

/** The HTML, or null if it failed or a later request has overtaken it. */
async function fetchDialog(name) {
  const ask = ++latestAsk;
  const response = await fetch(`dialog/${name}`, { headers: { "HX-Request": "true" } }).catch(() => null);
  const text = await response?.text().catch(() => null);
  if (ask !== latestAsk) return null;
  if (response?.ok) return text;
  if (response?.status === 409) closeDialog({ done: true }); // its subject has left the table
  toast(text ?? "The table cannot be reached just now.");
  return null;
}

let opening = false;

export async function openDialog(name, { afresh = false } = {}) {
  // A form that was closed half filled in comes back as it was left.
  if (afresh || name !== shown || !isHalfFilled || isLive()) {
    opening = true;
    const version = document.body.dataset.version;
    const html = await fetchDialog(name).finally(() => { opening = false; });
    if (html === null) return;
    forgetChoices(body);
    htmx.swap(body, html, { swapStyle: "innerHTML", settleDelay: 0 });
    body.querySelectorAll("form").forEach(noteOpening);
    [shown, isHalfFilled] = [name, false];
    if (version !== document.body.dataset.version) setTimeout(refresh);
  }
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  document.getElementById("dialog-title").focus();
  showPresence();
  emit("table:dialog");
}

export function closeDialog({ done = false } = {}) {
  if (done) isHalfFilled = false;
  dialog.close();
}

async function refresh() {
  if (!dialog.open || !isLive() || opening) return;
  const html = await fetchDialog(shown);
  if (html === null) return;
  morph(body, html);
  showPresence();
  emit("table:dialog");
}

on("click", "[data-dialog]", (button) => openDialog(button.dataset.dialog));
on("click", "[data-close]", () => closeDialog());
on("input", "#dialog", () => { isHalfFilled = true; });
document.addEventListener("table:changed", refresh);
