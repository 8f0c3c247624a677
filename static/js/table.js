// The table page. The server holds the rules and draws everything; these modules only carry and show it.
import "./action_bar/bar.js";
import "./alerts.js";
import "./commands.js";
import "./double_press.js";
import "./keys.js";
import "./latest.js";
import "./on_demand.js";
import "./previews.js";
import "./scene/index.js";
import "./screen.js";
import { stayConnected } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { load } from "./drafts/storage.js";
import { restoreDrafts } from "./drafts.js";
import { showMarks } from "./marks.js";
import { toast } from "./refusals.js";

showMarks();
restoreDrafts(document.body);
stayConnected();
if (document.body.matches(".gm")) import("./group_turn.js");

// What only dialogs need is fetched along with the first of them.
document.getElementById("dialog-loader").addEventListener("htmx:beforeRequest", () => {
  import("./exchange.js");
  if (document.body.matches(".gm")) import("./pin_picture.js");
}, { once: true });
document.addEventListener("table:dialog", () => document.getElementById("portrait") && import("./faces.js"));
document.addEventListener("table:dialog", () => document.querySelector("[data-powers]") && import("./powers/index.js"));
document.addEventListener("table:dialog", () => document.querySelector("[data-journal]") && import("./journal/index.js").catch(() => {
  // Without its script, a page would take typing and save none of it.
  closeDialog();
  toast("The journal could not be loaded. Reload the page.");
}));
document.addEventListener("table:dialog", () => document.getElementById("notify") && import("./push/index.js"));
if (localStorage.getItem(`notify:${document.body.dataset.campaign}`) && !document.body.dataset.watch) import("./push/index.js");
document.addEventListener("table:dialog", () => document.getElementById("voices") && import("./voices.js"));
if (load("voice") && document.getElementById("chat")) import("./voices.js");

if (/^#([a-z]+|[a-z-]+\?of=[\w-]+)$/.test(location.hash)) {
  openDialog(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

const loadTableau = () => document.getElementById("tableau").hidden || import("./tableau.js");
loadTableau();
document.addEventListener("table:changed", loadTableau);

const loadLastTime = () => document.getElementById("last-time-place") && document.querySelector("#last-session[data-number]") && import("./last_time.js");
loadLastTime()?.then(({ welcomeBack }) => welcomeBack());
document.addEventListener("table:changed", loadLastTime);

const loadHandout = () => document.querySelector("body:not(.gm) [data-shown-at]") && import("./journal/handout.js");
loadHandout();
document.addEventListener("table:changed", loadHandout);
