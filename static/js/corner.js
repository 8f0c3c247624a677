// Tells a phone's style sheet when the header must keep to a corner, beside the order of play.
// As a `:has()` rule on the body, this would restyle the page whenever a node was added anywhere.

/** @param {string} selector */
const isThere = (selector) => document.querySelector(selector) !== null;

function noteCorner() {
  const isLive = isThere('#connection[data-state="live"]');
  document.body.toggleAttribute("data-corner", isLive && isThere("#felt li:not(.idle)"));
  document.body.toggleAttribute("data-pinned", isThere(".top .pinned"));
}

const header = document.querySelector(".top");
const changes = { subtree: true, childList: true, attributeFilter: ["data-state"] };
if (header) new MutationObserver(noteCorner).observe(header, changes);
document.addEventListener("table:changed", noteCorner);
noteCorner();
