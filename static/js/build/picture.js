// A scene's next picture: picked, or dropped or pasted while its settings are open.
import { openDialog } from "../dialog.js";
import { clearProblem, refusalOf, showProblem } from "../refusals.js";

const LOST = "The picture did not get through. Try again.";

/** @type {XMLHttpRequest | null} */
let underway = null;

/** @returns {HTMLFormElement | null} */
const openForm = () => document.querySelector("dialog[open] #scene-upload");

/**
 * @param {HTMLFormElement} form
 * @param {number | null} share Of the file that has gone, or null once it is over.
 */
function showProgress(form, share) {
  const place = /** @type {HTMLElement} */ (form.querySelector("[data-progress]"));
  const [words, bar] = place.children;
  place.hidden = share === null;
  words.textContent = share === 1 ? "Reading the picture…" : "Sending the picture…";
  if (share === 1) bar.removeAttribute("value");
  else bar.setAttribute("value", String(share ?? 0));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} reason
 */
function refuse(form, reason) {
  form.reset(); // so that the same file can be picked again
  showProblem(form, { reason, field: "picture" });
}

/**
 * @param {HTMLFormElement} form
 * @param {XMLHttpRequest} request One that has ended.
 */
async function finish(form, { status, responseText }, type = "") {
  showProgress(form, null);
  if (status === 200) {
    const query = new URLSearchParams(JSON.parse(responseText));
    if (form === openForm()) openDialog(`scene-picture?${query}`);
  } else if (status < 400) refuse(form, LOST);
  else {
    const answer = new Response(responseText, { status, headers: { "Content-Type": type } });
    refuse(form, (await refusalOf(answer)).reason);
  }
}

/**
 * Only XMLHttpRequest tells how much has been sent.
 * @param {HTMLFormElement} form
 * @param {File[]} files
 */
function upload(form, files) {
  const most = Number(form.dataset.mostMegabytes);
  if (files.length > 1) return refuse(form, "A scene has one picture. Choose one of those.");
  if (files[0].size > most * 2 ** 20) return refuse(form, `That picture is over ${most} MB.`);
  const [earlier, request, body] = [underway, new XMLHttpRequest(), new FormData()];
  underway = request;
  earlier?.abort();
  clearProblem(form);
  showProgress(form, 0);
  request.upload.addEventListener("progress", (sent) =>
    showProgress(form, sent.loaded / sent.total),
  );
  request.addEventListener("loadend", () => {
    if (request === underway)
      finish(form, request, request.getResponseHeader("Content-Type") ?? "");
  });
  request.open("POST", form.action);
  request.setRequestHeader("X-CSRFToken", document.body.dataset.csrf ?? "");
  request.setRequestHeader("HX-Request", "true");
  body.set("picture", files[0]);
  request.send(body);
}

/**
 * @param {Event} event
 * @param {FileList | null | undefined} files
 */
function take(event, files) {
  const form = openForm();
  if (!form || !files?.length) return;
  event.preventDefault();
  event.stopImmediatePropagation(); // elsewhere, a picture makes a new scene
  form.scrollIntoView({ block: "nearest" });
  upload(form, [...files]);
}

document.addEventListener("change", (event) => {
  const field = event.target;
  if (field instanceof HTMLInputElement && field.form === openForm()) take(event, field.files);
});
window.addEventListener("drop", (event) => take(event, event.dataTransfer?.files), true);
window.addEventListener(
  "dragover",
  (event) => openForm() && event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  true,
);
window.addEventListener(
  "paste",
  (event) => {
    // A word processor copies a picture of its text along with the text.
    const isTyping =
      event.target instanceof Element && event.target.matches("textarea, [type=text]");
    if (isTyping && event.clipboardData?.types.includes("text/plain")) return;
    take(event, event.clipboardData?.files);
  },
  true,
);
