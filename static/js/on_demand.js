// A part that is left out of pushes, such as an unopened tab, is fetched while it is in sight.
import { emit, shownVersion, showWounds } from "./regions.js";

/** @type {WeakMap<Element, number>} The version of the table at which each was last asked for. */
const fetchedAt = new WeakMap();

function fetchThoseInSight() {
  for (const place of document.querySelectorAll(".on-demand")) {
    const isInSight = place.getClientRects().length > 0 && !place.closest("details:not([open])");
    if (!isInSight || fetchedAt.get(place) === shownVersion()) continue;
    fetchedAt.set(place, shownVersion());
    htmx.trigger(place, "fetch");
  }
}

document.addEventListener("htmx:afterRequest", (event) => {
  const { elt: place, successful } = /** @type {CustomEvent} */ (event).detail;
  if (!place.matches(".on-demand")) return;
  if (!successful) fetchedAt.delete(place);
  else {
    showWounds();
    emit("table:part");
  }
});

for (const type of ["change", "toggle", "table:changed", "table:part", "table:tab"]) {
  document.addEventListener(type, () => queueMicrotask(fetchThoseInSight), type === "toggle");
}
addEventListener("load", fetchThoseInSight);
