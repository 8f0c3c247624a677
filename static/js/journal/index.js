// The journal's dialogs. This is fetched along with the first of them.
import { command } from "../commands.js";
import { openDialog } from "../dialog.js";
import { toast } from "../refusals.js";
import { on } from "../widgets.js";
import { saveWhatWasLeft } from "./autosave.js";
import { openEditor } from "./editor.js";
import "./readers.js";

// Sent from here, since the page's own dialog would close on finding its page gone.
on("click", "[data-delete-page]", async (/** @type {HTMLElement} */ button) => {
  document.querySelector("#dialog-body > [data-live]")?.removeAttribute("data-live");
  const answer = await command(JSON.parse(button.dataset.deletePage ?? ""), button);
  if (!answer) return;
  if (answer.ok) await openDialog("journal");
  toast(answer.ok ? "Deleted. It can be brought back from Deleted pages." : answer.reason);
});

document.addEventListener("table:changed", () => {
  document.querySelector("dialog[open] #shelves")?.dispatchEvent(new Event("journal:changed"));
});

document.addEventListener("table:dialog", openEditor);
openEditor();
saveWhatWasLeft();
