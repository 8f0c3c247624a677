// The table page. The server holds the rules and draws everything; these modules only carry and show it.
import "./alerts.js";
import "./commands.js";
import "./double_press.js";
import "./exchange.js";
import "./keys.js";
import "./latest.js";
import "./mat.js";
import "./on_demand.js";
import "./pin_picture.js";
import "./previews.js";
import "./screen.js";
import "./tableau.js";
import { stayConnected } from "./connection.js";
import { openDialog } from "./dialog.js";
import { restoreDrafts } from "./drafts.js";
import { showMarks } from "./marks.js";
import { showWounds } from "./regions.js";

showWounds();
showMarks();
restoreDrafts(document.body);
stayConnected();

if (/^#[a-z]+$/.test(location.hash)) {
  openDialog(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
