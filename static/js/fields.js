// A form as a command. A dotted name is a nested object, `name[]` or `name[1]` a list, and `data-rows` a list of objects.
import { settled } from "./clashes.js";

function put(object, path, value) {
  const [last, ...steps] = path.split(".").reverse();
  const owner = steps.reduceRight((inner, step) => (inner[step] ??= {}), object);
  if (last.endsWith("]")) (owner[last.split("[")[0]] ??= []).push(value);
  else owner[last] = value;
}

function gather(object, fields, places, prefix = "") {
  for (const field of fields) {
    places.set(prefix + field.name.replace("[]", ""), field);
    if (field.type === "checkbox" && !field.name.endsWith("[]")) put(object, field.name, field.checked);
    else if ((field.type === "checkbox" || field.type === "radio") && !field.checked) continue;
    else if ("spread" in field.dataset) Object.assign(object, JSON.parse(field.value));
    else if (field.validity.badInput) put(object, field.name, "?"); // the browser hides what was typed
    else if (field.value.trim() || "empty" in field.dataset) put(object, field.name, field.value);
  }
  return object;
}

// A row that was only offered is left out. One with anything typed is sent, and so asked for its name.
function isChanged(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (!field.options) return field.value.trim() !== field.defaultValue.trim();
  return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
}

/** The command, and for each of its fields the element that a problem with it belongs beside. */
export function readForm(form) {
  const command = JSON.parse(form.dataset.command);
  const places = new Map();
  const named = (root) => [...root.querySelectorAll("[name]:not(button, details, :disabled, [type=file], [data-baseline])")];
  for (const group of form.querySelectorAll("[data-object]")) put(command, group.dataset.object, {});
  gather(command, named(form).filter((field) => !field.closest("[data-row]")), places);
  for (const list of form.querySelectorAll("[data-rows]")) {
    const path = list.dataset.rows;
    const rows = [...list.querySelectorAll("[data-row]")].filter((row) => row.querySelector("[name=name]").value.trim() || named(row).some(isChanged));
    places.set(path, list);
    put(command, path, rows.map((row, index) => gather({}, named(row), places, `${path}.${index}.`)));
  }
  return { command, places };
}

const openings = new WeakMap();

/** For a form marked `data-changes-only`, which sends what was changed and what it was before. */
export function noteOpening(form) {
  if (form.querySelector("[data-changes-only]")) openings.set(form, readForm(form).command);
}

export function withoutUnchanged(form, command) {
  const key = form.querySelector("[data-changes-only]")?.dataset.changesOnly;
  if (!key) return command;
  const was = openings.get(form)[key];
  const changed = Object.entries(command[key]).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(was[name]));
  const sent = Object.fromEntries(changed);
  // Long texts that were not touched would only make the command too long.
  const before = Object.entries(JSON.parse(form.querySelector("[data-baseline]").value));
  const baseline = Object.fromEntries(before.filter(([name, value]) => name in sent || typeof value !== "string"));
  return { ...command, [key]: sent, baseline, settled: settled(form) };
}
