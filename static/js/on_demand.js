// A part that is left out of pushes, such as an unopened tab, is fetched while it is in sight.

import { emit, shownVersion, showPresence } from "./regions.js";
import { isInSight } from "./widgets.js";

const RETRY_MS = 2000;

/** What each place last asked for, and at which version. @type {WeakMap<Element, string>} */
const asked = new WeakMap();

function fetchThoseInSight() {
  for (const place of document.querySelectorAll("[data-part]")) {
    const address = place.getAttribute("data-part") ?? "";
    const question = `${shownVersion()} ${address}`;
    if (asked.get(place) === question || !isInSight(place)) continue;
    asked.set(place, question);
    htmx.ajax("GET", address, { source: place, target: place, swap: "morph" }).catch(() => {});
  }
}

document.addEventListener("htmx:afterRequest", (event) => {
  const { elt: place, successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (!place.matches("[data-part]")) return;
  if (successful) {
    showPresence();
    emit("table:part");
    return;
  }
  asked.delete(place);
  if (!xhr.status || xhr.status >= 500) setTimeout(fetchThoseInSight, RETRY_MS);
});

// A push can redraw a place without moving the version on, so this follows every push.
const PUSHES = ["table:changing", "table:changed"];
for (const type of [...PUSHES, "change", "toggle", "table:part", "table:tab"]) {
  document.addEventListener(type, () => queueMicrotask(fetchThoseInSight), type === "toggle");
}
addEventListener("load", fetchThoseInSight);
addEventListener("resize", fetchThoseInSight);
