// A portrait is picked, dropped or pasted into the face dialog, cropped there, and then uploaded.
import { openDialog } from "./dialog.js";
import { reasonOf, UNREACHABLE } from "./refusals.js";

/** The open dialog's portrait section, if it has one. */
function section() {
  return /** @type {HTMLElement | null} */ (document.querySelector("dialog[open] #portrait"));
}

/**
 * @param {HTMLElement} root
 * @param {string} selector
 */
function part(root, selector) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/**
 * @param {HTMLElement} root
 * @param {string} reason Or "" for none.
 */
function showReason(root, reason) {
  Object.assign(part(root, ".problem"), { textContent: reason, hidden: !reason });
}

/**
 * @param {HTMLElement} root
 * @param {boolean} isCropping
 */
function showCropper(root, isCropping) {
  part(root, ".cropper").hidden = !isCropping;
  part(root, "form").hidden = isCropping;
  part(root, isCropping ? "canvas" : "[data-portrait=pick]").focus();
}

/**
 * @param {HTMLElement} root
 * @param {Blob} picture
 */
async function upload(root, picture) {
  if (root.ariaBusy) return;
  const { who = "", upload: address = "" } = root.dataset;
  const body = new FormData();
  body.set("who", who);
  body.set("whole_group", String(Boolean(root.querySelector("[name=whole_group]:checked"))));
  body.set("picture", picture, "portrait");
  const headers = { "X-CSRFToken": document.body.dataset.csrf ?? "", "HX-Request": "true" };
  root.ariaBusy = "true";
  const reason = await fetch(address, { method: "POST", headers, body })
    .then((response) => (response.ok ? "" : reasonOf(response)))
    .catch(() => UNREACHABLE);
  root.ariaBusy = null;
  showReason(root, reason);
  if (!reason && root === section()) openDialog(`character?who=${who}`);
}

/**
 * @param {HTMLElement} root
 * @param {File} file
 */
async function crop(root, file) {
  showReason(root, "");
  const picture = await createImageBitmap(file).catch(() => null);
  // The server reads more formats than a browser, HEIC among them. It keeps the middle, or says why not.
  if (!picture) return upload(root, file);
  const cropping = await import("./cropper.js").catch(() => null);
  if (!cropping) return showReason(root, UNREACHABLE);
  cropping.startCropping(part(root, ".cropper"), picture);
  showCropper(root, true);
}

document.addEventListener("click", ({ target }) => {
  const root = section();
  const button = target instanceof Element && target.closest("[data-portrait]");
  if (!root || !(button instanceof HTMLElement)) return;
  const { portrait: action } = button.dataset;
  if (action === "pick") part(root, "[type=file]").click();
  if (action === "cancel") showCropper(root, false);
  if (action === "use") root.querySelector("canvas")?.toBlob((blob) => blob && upload(root, blob));
});

document.addEventListener("change", ({ target }) => {
  const root = section();
  if (!root || !(target instanceof HTMLInputElement) || !target.files?.[0]) return;
  crop(root, target.files[0]);
  target.value = ""; // so that the same file can be picked again
});

/**
 * While this dialog is open, a picture is a portrait and nothing else.
 * @param {Event} event
 * @param {DataTransfer | null} carried
 */
function receive(event, carried) {
  const root = section();
  if (!root || !carried?.types.includes("Files")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (carried.files[0]) crop(root, carried.files[0]);
}

addEventListener("paste", (event) => receive(event, event.clipboardData), true);
for (const type of /** @type {const} */ (["dragenter", "dragover", "drop"])) {
  addEventListener(type, (event) => receive(event, event.dataTransfer), true);
}
