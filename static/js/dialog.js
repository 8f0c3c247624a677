// The one dialog. htmx fetches its contents, and a live one follows the table.
//
// A push may redraw an opener before its answer comes, so every request is made by one loader
// instead. There a later request also replaces an earlier one.
import { forgetDrafts, restoreDrafts } from "./drafts.js";
import { noteOpening } from "./fields.js";
import { emit, shownVersion, showPresence } from "./regions.js";
import { route } from "./routes.js";

const SUBJECT_HAS_LEFT = 409;
const DIALOGS = route("dialog");

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));
const body = /** @type {HTMLElement} */ (document.getElementById("dialog-body"));
const loader = /** @type {HTMLElement} */ (document.getElementById("dialog-loader"));

/** How many dialogs have been asked for and have not come. A refresh must not replace them. */
let opening = 0;

/** The open dialog's name and query, such as "character?who=cy", or "" if it is closed. */
export function shownDialog() {
  return dialog.open ? (dialog.dataset.shown ?? "") : "";
}

/**
 * Resolves to whether it was drawn. refusals.js says why not.
 * @param {string} name
 * @param {"innerHTML" | "morph"} swap
 * @returns {Promise<boolean>}
 */
function load(name, swap) {
  return new Promise((resolve) => {
    const unanswered = () => resolve(false);
    htmx.ajax("get", DIALOGS + name, { source: loader, target: body, swap }).catch(unanswered);
    // Only now, since the request that this one replaces has just ended with the same event.
    loader.addEventListener(
      "htmx:afterRequest",
      (event) => resolve(Boolean(/** @type {CustomEvent} */ (event).detail.successful)),
      { once: true },
    );
  });
}

function announceDrawn() {
  showPresence();
  emit("table:dialog");
}

/** @param {string} name With its query, if it has one. */
export async function openDialog(name) {
  const version = shownVersion();
  opening += 1;
  const isDrawn = await load(name, "innerHTML");
  opening -= 1;
  if (!isDrawn) return;
  dialog.dataset.shown = name;
  body.querySelectorAll("form").forEach(noteOpening);
  restoreDrafts(body);
  if (version !== shownVersion()) setTimeout(refresh);
  catchBack();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  document.getElementById("dialog-title")?.focus();
  announceDrawn();
}

/** `done` says that what was typed in it has been sent. */
export function closeDialog({ done = false } = {}) {
  if (done) forgetDrafts(body);
  dialog.close();
}

async function refresh() {
  if (!dialog.open || opening || !body.querySelector("[data-live]")) return;
  if (await load(shownDialog(), "morph")) announceDrawn();
}

// htmx asks this before every request.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, path } = /** @type {CustomEvent} */ (event).detail;
  if (elt === loader || !path.startsWith(DIALOGS)) return;
  event.preventDefault();
  // With `data-ticks`, an opener hands on whoever is ticked in the field of that name.
  const ticked = body.querySelectorAll(`[name="${elt.dataset.ticks ?? ""}"]:checked`);
  const who = [...ticked].map((tick) => `&who=${tick.getAttribute("value")}`);
  openDialog(path.slice(DIALOGS.length) + who.join(""));
});

loader.addEventListener("htmx:responseError", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.xhr.status === SUBJECT_HAS_LEFT) closeDialog();
});

dialog.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-close]")) closeDialog();
  // A fold at the foot would open out of sight.
  const fold = target instanceof Element && target.closest(".fold > summary")?.parentElement;
  if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});
dialog.addEventListener("draft:discarded", () => openDialog(shownDialog()));
document.addEventListener("table:changed", refresh);

// Back closes an open dialog, and otherwise leaves the table as usual.
//
// Opening a dialog adds one spare entry to the history. Closing it by hand leaves the entry there,
// since going back from a script would cancel a link that was pressed meanwhile.

/** Call as a dialog opens. */
export function catchBack() {
  if (history.state?.entry === "spare") return;
  history.replaceState({ entry: "table" }, "");
  history.pushState({ entry: "spare" }, "");
}

addEventListener("popstate", ({ state }) => {
  if (state?.entry !== "table") return;
  const open = [...document.querySelectorAll("dialog")].filter((one) => one.open);
  if (!open.length) return history.back();
  open.pop()?.close();
  if (open.length) catchBack(); // a handout lay over another dialog
});
