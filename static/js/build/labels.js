// Label: words on the floor that only the GM sees.
import * as storage from "../drafts/storage.js";
import { pixelsToUnits } from "../scene/camera.js";
import { between, floor, labels, minus, onFloor, plus, rounded } from "../scene/floor.js";
import { registerTool } from "../scene/tools.js";
import { draw, field, formOf, hint, putAway, send } from "./panel.js";

/** @import { Point } from "../scene/floor.js" */
/** @typedef {{ id?: number, text: string, at: Point }} Label One that is not saved has no id. */

const FINGER = 22; // pixels
const LETTER = 7;
const WIDEST = 200;

const form = formOf("label", save, isUnsaved);
const words = field(form, "text");
const eraser = /** @type {HTMLElement} */ (form.querySelector("[data-erase]"));
/** @type {Label | undefined} */
let edited;
/** @type {string | undefined} */
let editedIn;
/** @type {Label | undefined} */
let dragged;

/** @param {Point} at */
function labelAt(at) {
  const near = labels().filter((one) => {
    const [x, y] = minus(one.at, at).map(Math.abs);
    const half = Math.max(FINGER, Math.min(one.text.length * LETTER, WIDEST) / 2);
    return x <= pixelsToUnits(half) && y <= pixelsToUnits(FINGER);
  });
  return near.sort((one, other) => between(one.at, at) - between(other.at, at))[0];
}

const mark = () => draw(edited ? [{ ring: edited.at, pixels: 14, kind: "over live" }] : []);

const subject = (scene = floor()?.id) => `label in ${scene}`;

export const hasLabelDraft = () => Boolean(storage.load(subject()));

/** What is typed is kept in the browser, with its place, until it is saved or emptied. */
function keepDraft() {
  if (!(edited && isUnsaved())) return storage.remove(subject());
  const text = { value: words.value, was: edited.text, name: "text", row: "" };
  storage.save(subject(), { fields: { text }, rows: {}, baseline: JSON.stringify(edited) });
}

function restoreDraft() {
  const draft = storage.load(subject());
  if (!draft?.baseline) return start();
  /** @type {Label} */
  const was = JSON.parse(draft.baseline);
  // If its label has gone since, the words become a new one.
  const now = labels().find(({ id, text }) => id === was.id && text === was.text);
  edit(now ?? { text: "", at: onFloor(was.at) });
  words.value = `${draft.fields.text.value}`;
  keepDraft();
  hint("Unsaved label restored. Save it, or empty it.");
}

function start() {
  edited = undefined;
  form.reset();
  putAway(form);
  hint("Tap the floor to write on it. Tap a label to change it, or drag it.");
}

/** @param {Label} label */
function edit(label) {
  [edited, editedIn] = [label, floor()?.id];
  words.value = label.text;
  form.hidden = false;
  eraser.hidden = !label.id;
  hint(label.id ? "Change its words, or erase it." : "Type the label, and save it.");
  mark();
  words.focus();
}

async function write() {
  const [text, scene, { id, at } = { id: 0, at: [] }] = [words.value, editedIn, edited];
  const wanted = id ? { do: "change_label", label: id, text } : { do: "add_label", text, at };
  const isSaved = await send(wanted, form);
  if (isSaved) storage.remove(subject(scene));
  return isSaved;
}

async function save() {
  if (await write()) start();
}

/** @returns {boolean} */
function isUnsaved() {
  const isHere = edited && editedIn === floor()?.id;
  return Boolean(isHere && words.value.trim() && words.value !== edited?.text);
}

/** @param {Label | undefined} label */
async function erase(label) {
  if (!(label?.id && (await send({ do: "remove_label", label: label.id })))) return;
  start();
  keepDraft();
}

/** @type {(from: Point, to: Point) => Point} */
const carried = (from, to) => rounded(onFloor(plus(dragged?.at ?? from, minus(to, from))));

words.addEventListener("input", keepDraft);
eraser.addEventListener("click", () => erase(edited));

registerTool({
  name: "label",
  // Words that were typed and not saved are still there when the tool is taken again.
  take() {
    if (!(edited && isUnsaved())) return restoreDraft();
    const typed = words.value;
    edit(edited);
    words.value = typed;
  },
  leave: () => putAway(form),
  cancel: mark,
  async tap(at) {
    const next = labelAt(at) ?? { text: "", at: rounded(onFloor(at)) };
    if (!isUnsaved() || (await write())) edit(next);
  },
  grab(from) {
    dragged = labelAt(from);
    return Boolean(dragged);
  },
  drag: (from, to) => draw([{ text: dragged?.text, at: carried(from, to), lift: 0 }]),
  async drop(from, to) {
    const [label, at] = [dragged?.id, carried(from, to)];
    const isMoved = await send({ do: "change_label", label, at });
    if (isMoved && edited && edited.id === label) edited.at = at;
    mark();
  },
  erase: (at) => erase(labelAt(at)),
});
