// Sending a campaign file, and showing how far its import has come.
import { clearProblem, reasonOf, showProblem } from "./refusals.js";

const POLL_MS = 500;
const NOT_SENT =
  "That could not be sent. If you have changed the file, choose it again; if not, check the connection.";

/**
 * Asks after the import until the result is called.
 * @param {HTMLElement} place
 * @param {string} ticket
 */
function showProgress(place, ticket) {
  const [bar, words] = [place.querySelector("progress"), place.querySelector("span")];
  const address = (place.dataset.progress ?? "").replace("TICKET", ticket);
  let isWaiting = true;
  async function ask() {
    const { doing, percent } = await fetch(address)
      .then((response) => response.json())
      .catch(() => ({}));
    if (!isWaiting) return;
    if (doing && bar && words) [words.textContent, bar.value] = [`${doing}…`, percent];
    setTimeout(ask, POLL_MS);
  }
  bar?.removeAttribute("value");
  words?.replaceChildren("Sending the file…");
  place.hidden = false;
  setTimeout(ask, POLL_MS);
  return () => {
    isWaiting = false;
    place.hidden = true;
  };
}

/**
 * Resolves to the new table's address, or to why there is none.
 * @param {string} address
 * @param {FormData} body
 * @returns {Promise<{ next?: string | null, reason?: string }>}
 */
async function send(address, body) {
  try {
    const headers = { "HX-Request": "true" };
    const response = await fetch(address, { method: "POST", headers, body });
    if (response.ok) return { next: response.headers.get("HX-Redirect") };
    return { reason: await reasonOf(response) };
  } catch {
    return {};
  }
}

/** @param {SubmitEvent} event */
async function importCampaign(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.matches("#campaign-import")) return;
  event.preventDefault();
  if (form.ariaBusy) return; // a second press would make a second campaign
  const body = new FormData(form);
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  body.set("ticket", ticket);
  clearProblem(form);
  form.ariaBusy = "true";
  const place = /** @type {HTMLElement} */ (form.querySelector(".import-progress"));
  const stop = showProgress(place, ticket);
  const { next, reason = NOT_SENT } = await send(form.action, body);
  stop();
  form.ariaBusy = null;
  if (!next) return showProblem(form, { reason, field: "file" });
  form.reset();
  location.assign(next);
}

document.addEventListener("submit", importCampaign);
