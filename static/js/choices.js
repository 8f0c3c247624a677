// What the user has typed or picked but not yet sent. It outlives a redraw, and even the form's absence.
const made = new Map();

const keyOf = (field) => `${field.form?.getAttribute("id") ?? ""}/${field.name}/${field.localName}`;
const isTick = (field) => field.type === "radio" || field.type === "checkbox";
const offers = (field, choice) => !field.options || [...field.options].some(({ value }) => value === choice);
const fieldsIn = (root) => [...root.querySelectorAll("[name]:is(input, select, textarea)")];

document.addEventListener("input", ({ target: field }) => {
  if (!field.name || field.type === "file" || field.closest("[data-row]")) return;
  const peers = fieldsIn(field.form ?? document).filter((other) => other.name === field.name && other.checked);
  made.set(keyOf(field), isTick(field) ? peers.map((peer) => peer.value) : field.value);
});

export function restoreChoices(root) {
  for (const field of fieldsIn(root)) {
    const choice = made.get(keyOf(field));
    if (choice === undefined) continue;
    // The table then refuses the whisper, which would otherwise go to everyone.
    if ("stays" in field.dataset && !offers(field, choice)) field.add(new Option("Someone who has left", choice));
    if (field.type === "checkbox") field.checked = choice.includes(field.value);
    else if (field.type === "radio") field.checked ||= choice.includes(field.value);
    else if (field.value !== choice && offers(field, choice)) field.value = choice;
  }
  // A redraw that renames a group of radios can leave none of them picked.
  const radios = fieldsIn(root).filter((field) => field.type === "radio");
  for (const usual of radios.filter((field) => field.defaultChecked)) {
    usual.checked ||= !radios.some((other) => other.checked && keyOf(other) === keyOf(usual));
  }
}

export function forgetChoices(root) {
  for (const field of fieldsIn(root)) made.delete(keyOf(field));
}

/** After sending. A field marked `data-stays` keeps its choice, so a whisper never turns public unasked. */
export function resetChoices(form) {
  for (const field of fieldsIn(form)) if (!("stays" in field.dataset)) made.delete(keyOf(field));
  form.reset();
  restoreChoices(form);
}
