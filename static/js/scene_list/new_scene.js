// Making a scene. A picture that is dropped or pasted stays in the browser until the GM chooses.
import { openDialog, shownDialog } from "../dialog.js";
import { sendDraft } from "../drafts.js";
import { clearProblem, refusalOf, showProblem, toast, UNREACHABLE } from "../refusals.js";

const MB = 1024 * 1024;
const PREVIEW = { width: 420, height: 200 };
const LONGEST_NAME = 60;
const FORMATS = "PNG, JPEG, WebP, AVIF, GIF, HEIC or a Universal VTT file";
const FIELDS = "input, textarea, select, [contenteditable]";

/** @type {WeakMap<HTMLFormElement, File>} */
const offered = new WeakMap();
/**
 * The button that opened the file picker.
 * @type {HTMLButtonElement | null}
 */
let picking = null;

/** @returns {HTMLFormElement | null} */
function openForm() {
  return document.querySelector("dialog[open] #new-scene");
}

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLInputElement}
 */
function nameField(form) {
  return /** @type {HTMLInputElement} */ (form.querySelector("[name=name]"));
}

/** @param {File} [file] */
function isMapFile(file) {
  return /\.(dd2|df2|u)vtt$/i.test(file?.name ?? "");
}

/**
 * @param {HTMLFormElement} form
 * @param {File} [file]
 */
function refuseIfTooLarge(form, file) {
  const largest = Number(isMapFile(file) ? form.dataset.largestMap : form.dataset.largest);
  if (!file || file.size <= largest * MB) return false;
  const what = isMapFile(file) ? "file" : "picture";
  showProblem(form, { reason: `That ${what} is too large: the most is ${largest} MB.` });
  return true;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} choice
 * @param {File} [picture]
 * @returns {Promise<import("./map_file.js").Answer>}
 */
async function send(form, choice, picture) {
  if (picture && isMapFile(picture)) {
    const maps = await import("./map_file.js").catch(() => null);
    return maps ? maps.sendMapFile(form, picture) : { reason: UNREACHABLE };
  }
  const body = new FormData(form, choice);
  if (picture) body.set("picture", picture);
  const headers = { "X-CSRFToken": document.body.dataset.csrf ?? "", "HX-Request": "true" };
  toast(picture ? "Uploading the picture…" : "", { stays: true });
  const response = await fetch(form.action, { method: "POST", headers, body }).catch(() => null);
  toast("");
  if (response && !response.ok) return refusalOf(response);
  return (await response?.json().catch(() => null)) ?? { reason: UNREACHABLE };
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} choice
 * @param {File} [picture] Or a map file.
 */
async function make(form, choice, picture) {
  if (form.hasAttribute("aria-busy")) return;
  clearProblem(form);
  if (refuseIfTooLarge(form, picture)) return;
  const finishDraft = sendDraft(form);
  for (const busy of [form, choice]) busy.setAttribute("aria-busy", "true");
  const answer = await send(form, choice, picture);
  const made = "address" in answer;
  if (made) finishDraft();
  // Someone who has left the dialog while waiting stays where they went.
  if (made && form === openForm()) return location.assign(answer.address);
  for (const busy of [form, choice]) busy.removeAttribute("aria-busy");
  if (made) return toast("The new scene is ready, under Scenes.");
  if (form === openForm()) showProblem(form, answer);
  else toast(answer.reason);
}

/**
 * The server reads some formats that the browser cannot draw, and they go without a preview.
 * @param {HTMLFormElement} form
 * @param {File} picture
 */
async function preview(form, picture) {
  const canvas = /** @type {HTMLCanvasElement} */ (form.querySelector("canvas"));
  const bitmap = isMapFile(picture) ? null : await createImageBitmap(picture).catch(() => null);
  canvas.hidden = !bitmap;
  if (!bitmap) return;
  const scale = Math.min(PREVIEW.width / bitmap.width, PREVIEW.height / bitmap.height);
  [canvas.width, canvas.height] = [bitmap.width * scale, bitmap.height * scale];
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
}

/** @param {File} file */
function nameOf(file) {
  const stem = file.name.replace(/\.[^.]*$/, "").replaceAll("_", " ");
  return [...stem].slice(0, LONGEST_NAME).join("");
}

/** @param {File[]} files */
async function offer([picture, ...more]) {
  if (!openForm()) await openDialog("new_scene");
  const form = openForm();
  if (!form || !picture) return;
  const [name, earlier] = [nameField(form), offered.get(form)];
  if (!name.value.trim() || (earlier && name.value === nameOf(earlier)))
    name.value = nameOf(picture);
  offered.set(form, picture);
  clearProblem(form);
  for (const other of form.querySelectorAll("[data-without-picture]"))
    other.toggleAttribute("hidden", true);
  for (const part of form.querySelectorAll("[data-with-map-file], [data-without-map-file]"))
    part.toggleAttribute("hidden", part.matches("[data-with-map-file]") !== isMapFile(picture));
  const status = /** @type {HTMLElement} */ (form.querySelector("p[role=status]"));
  const rest = more.length ? " Only the first of those files is taken." : "";
  status.textContent = `Make a scene of ${picture.name}? Only you see it until you show it.${rest}`;
  refuseIfTooLarge(form, picture);
  if (isMapFile(picture)) /** @type {HTMLElement} */ (form.querySelector(".go")).focus();
  await preview(form, picture);
}

/** Any other dialog may have a picture field of its own. */
function mayOffer() {
  return ["", "scenes", "new_scene"].includes(shownDialog());
}

/** @param {File} file */
function isPicture(file) {
  return file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name);
}

document.addEventListener("submit", (event) => {
  const [form, choice] = [openForm(), event.submitter];
  if (!form || event.target !== form || !(choice instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const needsPicture = ["map", "backdrop"].includes(choice.value) && choice.name === "kind";
  const picture = needsPicture ? offered.get(form) : undefined;
  if (picture || !needsPicture) return void make(form, choice, picture);
  picking = choice;
  /** @type {HTMLInputElement} */ (form.querySelector("[type=file]")).click();
});

document.addEventListener("change", ({ target }) => {
  const form = openForm();
  if (!form || !(target instanceof HTMLInputElement) || target.form !== form) return;
  const picture = target.files?.[0];
  if (!picture || !picking) return;
  target.value = ""; // so that the same file can be picked again
  // A map file waits, since the size of its squares may be changed.
  if (isMapFile(picture)) offer([picture]);
  else make(form, picking, picture);
});

document.addEventListener("dragover", (event) => {
  if (mayOffer() && event.dataTransfer?.types.includes("Files")) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length || event.defaultPrevented || !mayOffer()) return;
  event.preventDefault();
  const taken = [...files.filter(isMapFile), ...files.filter(isPicture)];
  if (taken.length) offer(taken);
  else toast(`That is not a picture. A scene takes ${FORMATS}.`);
});

document.addEventListener("paste", (event) => {
  const pictures = [...(event.clipboardData?.files ?? [])].filter(isPicture);
  // A word processor copies a picture of its text along with the text.
  const isInField = event.target instanceof Element && event.target.closest(FIELDS);
  const isForField =
    isInField && (!openForm() || event.clipboardData?.types.includes("text/plain"));
  if (!pictures.length || isForField || event.defaultPrevented || !mayOffer()) return;
  event.preventDefault();
  offer(pictures);
});
