// What this page has shown its user, and the offer to catch up on what it has not.
import { route } from "./routes.js";

const CONFIRM_EVERY = 2000;
const COOKIE_SECONDS = 600;

const { dataset } = document.body;
const place = document.getElementById("catch-up"); // spectators and the scene builder have none
const offer = () => document.getElementById("missed");

let seen = Number(dataset.version);
let wasCutOff = false;
let isAsking = false;
/** Whether an offer on the screen should be made again after a reload. */
let isOwed = true;
let confirmed = "";
let isResting = false;
/** @type {((message: string) => void) | null} */
let tell = null;

/** The version up to which the server may take everything as seen. */
export const seenVersion = () => Number((isOwed && offer()?.dataset.since) || seen);

/** An offer holds `seen` back, so `shown` then says that someone is looking all the same. */
const confirmation = () =>
  JSON.stringify({ seen: seenVersion(), shown: seen > seenVersion() ? seen : undefined });

function confirm() {
  if (!tell || confirmation() === confirmed) return;
  confirmed = confirmation();
  tell(confirmed);
}

/** However busy the table is, the server hears at most once in a while. */
function confirmSoon() {
  if (isResting || !tell || confirmation() === confirmed) return;
  confirm();
  isResting = true;
  setTimeout(() => {
    isResting = false;
    confirmSoon();
  }, CONFIRM_EVERY);
}

function record() {
  const value = `${dataset.you}.${seenVersion()}`;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `phudge_seen=${value}; path=${location.pathname}; max-age=${COOKIE_SECONDS}; samesite=lax`;
  confirmSoon();
}

/** Only the server knows whether any of what came meanwhile is news to this seat. */
async function askWhatWasMissed() {
  isAsking = true;
  try {
    const shown = Number(dataset.version);
    const response = await fetch(`${route("missed")}?since=${seen}`, {
      signal: AbortSignal.timeout(10_000),
    });
    if (!response.ok) return;
    const html = await response.text();
    if (html && place && !offer()) htmx.swap(place, html, { swapStyle: "innerHTML" });
    if (html) isOwed = true;
    [seen, wasCutOff] = [shown, false];
    record();
  } catch {
    // The next frame asks again.
  } finally {
    isAsking = false;
  }
}

/** Call when frames may have been lost. */
export function noteCutOff() {
  wasCutOff = true;
}

/**
 * Call once a frame is on the page.
 * @param {((message: string) => void) | null} reply Sends over the socket, if it came by one.
 */
export function noteFrame(reply) {
  if (!place || isAsking) return;
  tell = reply;
  const shown = Number(dataset.version);
  if (wasCutOff && shown > seen) return void askWhatWasMissed();
  wasCutOff = false;
  if (!document.hidden) seen = shown;
  record();
}

/** Call before the socket is closed. The next one is told afresh. */
export function noteClosing() {
  confirm();
  [tell, confirmed] = [null, ""];
}

/** Whoever plays on with the offer in view has passed it over. */
export function notePlaying() {
  isOwed = false;
}

// The offer goes only once the dialog has come, so a failed request leaves it to be tried again.
document.addEventListener("table:dialog", () => {
  if (document.getElementById("missed-entries")) offer()?.remove();
});
document.addEventListener("visibilitychange", confirm);
if (place) new MutationObserver(record).observe(place, { childList: true });
