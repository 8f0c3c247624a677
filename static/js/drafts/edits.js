// A draft holds only what the user changed in a form, so the rest is always as the server drew it.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {string | string[]} Value A list for radios and tick boxes: those that are ticked. */

/**
 * @typedef {object} Edit
 * @property {Value} value
 * @property {Value} was What the server had drawn there.
 * @property {string} name
 * @property {string} row The id of its row, if it is in one.
 */

/**
 * @typedef {object} RowEdit
 * @property {"added" | "changed" | "removed"} change
 * @property {string} list
 * @property {string} name As the server drew it.
 * @property {number} blank Which of the list's blank rows it can be made from.
 * @property {Record<string, string>} values By name, for when the row has to be made again.
 */

/**
 * @typedef {object} Draft
 * @property {Record<string, Edit>} fields
 * @property {Record<string, RowEdit>} rows
 * @property {string} [baseline] See baseline.js.
 */

const FIELDS = ":is([name], [data-unsent]):is(input, select, textarea)";
const NEVER_KEPT = "[type=file], [type=password], [type=hidden], [readonly]";

/** @returns {Draft} */
export const emptyDraft = () => ({ fields: {}, rows: {} });

/** @param {Draft} draft */
export const isEmpty = (draft) => Object.keys({ ...draft.fields, ...draft.rows }).length === 0;

/**
 * @param {unknown} element
 * @returns {element is Field}
 */
export const isField = (element) =>
  element instanceof Element && element.matches(FIELDS) && !element.matches(NEVER_KEPT);

/**
 * Its form, or for a field with none, its part of the page.
 * @param {Element} element
 * @returns {HTMLElement | null}
 */
export const formOf = (element) => element.closest("form, #now, #dialog-body");

/** @param {Element} within */
export const fieldsIn = (within) => [...within.querySelectorAll(FIELDS)].filter(isField);

/** @param {Element} form */
const ownFields = (form) => fieldsIn(form).filter((field) => formOf(field) === form);

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "radio" | "checkbox" }}
 */
const isTick = (field) => field.type === "radio" || field.type === "checkbox";

/**
 * @param {Value} one
 * @param {Value} other
 */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Element} element */
const rowIdOf = (element) => element.closest("[data-row]")?.getAttribute("data-row") ?? "";

/**
 * What is picked within `data-subject` is not put back once that has changed.
 * @param {Field} field
 */
function keyOf(field) {
  const subject = field.closest("[data-subject]")?.getAttribute("data-subject");
  return [subject, rowIdOf(field), field.name || field.dataset.unsent, field.localName].join("/");
}

/**
 * The form's fields by key. Radios and tick boxes of one name share theirs.
 * @param {Element} form
 */
function groupsIn(form) {
  /** @type {Map<string, Field[]>} */
  const groups = new Map();
  for (const field of ownFields(form)) {
    groups.set(keyOf(field), [...(groups.get(keyOf(field)) ?? []), field]);
  }
  return groups;
}

/**
 * @param {Field[]} group
 * @returns {Value}
 */
function drawnValue(group) {
  const [field] = group;
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
  }
  if (!isTick(field)) return field.defaultValue;
  return group.flatMap((one) => (isTick(one) && one.defaultChecked ? [one.value] : []));
}

/**
 * @param {Field[]} group
 * @returns {Value}
 */
function shownValue(group) {
  if (!isTick(group[0])) return group[0].value;
  return group.flatMap((one) => (isTick(one) && one.checked ? [one.value] : []));
}

/**
 * A choice that is no longer on offer is left as the server drew it.
 * @param {Field[]} group
 * @param {Value} value
 */
function show(group, value) {
  for (const field of group) {
    if (isTick(field)) {
      const isPicked = Array.isArray(value) && value.includes(field.value);
      field.checked = isPicked || (field.type === "radio" && field.checked);
    } else if (typeof value === "string" && field.value !== value) {
      if (
        field instanceof HTMLSelectElement &&
        ![...field.options].some((one) => one.value === value)
      ) {
        if (!("stays" in field.dataset)) continue;
        // The table then refuses the whisper, which would otherwise go to everyone.
        field.add(new Option("Someone who has left", value));
      }
      field.value = value;
    }
  }
}

/** @param {Element} row */
const drawnName = (row) => row.querySelector("[name=name]")?.getAttribute("value") ?? "";

/** @param {Element} row */
const listOf = (row) => row.closest("[data-rows]")?.getAttribute("data-rows") ?? "";

/**
 * Hidden fields too, since they say which row it is.
 * @param {Element} row
 */
const valuedIn = (row) =>
  /** @type {Field[]} */ ([...row.querySelectorAll("[name]:not([type=radio], [type=checkbox])")]);

/**
 * Gives each of the server's rows an id from its name, which holds when others come and go.
 * @param {Element} form
 */
export function identifyRows(form) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const row of form.querySelectorAll('[data-row=""]')) {
    const id = `${listOf(row)}/${drawnName(row)}`;
    counts.set(id, (counts.get(id) ?? 0) + 1);
    row.setAttribute("data-row", `${id}/${counts.get(id)}`);
  }
}

