// The dialogs about powers. This is fetched along with the first of them.
import { startEditor } from "./editor.js";
import { filterLibrary } from "./library.js";

function start() {
  startEditor();
  filterLibrary();
}

document.addEventListener("table:dialog", start);
start();
