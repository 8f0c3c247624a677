// Where the log is out of sight, as on a phone or a TV, each new result shows for a moment.
const latest = /** @type {HTMLElement} */ (document.getElementById("latest"));
const log = /** @type {HTMLElement} */ (document.getElementById("log"));
const SHOWN_MS = document.body.matches(".spectator") ? 15000 : 5000;
const MOST_LINES = 3;
let fading = 0;
/** What came while a dialog was open, such as the roll that closes it. @type {Node[]} */
let behindDialog = [];

function clear() {
  behindDialog = [];
  latest.replaceChildren();
}

/** @param {Node[]} lines */
function show(lines) {
  latest.replaceChildren(...lines);
  clearTimeout(fading);
  fading = setTimeout(clear, SHOWN_MS);
}

/** @param {Element} line */
function isOwn(line) {
  const who = line.querySelector("b")?.textContent;
  return [...document.querySelectorAll(".own h2")].some((name) => name.textContent === who);
}

/** @param {Element} line */
const isWound = (line) => line.querySelector(":scope > :is([href$='#damage'], [href$='#wounds'])");

/** @param {Element} line */
const weight = (line) => (isOwn(line) ? 2 : isWound(line) ? 1 : 0);

/**
 * An entry's successes and failures, or else its last line that is more than bookkeeping.
 * Where the same befalls several, the seat's own characters come first, and then wounds.
 * @param {Element} entry
 */
function resultsIn(entry) {
  const lines = [...entry.querySelectorAll(":scope > .line:not(.quiet)")];
  const results = lines.filter((line) => line.matches(".good, .bad, .summary, .verdict"));
  const [told, most] = results.length ? [results, MOST_LINES] : [lines, 1];
  const kept = [...told].sort((one, other) => weight(one) - weight(other)).slice(-most);
  return told.filter((line) => kept.includes(line));
}

document.addEventListener("table:entries", (event) => {
  /** @type {Element[]} */
  const entries = /** @type {CustomEvent} */ (event).detail;
  const results = entries.map(resultsIn).findLast((lines) => lines.length);
  if (!results || log.offsetParent) return;
  const lines = results.map((line) => line.cloneNode(true));
  if (document.querySelector("dialog[open]")) behindDialog = lines;
  else show(lines);
});
document.addEventListener("table:done", () => {
  if (behindDialog.length && !document.querySelector("dialog[open]")) show(behindDialog.splice(0));
});

// Changing tabs would move the page under the hand, so it only says that the seat is wanted.
document.addEventListener("table:called", (event) => {
  /** @type {HTMLElement} */
  const headline = /** @type {CustomEvent} */ (event).detail;
  if (headline.offsetParent) return;
  const call = document.createElement("h2");
  call.className = "line";
  call.textContent = `▶ ${headline.textContent}`;
  show([...latest.children, call]);
});
document.addEventListener("pointerdown", clear);
document.addEventListener("table:ended", clear); // or the last blow would cover the ending
