// What has been typed or picked and not yet sent. Every form has this, with no code of its own.
//
// Writing is kept in the browser until it is sent or discarded. That is any form with a text area,
// rows or `data-draft`. Any other form holds choices for the moment, such as a target or real dice:
// they outlast a redraw or a closed dialog, and go when the turn does.
import { baselineOf, restoreBaseline } from "./drafts/baseline.js";
import * as edits from "./drafts/edits.js";
import * as storage from "./drafts/storage.js";

/** @typedef {import("./drafts/edits.js").Draft} Draft */

const WRITING = "#chat, [data-draft], form:has(textarea, [data-rows])";

/** The drafts of the forms on the page. @type {WeakMap<Element, Draft>} */
const drafts = new WeakMap();
/** What each form was about when its draft was looked up. @type {WeakMap<Element, string>} */
const subjects = new WeakMap();
/** Choices for this moment, by subject. @type {Map<string, Draft>} */
const choices = new Map();
/** Writing that the browser would not store. @type {Map<string, Draft>} */
const unstored = new Map();
let moment = readMoment();

function readMoment() {
  return document.querySelector("[data-moment]")?.getAttribute("data-moment");
}

/** @param {Element} form */
function subjectOf(form) {
  const dialog = form.matches(WRITING) ? "" : form.closest("dialog")?.dataset.shown;
  const marks = ["id", "data-command", "action", "hx-post"].map((name) => form.getAttribute(name));
  return [dialog, ...marks].filter(Boolean).join(" ");
}

/** @param {Element} root */
function formsIn(root) {
  const own = edits.formOf(root);
  return [...(own ? [own] : []), ...root.querySelectorAll("form, #now")];
}

/** @param {string} subject */
function erase(subject) {
  choices.delete(subject);
  unstored.delete(subject);
  storage.remove(subject);
}

/** @param {Element} form */
function forget(form) {
  erase(subjects.get(form) ?? "");
  drafts.set(form, edits.emptyDraft());
  form.querySelector(":scope > .draft-notice")?.remove();
}

/**
 * @param {Element} form
 * @param {Draft} draft
 */
function keep(form, draft) {
  const subject = subjects.get(form) ?? "";
  draft.baseline = baselineOf(form)?.value;
  if (!form.matches(WRITING)) choices.set(subject, draft);
  else if (storage.save(subject, draft)) unstored.delete(subject);
  else unstored.set(subject, draft);
}

/**
 * @param {Element} form
 * @param {boolean} clashes
 */
function announce(form, clashes) {
  const words = document.createElement("small");
  words.className = "grow";
  words.textContent = clashes
    ? "Unsent draft restored. Some of what it replaces has changed since."
    : "Unsent draft restored.";
  const discard = document.createElement("button");
  discard.type = "button";
  discard.className = "small";
  discard.textContent = "Discard";
  discard.addEventListener("click", () => {
    forget(form);
    edits.revert(form);
    form.dispatchEvent(new Event("draft:discarded", { bubbles: true }));
  });
  const notice = document.createElement("div");
  notice.id = `draft-${form.getAttribute("id")}`; // so that a redraw takes it for nothing else
  notice.className = "draft-notice row";
  notice.setAttribute("role", "status");
  notice.append(words, discard);
  form.prepend(notice);
}

/**
 * Finds the draft of a form that has just appeared, and puts it back.
 * @param {Element} form
 * @param {string} subject
 */
function reopen(form, subject) {
  form.querySelector(":scope > .draft-notice")?.remove();
  subjects.set(form, subject);
  const isWriting = form.matches(WRITING);
  const kept = isWriting ? (unstored.get(subject) ?? storage.load(subject)) : choices.get(subject);
  const draft = kept ?? edits.emptyDraft();
  drafts.set(form, draft);
  edits.prune(draft);
  if (edits.isEmpty(draft)) return kept && forget(form);
  const { differs, clashes } = edits.apply(draft, form);
  edits.unfold(draft, form, "*");
  restoreBaseline(draft, form);
  if (differs && (isWriting || form.closest("dialog"))) announce(form, isWriting && clashes);
  form.dispatchEvent(new Event("draft:restored", { bubbles: true }));
}

/** A dialog that is open keeps its choices, since the user is looking at them. */
function endChoicesOfPastMoment() {
  if (moment === readMoment()) return;
  moment = readMoment();
  choices.clear();
  const now = document.getElementById("now");
  for (const form of now ? formsIn(now) : []) {
    if (form.matches(WRITING)) continue;
    drafts.set(form, edits.emptyDraft());
    edits.revert(form);
  }
}

/**
 * Call whenever the server's HTML has been put on the page.
 * @param {Element} root
 */
export function restoreDrafts(root) {
  endChoicesOfPastMoment();
  for (const form of formsIn(root)) {
    edits.identifyRows(form);
    const [subject, draft] = [subjectOf(form), drafts.get(form)];
    if (!draft || subject !== subjects.get(form)) reopen(form, subject);
    else if (!edits.isEmpty(draft)) {
      edits.apply(draft, form);
      edits.unfold(draft, form, "[data-target]:checked");
      restoreBaseline(draft, form);
      form.dispatchEvent(new Event("draft:restored", { bubbles: true }));
    }
    edits.pickUsualRadios(form);
  }
}

/**
 * Drops the drafts of a form, or of all the forms within something.
 * @param {Element} root
 */
export function forgetDrafts(root) {
  for (const form of formsIn(root)) forget(form);
}

/**
 * Call as a form is sent, and call the result once the table has taken it. That empties the form,
 * unless the user has typed on meanwhile. A field marked `data-stays` keeps its choice for as long
 * as the form is shown, so a whisper never turns public unasked.
 * @param {HTMLFormElement} form
 */
export function sendDraft(form) {
  const subject = subjects.get(form) ?? "";
  const draft = drafts.get(form) ?? edits.emptyDraft();
  const sent = JSON.stringify(draft);
  return () => {
    if (JSON.stringify(draft) !== sent) return;
    // A redraw may have put the element to another use.
    if (subject !== subjects.get(form)) return erase(subject);
    const left = edits.whatStays(drafts.get(form) ?? draft, form);
    forget(form);
    drafts.set(form, left);
    edits.revert(form);
    edits.apply(left, form);
  };
}

/**
 * @param {string} type
 * @param {(draft: Draft, form: Element, target: Element, event: Event) => void} note
 */
function record(type, note) {
  document.addEventListener(type, (event) => {
    const { target } = event;
    if (!(target instanceof Element) || (type === "input" && !edits.isField(target))) return;
    const form = edits.formOf(target);
    if (!form) return;
    // A form that came without a redraw, such as a preview's, starts with no draft.
    if (!subjects.has(form)) subjects.set(form, subjectOf(form));
    const draft = drafts.get(form) ?? edits.emptyDraft();
    drafts.set(form, draft);
    note(draft, form, target, event);
    keep(form, draft);
  });
}

record(
  "input",
  (draft, form, field) => edits.isField(field) && edits.noteField(draft, form, field),
);
record("row:removing", (draft, _form, row) => edits.noteRow(draft, row, "removed"));
record("row:added", (draft, _form, row, event) => {
  edits.noteRow(draft, row, "added", /** @type {CustomEvent} */ (event).detail.blank);
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (elt instanceof HTMLFormElement && xhr.status < 300) forget(elt);
});
