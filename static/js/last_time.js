// "Last time…", offered once on each device, on coming back after a session or as the next opens.
import * as storage from "./drafts/storage.js";

/** @typedef {{ number: string, at: number, wasNextOpen: boolean }} Offered */

const SUBJECT = "last-time";
const ONE_EVENING_MS = 6 * 60 * 60 * 1000;
const RETRY_MS = 5000;
const TICK_MS = 100;
const STAYS_MS = 120_000;
/** The TV's story stands still for this long at each end. */
const PAUSE_MS = 20_000;

const mark = /** @type {HTMLElement} */ (document.getElementById("last-session"));
const place = /** @type {HTMLElement} */ (document.getElementById("last-time-place"));
const offer = () => document.getElementById("last-time");
const isNextOpen = () => "nextOpen" in mark.dataset;
const isFighting = () => "fighting" in mark.dataset;

let offered = /** @type {Offered | undefined} */ (/** @type {unknown} */ (storage.load(SUBJECT)));
/** The session that is being offered, and for how long it has been in view. */
let [showing, shownMs, timer] = ["", 0, 0];
let wasFighting = isFighting();

/** Whoever read it as the session closed is still told it next week. */
function isOwed() {
  if (!offered || offered.number !== mark.dataset.number) return Boolean(mark.dataset.number);
  return isNextOpen() && !offered.wasNextOpen && Date.now() - offered.at > ONE_EVENING_MS;
}

/** @param {string} number */
function note(number) {
  offered = { number, at: Date.now(), wasNextOpen: isNextOpen() };
  storage.save(SUBJECT, /** @type {any} */ (offered));
}

function withdraw() {
  if (showing) note(showing);
  showing = "";
  clearInterval(timer);
  offer()?.remove();
}

/** It goes by itself in the end, but its time runs only while somebody could be reading. */
function tick() {
  if (document.hidden || offer()?.matches(":focus-within")) return;
  shownMs += TICK_MS;
  const story = offer()?.querySelector(".rolling");
  const length = story ? story.scrollHeight - story.clientHeight : 0;
  const rolled = Math.floor(Math.max(0, shownMs - PAUSE_MS) / TICK_MS);
  if (story && rolled && rolled <= length) story.scrollTop += 1;
  if (shownMs > Math.max(STAYS_MS, 2 * PAUSE_MS + length * TICK_MS)) withdraw();
}

async function makeOffer() {
  const number = mark.dataset.number ?? "";
  if (showing || !isOwed()) return;
  showing = number;
  try {
    const response = await fetch(mark.dataset.address ?? "");
    if (response.status >= 500) throw new Error(response.statusText);
    const html = response.ok ? await response.text() : "";
    if (showing !== number) return;
    if (!html) {
      showing = "";
      return;
    }
    htmx.swap(place, html, { swapStyle: "innerHTML" });
    [shownMs, timer] = [0, setInterval(tick, TICK_MS)];
  } catch {
    showing = "";
    setTimeout(makeOffer, RETRY_MS);
  }
}

let wasNextOpen = isNextOpen();

function follow() {
  const hasOpened = isNextOpen() && !wasNextOpen;
  if (showing && (showing !== mark.dataset.number || (isFighting() && !wasFighting))) withdraw();
  [wasNextOpen, wasFighting] = [isNextOpen(), isFighting()];
  if (!hasOpened) return;
  if (offered && !isOwed()) note(offered.number);
  makeOffer();
}

place.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-dismiss]")) withdraw();
});
// Only once the dialog has come, so a failed request leaves the offer to be tried again.
document.addEventListener("table:dialog", () => {
  if (document.querySelector("#dialog .recap")) withdraw();
});
document.addEventListener("table:changed", follow);

/** Call for a page that has just been loaded, and not for one that has watched a session close. */
export const welcomeBack = makeOffer;
