// The one dialog. Its contents come from the server, and a live one follows the table.
import { catchBack } from "./back_button.js";
import { forgetDrafts, restoreDrafts } from "./drafts.js";
import { noteOpening } from "./fields.js";
import { reasonOf, toast, UNREACHABLE } from "./refusals.js";
import { emit, morph, showPresence } from "./regions.js";
import { on } from "./widgets.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
let latestAsk = 0;

export const shownDialog = () => (dialog.open ? dialog.dataset.shown : "");
const isLive = () => body.querySelector("[data-live]") !== null;

/** The HTML, or null if it failed or a later request has overtaken it. */
async function fetchDialog(name) {
  const ask = ++latestAsk;
  const response = await fetch(`dialog/${name}`, { headers: { "HX-Request": "true" } }).catch(() => null);
  const text = await (response?.ok ? response.text().catch(() => null) : response && reasonOf(response));
  if (ask !== latestAsk) return null;
  if (response?.ok && text !== null) return text;
  if (response?.status === 409) closeDialog(); // its subject has left the table
  toast(text ?? UNREACHABLE);
  return null;
}

let opening = false;

export async function openDialog(name) {
  opening = true;
  const version = document.body.dataset.version;
  const html = await fetchDialog(name).finally(() => { opening = false; });
  if (html === null) return;
  dialog.dataset.shown = name;
  htmx.swap(body, html, { swapStyle: "innerHTML", settleDelay: 0 });
  body.querySelectorAll("form").forEach(noteOpening);
  restoreDrafts(body);
  if (version !== document.body.dataset.version) setTimeout(refresh);
  catchBack();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  document.getElementById("dialog-title").focus();
  showPresence();
  emit("table:dialog");
}

/** `done` says that what was typed in it has been sent. */
export function closeDialog({ done = false } = {}) {
  if (done) forgetDrafts(body);
  dialog.close();
}

async function refresh() {
  if (!dialog.open || !isLive() || opening) return;
  const html = await fetchDialog(shownDialog());
  if (html === null) return;
  morph(body, html);
  showPresence();
  emit("table:dialog");
}

on("click", "[data-dialog]", (button) => openDialog(button.dataset.dialog));
on("click", "[data-close]", () => closeDialog());
on("draft:discarded", "#dialog", () => openDialog(shownDialog()));
document.addEventListener("table:changed", refresh);
