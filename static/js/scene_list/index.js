// The GM's scenes: the key that lists them, the list's filter, and making a new one.
import "./filter.js";
import "./new_scene.js";
import { openDialog } from "../dialog.js";
import { toast } from "../refusals.js";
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

async function askForPicture() {
  history.replaceState(null, "", location.pathname);
  await openDialog("scene-settings");
  const ask = "The walls are in, but that file has no picture. Add one, and they stay in place.";
  toast(ask, { stays: true });
  /** @type {HTMLElement | null} */
  const field = document.querySelector("#scene-upload [type=file]");
  field?.focus();
}

if (location.hash === "#needs-picture") askForPicture();
