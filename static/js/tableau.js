// A tap on a face does what a tap on a token does: it aims if it can, or else opens the sheet.
import { openDialog } from "./dialog.js";

document.addEventListener("click", ({ target }) => {
  const bust = target instanceof Element ? target.closest(".bust") : null;
  const who = bust?.getAttribute("data-who");
  if (!bust || !who) return;
  const picked = new CustomEvent("token-picked", {
    bubbles: true,
    cancelable: true,
    detail: { who },
  });
  if (bust.dispatchEvent(picked)) openDialog(`character?who=${encodeURIComponent(who)}`);
});