/**
 * @param {Draft} draft
 * @param {Element} row
 * @param {RowEdit["change"]} change
 * @param {number} [blank] The last of a list's blank rows is the plainest.
 */
export function noteRow(draft, row, change, blank = -1) {
  if (change === "added") row.setAttribute("data-row", `added/${Math.random()}`);
  const id = rowIdOf(row);
  const known = draft.rows[id] ?? { change, blank, list: listOf(row), name: drawnName(row) };
  const values = Object.fromEntries(valuedIn(row).map((field) => [field.name, field.value]));
  draft.rows[id] = { ...known, values };
  if (change !== "removed") return;
  for (const field of fieldsIn(row)) delete draft.fields[keyOf(field)];
  if (known.change === "added") delete draft.rows[id];
  else draft.rows[id].change = "removed";
}

/**
 * @param {Draft} draft
 * @param {Element} form
 * @param {Field} field
 */
export function noteField(draft, form, field) {
  const key = keyOf(field);
  const group = groupsIn(form).get(key) ?? [field];
  const was = draft.fields[key]?.was ?? drawnValue(group);
  draft.fields[key] = { value: shownValue(group), was, name: field.name, row: rowIdOf(field) };
  const row = field.closest("[data-row]");
  if (row) noteRow(draft, row, "changed");
}

/**
 * Drops what was changed and then changed back.
 * @param {Draft} draft
 */
export function prune(draft) {
  for (const [key, { value, was }] of Object.entries(draft.fields)) {
    if (isSame(value, was)) delete draft.fields[key];
  }
  const touched = Object.values(draft.fields).map(({ row }) => row);
  for (const [id, { change }] of Object.entries(draft.rows)) {
    if (change === "changed" && !touched.includes(id)) delete draft.rows[id];
  }
}

/**
 * A row that the user changed is made again even if someone has removed it, so no typing is lost.
 * @param {Draft} draft
 * @param {Element} form
 * @returns {boolean} Whether any row was added or removed.
 */
function applyRows(draft, form) {
  let hasChanged = false;
  for (const [id, { change, list, blank, values }] of Object.entries(draft.rows)) {
    const row = form.querySelector(`[data-row="${CSS.escape(id)}"]`);
    if (change === "removed") {
      hasChanged ||= row !== null;
      row?.remove();
      continue;
    }
    const adders = form.querySelector(`[data-rows="${CSS.escape(list)}"] [data-adders]`);
    const template = [...(adders?.querySelectorAll("template") ?? [])].at(blank);
    const made = !row && template?.content.firstElementChild?.cloneNode(true);
    if (!(made instanceof Element)) continue;
    made.setAttribute("data-row", id);
    adders?.before(made);
    for (const field of valuedIn(made)) if (field.name in values) show([field], values[field.name]);
    hasChanged = true;
  }
  return hasChanged;
}

/**
 * Puts a draft into its form. Doing so twice changes nothing more.
 * @param {Draft} draft
 * @param {Element} form
 * @returns {{ differs: boolean, clashes: boolean }} Whether the form now differs from what the
 *   server drew, and whether it covers something that has changed there since.
 */
export function apply(draft, form) {
  let differs = applyRows(draft, form);
  let clashes = false;
  for (const [key, group] of groupsIn(form)) {
    const edit = draft.fields[key];
    if (!edit) continue;
    show(group, edit.value);
    if (isSame(shownValue(group), drawnValue(group))) continue;
    differs = true;
    clashes ||= !isSame(edit.was, drawnValue(group));
  }
  return { differs, clashes };
}

/**
 * Opens the folds that hold something from the draft, so that it is not sent unseen.
 * @param {Draft} draft
 * @param {Element} form
 * @param {string} selector Which of the fields count.
 */
export function unfold(draft, form, selector) {
  /** @param {Field} field */
  const isDrafted = (field) => keyOf(field) in draft.fields || rowIdOf(field) in draft.rows;
  for (const fold of form.querySelectorAll("details")) {
    const shown = fieldsIn(fold).filter((field) => field.matches(selector));
    fold.open ||= shown.some(
      (field) => isDrafted(field) && !field.matches("[type=radio]:not(:checked)"),
    );
  }
}

/**
 * A redraw that renames a group of radios can leave none of them picked.
 * @param {Element} form
 */
export function pickUsualRadios(form) {
  for (const group of groupsIn(form).values()) {
    if (group[0].type === "radio" && !shownValue(group).length) show(group, drawnValue(group));
  }
}

/**
 * Puts the fields back as the server drew them, even the one that has the focus.
 * @param {Element} form
 */
export function revert(form) {
  if (form instanceof HTMLFormElement) form.reset();
  else for (const group of groupsIn(form).values()) show(group, drawnValue(group));
}

/**
 * What is left of a draft once it is sent: the fields marked `data-stays`.
 * @param {Draft} draft
 * @param {Element} form
 */
export function whatStays(draft, form) {
  const left = emptyDraft();
  for (const [key, [field]] of groupsIn(form)) {
    if ("stays" in field.dataset && key in draft.fields) left.fields[key] = draft.fields[key];
  }
  return left;
}
