// Speaking as a character. The choice is kept beside the unsent line, so a reload changes neither.
import { closeDialog } from "./dialog.js";
import * as storage from "./drafts/storage.js";
import { on } from "./widgets.js";

/** @typedef {{ who?: string, voice?: string }} Choice */

const SUBJECT = "voice";
const REDRAW_MS = 1500;

const chat = /** @type {HTMLFormElement} */ (document.getElementById("chat"));
const mark = /** @type {HTMLElement} */ (document.getElementById("speaking"));
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (chat.elements.namedItem(name));

/** The query that names the speaker, or "" for the seat itself. */
let query = "";
let drawn = "";
let isWaiting = false;

/** The speaker may have been renamed, revealed or removed. */
async function redraw() {
  const asked = query;
  if (!asked) return;
  try {
    const response = await fetch(`${mark.dataset.address}?${asked}`);
    const html = await response.text();
    if (asked !== query || response.status >= 500) return;
    // A line that was meant for someone who has left is refused, and not said as the seat's own.
    if (!response.ok) return field("text").value ? undefined : speakAs({});
    if (html !== drawn) htmx.swap(mark, html, { swapStyle: "innerHTML" });
    drawn = html;
  } catch {
    // The next change at the table asks again.
  }
}

/**
 * @param {Choice} choice
 * @param {string} name Shown until the server has drawn it.
 */
function speakAs(choice, name = "a character") {
  const { who = "", voice = "" } = choice;
  [field("who").value, field("voice").value] = [who, voice];
  query = who || voice ? String(new URLSearchParams({ who, voice })) : "";
  drawn = "";
  mark.textContent = query && `As ${name}`;
  mark.hidden = !query;
  if (query) storage.save(SUBJECT, /** @type {any} */ (choice));
  else storage.remove(SUBJECT);
  redraw();
}

/**
 * @param {Choice} choice
 * @param {string} [name]
 */
function choose(choice, name) {
  speakAs(choice, name);
  closeDialog({ done: true });
  field("text").focus();
}

on("click", "[data-speak-as]", (/** @type {HTMLElement} */ button) => {
  choose({ who: button.dataset.speakAs }, button.querySelector("b")?.textContent ?? "");
});

on("submit", "#other-voice", (/** @type {HTMLFormElement} */ form, /** @type {Event} */ event) => {
  event.preventDefault();
  const voice = String(new FormData(form).get("voice")).trim();
  choose({ voice }, voice);
});

document.addEventListener("table:changed", () => {
  if (isWaiting || !query) return;
  isWaiting = true;
  setTimeout(() => {
    isWaiting = false;
    redraw();
  }, REDRAW_MS);
});

speakAs(/** @type {Choice} */ (storage.load(SUBJECT) ?? {}));
