// The house rules: keeping one part of the form true to another as it is written on.

const PAUSE_MS = 400; // in typing, before the table is asked what would be lost
const READING_MS = 800; // after which a warning counts as seen
const SEPARATORS = /[,;\t\r\n]+/;

/** The attribute's field that each role follows. @type {WeakMap<Element, HTMLInputElement>} */
const followed = new WeakMap();
let pause = 0;
let reading = 0;

const form = () => document.getElementById("house-rules");

/**
 * @param {string} selector
 * @param {ParentNode | null} within
 */
const inputs = (selector, within = form()) =>
  /** @type {HTMLInputElement[]} */ ([...(within?.querySelectorAll(selector) ?? [])]);

/** @param {string} list */
const namesIn = (list) => inputs(`[data-rows=${list}] [name=name]`);

/** @param {HTMLInputElement} field */
const tidy = (field) => field.value.trim().replace(/\s+/g, " ");

/**
 * As if it were typed, so that the draft has it too.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
function write(field, value) {
  if (field.value === value) return;
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {HTMLInputElement} role
 * @param {string} name
 */
function follow(role, name) {
  const attribute = namesIn("attributes").find((field) => name && tidy(field) === name);
  if (attribute) followed.set(role, attribute);
  else followed.delete(role);
}

function drawRoles() {
  const names = namesIn("attributes").map(tidy).filter(Boolean);
  for (const role of inputs("[data-role] input")) {
    const attribute = followed.get(role);
    const chosen = attribute?.isConnected ? tidy(attribute) : "";
    const options = names.map((name) => new Option(name, name, false, name === chosen));
    role.previousElementSibling?.replaceChildren(new Option("None", ""), ...options);
    write(role, chosen);
  }
}

function drawSkills() {
  const options = namesIn("skills").map((field) => new Option(tidy(field)));
  document.getElementById("listed-skills")?.replaceChildren(...options);
}

function drawBoxes() {
  for (const field of inputs("[name=boxes]")) {
    const length = Math.min(Number(field.value), Number(field.max));
    const boxes = Array.from({ length }, () => document.createElement("b"));
    const place = field.closest("[data-row]")?.querySelector(".boxes");
    place?.replaceChildren(...boxes);
  }
}

/** A new wound takes its place by its damage. The others move round it, so it keeps the focus. */
function placeNewWounds() {
  for (const field of inputs('[data-row^="added"] [name=from]').filter((one) => one.value)) {
    const others = inputs("[name=from]").filter((one) => one !== field && one.value);
    const rows = (/** @type {boolean} */ worse) =>
      others
        .filter((one) => Number(one.value) > Number(field.value) === worse)
        .flatMap((one) => one.closest("[data-row]") ?? []);
    field.closest("[data-row]")?.before(...rows(false));
    field.closest("[data-row]")?.after(...rows(true));
  }
}

function start() {
  for (const role of inputs("[data-role] input")) follow(role, role.value);
  drawRoles();
  drawSkills();
  drawBoxes();
  placeNewWounds();
}

/** @param {Element} field One of a list's. Returns the name field of a new row in that list. */
function addRow(field) {
  const list = field.closest("[data-rows]");
  inputs("[data-add-row]", list)[0].click();
  return /** @type {HTMLInputElement} */ (inputs("[name=name]", list).at(-1));
}

/**
 * @param {HTMLInputElement} field
 * @param {string} text Names, of which the first goes in this field and the rest in new ones.
 */
function spread(field, text) {
  const [first = "", ...rest] = text.split(SEPARATORS).flatMap((name) => name.trim() || []);
  write(field, first);
  for (const name of rest) write(addRow(field), name);
}

/**
 * @param {string} type
 * @param {string} selector Within the form.
 * @param {(field: HTMLInputElement, event: Event) => void} handle
 */
function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.matches?.(`#house-rules ${selector}`)) handle(field, event);
  });
}

on("input", "[data-role] select", (select) => {
  follow(/** @type {HTMLInputElement} */ (select.nextElementSibling), select.value);
  drawRoles();
});
on("input", "[data-rows=attributes] *", drawRoles);
on("change", "[data-rows=attributes]", drawRoles);
on("change", ":is([data-rows=skills], [data-rows=skills] *)", drawSkills);
on("input", "[name=boxes]", drawBoxes);
on("change", "[name=from]", placeNewWounds);
on("input", "input", () => {
  clearTimeout(pause);
  pause = setTimeout(() => form()?.dispatchEvent(new Event("change", { bubbles: true })), PAUSE_MS);
});

on("paste", ".names [name=name]", (field, event) => {
  const text = /** @type {ClipboardEvent} */ (event).clipboardData?.getData("text") ?? "";
  if (!SEPARATORS.test(text.trim())) return;
  event.preventDefault();
  const isFree = field.selectionStart === 0 && field.selectionEnd === field.value.length;
  spread(isFree ? field : addRow(field), text);
});
on("change", ".names [name=name]", (field) => {
  if (SEPARATORS.test(field.value)) spread(field, field.value);
});

// Enter would save half-written rules. In a new name it starts the next one instead.
on("keydown", "input", (field, event) => {
  const { key, isComposing } = /** @type {KeyboardEvent} */ (event);
  if (key !== "Enter" || isComposing || !field.matches('.names [data-row^="added"] *')) return;
  event.preventDefault();
  if (tidy(field)) addRow(field);
});

on("click", "[data-clear]", (button) => {
  for (const remove of inputs(`[data-rows=${button.dataset.clear}] [data-remove-row]`)) {
    remove.click();
  }
});

// The table refuses a first press of Save that would lose something that has not been on show.
document.addEventListener("table:preview", () => {
  const [warned] = inputs("[name=warned]");
  const note = form()?.querySelector(".preview small:not(.warning)")?.textContent;
  clearTimeout(reading);
  if (!warned || !note) return;
  reading = setTimeout(() => {
    warned.value = note;
  }, READING_MS);
});

on("draft:restored", "", start);
document.addEventListener("table:dialog", start);
start();
