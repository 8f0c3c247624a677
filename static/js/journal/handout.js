// A handout fills the screen until the GM puts it away, or this device has left it.
//
// What is on show is part of the table's state, so it also reaches a phone that slept or reloads.
import { catchBack } from "../dialog.js";
import * as storage from "../drafts/storage.js";
import { morph } from "../regions.js";
import { route } from "../routes.js";
import { showTab } from "../screen.js";
import { request } from "./requests.js";

const SUBJECT = "handout";
const RETRY_MS = 3000;

const mark = /** @type {HTMLElement} */ (document.getElementById("on-show"));
const screen = document.createElement("dialog");
screen.id = "handout";
screen.setAttribute("aria-labelledby", "handout-title");
document.body.append(screen);

const styles = document.createElement("link");
styles.rel = "stylesheet";

/** When the latest handout that this device has left was shown. */
let left = Number(storage.load(SUBJECT) ?? 0);
/** When the one on the screen was shown. */
let shown = 0;
/** Which handout was last asked for, and as of which change. */
let asked = "";

function styled() {
  if (styles.sheet) return Promise.resolve();
  return new Promise((resolve, reject) => {
    Object.assign(styles, { onload: resolve, onerror: reject, href: mark.dataset.styles });
    document.head.append(styles);
  });
}

/** @param {string} html */
function draw(html, shownAt = 0) {
  const isNew = shownAt !== shown;
  shown = shownAt;
  if (isNew) screen.replaceChildren();
  morph(screen, html);
  if (!isNew) return;
  catchBack();
  if (!screen.open) screen.showModal();
  document.getElementById("handout-title")?.focus({ preventScroll: true });
}

async function follow() {
  const shownAt = Number(mark.dataset.shownAt ?? 0);
  const wanted = shownAt > left ? `${shownAt} ${mark.dataset.changedAt}` : "";
  if (wanted === asked) return;
  asked = wanted;
  if (!wanted) {
    shown = 0;
    return screen.close();
  }
  try {
    const [response] = await Promise.all([request(route("handout")), styled()]);
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    if (html && asked === wanted) draw(html, shownAt);
  } catch {
    if (asked === wanted) asked = "failed";
    setTimeout(follow, RETRY_MS);
  }
}

screen.addEventListener("close", () => {
  if (screen.open || !shown) return;
  [left, shown] = [shown, 0];
  storage.save(SUBJECT, /** @type {any} */ (left));
  follow();
});

// A link opens the table's own dialog, which would lie under this one if it were open already.
screen.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  screen.close();
  if (button.matches("[data-leave]")) showTab("table");
});

// Whoever is wanted at the table meanwhile is told so, on the button that leads there.
document.addEventListener("table:called", (event) => {
  const leave = screen.querySelector("[data-leave]");
  if (leave) leave.textContent = `▶ ${/** @type {CustomEvent} */ (event).detail.textContent}`;
});

document.addEventListener("table:changed", follow);
follow();
