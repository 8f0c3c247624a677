// Sending a Universal VTT file, which may take minutes.
import { refusalOf, UNREACHABLE } from "../refusals.js";

/** @typedef {{ address: string } | import("../refusals.js").Refusal} Answer */

/**
 * @param {HTMLElement} place
 * @param {number} share Of the file that has gone.
 */
function showProgress(place, share) {
  const [words, bar] = place.children;
  place.hidden = false;
  words.textContent = share < 1 ? "Sending the map…" : "Reading its walls and picture…";
  if (share < 1) bar.setAttribute("value", String(share));
  else bar.removeAttribute("value");
}

/**
 * @param {XMLHttpRequest} request One that has ended.
 * @returns {Promise<Answer>}
 */
async function answerTo(request) {
  if (!request.status) return { reason: UNREACHABLE };
  const headers = { "Content-Type": request.getResponseHeader("Content-Type") ?? "" };
  const response = new Response(request.responseText, { status: request.status, headers });
  return response.ok ? response.json().catch(() => ({ reason: UNREACHABLE })) : refusalOf(response);
}

/**
 * Only XMLHttpRequest tells how much has been sent.
 * @param {HTMLFormElement} form
 * @param {File} file
 * @returns {Promise<Answer>}
 */
export async function sendMapFile(form, file) {
  const [request, fields] = [new XMLHttpRequest(), new FormData(form)];
  const place = /** @type {HTMLElement} */ (form.querySelector("[data-progress]"));
  const query = new URLSearchParams(["name", "square"].map((key) => [key, `${fields.get(key)}`]));
  showProgress(place, 0);
  request.upload.addEventListener("progress", ({ loaded, total }) =>
    showProgress(place, loaded / total),
  );
  request.open("POST", `${form.dataset.import}?${query}`);
  request.setRequestHeader("Content-Type", "application/json");
  request.setRequestHeader("X-CSRFToken", document.body.dataset.csrf ?? "");
  request.setRequestHeader("HX-Request", "true");
  request.send(file);
  await new Promise((ended) => request.addEventListener("loadend", ended));
  place.hidden = true;
  return answerTo(request);
}
