// Back closes an open dialog, and otherwise leaves the table as usual.
//
// Opening a dialog adds one spare entry to the history. Closing it by hand leaves the entry there,
// since going back from a script would cancel a link that was pressed meanwhile.

/** Call as a dialog opens. */
export function catchBack() {
  if (history.state?.entry === "spare") return;
  history.replaceState({ entry: "table" }, "");
  history.pushState({ entry: "spare" }, "");
}

addEventListener("popstate", ({ state }) => {
  if (state?.entry !== "table") return;
  const dialog = document.querySelector("dialog");
  if (dialog?.open) dialog.close();
  else history.back();
});
