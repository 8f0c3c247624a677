// The odds of each form in sight, which htmx fetches as the form is filled in.
import { readForm } from "./fields.js";
import { emit, shownVersion } from "./regions.js";
import { isInSight } from "./widgets.js";

const SLOT = "[hx-trigger=odds]";
const PATIENCE_MS = 10_000;

/** @type {WeakMap<Element, string>} What each slot last asked, and at which version. */
const asked = new WeakMap();
/** @type {WeakMap<Element, string | undefined>} The server's words for each form's button. */
const labels = new WeakMap();

/** @param {Element} slot */
function commandOf(slot) {
  return JSON.stringify(readForm(slot.closest("form")).command);
}

/** @param {Element} form */
function relabel(form) {
  const chosen = form.querySelector(":checked[data-button]")?.getAttribute("data-button");
  const words = chosen ?? labels.get(form);
  const label = form.querySelector("[data-relabel]");
  if (words && label) label.textContent = words;
  const chance = form.querySelector("[data-chance]");
  const odds = form.querySelector(`${SLOT} [data-odds]`)?.getAttribute("data-odds") ?? "";
  if (chance) chance.textContent = odds;
}

/** @param {Element} slot */
function ask(slot) {
  const question = `${shownVersion()} ${commandOf(slot)}`;
  if (asked.get(slot) === question) return;
  // Until the answer comes, the button must not name a target that it is no longer aimed at.
  if (asked.has(slot) && !asked.get(slot)?.endsWith(` ${commandOf(slot)}`)) {
    slot.querySelector("[data-button]")?.remove();
    labelFrom(slot);
  }
  asked.set(slot, question);
  htmx.trigger(slot, "htmx:abort"); // the answer to an earlier question is of no use now
  htmx.trigger(slot, "odds");
}

/**
 * Without odds the button keeps only its verb, as "Shoot" of "Shoot · 62%".
 * @param {Element} slot
 */
function labelFrom(slot) {
  const form = slot.closest("form");
  if (!form) return;
  const words = slot.querySelector("[data-button]")?.textContent;
  labels.set(form, words || labels.get(form)?.split(" ")[0]);
  relabel(form);
}

function update() {
  document.querySelectorAll("form[data-command]").forEach(relabel);
  for (const slot of document.querySelectorAll(SLOT)) {
    if (isInSight(slot)) ask(slot);
  }
}

/**
 * @param {string} type One of htmx's events.
 * @param {(slot: Element, event: CustomEvent) => void} handle
 */
function onSlot(type, handle) {
  document.body.addEventListener(type, (event) => {
    const slot = event.target;
    if (slot instanceof Element && slot.matches(SLOT)) {
      handle(slot, /** @type {CustomEvent} */ (event));
    }
  });
}

// A preview is asked for with the very command that its form would send.
htmx.defineExtension("preview", {
  /** @type {(xhr: XMLHttpRequest, values: FormData, source: Element) => string | null} */
  encodeParameters: (_xhr, _values, source) => (source.matches(SLOT) ? commandOf(source) : null),
});
onSlot("htmx:configRequest", (_slot, { detail }) => {
  detail.headers["Content-Type"] = "application/json";
  detail.timeout = PATIENCE_MS;
});
onSlot("htmx:afterSwap", (slot) => {
  labelFrom(slot);
  emit("table:preview");
});

for (const type of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  onSlot(type, (slot, event) => {
    event.stopPropagation(); // nothing was pressed, so nothing has been refused
    slot.replaceChildren();
    labelFrom(slot);
    emit("table:preview");
  });
}

const CHANGES = [
  "table:changed",
  "table:dialog",
  "table:done",
  "table:tab",
  "table:part",
  "table:changing",
];
for (const type of ["DOMContentLoaded", "change", "toggle", ...CHANGES]) {
  document.addEventListener(type, () => queueMicrotask(update), type === "toggle");
}
