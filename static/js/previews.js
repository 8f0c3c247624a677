// Asks the server for the odds of each form in sight, as it is filled in.
import { post } from "./connection.js";
import { readForm } from "./fields.js";
import { shownVersion } from "./regions.js";

const asked = new WeakMap();
const labels = new WeakMap();

function relabel(form) {
  const words = form.querySelector(":checked[data-button]")?.dataset.button ?? labels.get(form);
  const label = form.querySelector("[data-relabel]");
  if (words && label) label.textContent = words;
}

async function foretell(slot) {
  const form = slot.closest("form");
  const { command } = readForm(form);
  const question = `${shownVersion()} ${JSON.stringify(command)}`;
  if (asked.get(slot) === question) return;
  asked.set(slot, question);
  const response = await post("preview", command).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => "") : "";
  if (asked.get(slot) !== question) return;
  slot.innerHTML = html;
  const words = slot.querySelector("[data-button]")?.textContent;
  labels.set(form, words || labels.get(form)?.split(" ")[0]);
  relabel(form);
}

function update() {
  document.querySelectorAll("form[data-command]").forEach(relabel);
  for (const slot of document.querySelectorAll("[data-preview]")) {
    if (slot.parentElement.offsetParent && !slot.closest("details:not([open])")) foretell(slot);
  }
}

for (const type of ["change", "toggle", "table:changed", "table:dialog", "table:done", "table:tab", "table:part"]) {
  document.addEventListener(type, () => queueMicrotask(update), type === "toggle");
}
update();
