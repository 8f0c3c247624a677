// The GM's scenes: the key that lists them, the list's filter, and making a new one.
import "./filter.js";
import "./new_scene.js";
import { openDialog } from "../dialog.js";
import { shortcutOf } from "../shortcuts.js";

const TAKES_TEXT = "textarea, select, input:not([type=radio], [type=checkbox])";

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches(TAKES_TEXT);
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (isTyping || isChord || event.repeat || event.defaultPrevented) return;
  if (shortcutOf(event) !== "s" || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  openDialog("scenes");
});
