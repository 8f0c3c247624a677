// Shortcuts, and keeping the keyboard's place when the button that had it is gone.
import { showTab } from "./screen.js";
import { shortcutOf } from "./shortcuts.js";
import { on } from "./widgets.js";

const KEYS = {
  g: ".centre .go",
  e: "[data-key=e]",
  u: "[data-key=u]",
  f: "[data-key=f]",
  j: "[data-key=j]",
  c: "[data-key=c]",
};

const inSight = (selector) => [...document.querySelectorAll(selector)].find((one) => one.offsetParent && !one.closest("details:not([open])"));

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const key = shortcutOf(event);
  if (key === "/") inSight("#chat input")?.focus();
  else if (key in KEYS) inSight(KEYS[key])?.click();
  else return;
  event.preventDefault();
});

function focusHeadline(options) {
  const headline = inSight(".centre [data-call]") ?? inSight("[data-headline]");
  if (!headline) return;
  headline.tabIndex = -1;
  headline.focus(options);
}

on("click", "[data-skip]", () => {
  showTab("table");
  focusHeadline();
});

let wasInCentre = false;
document.addEventListener("table:changing", () => { wasInCentre = document.activeElement.closest(".centre") !== null; });
document.addEventListener("table:changed", () => {
  if (wasInCentre && document.activeElement === document.body) focusHeadline({ preventScroll: true });
});
