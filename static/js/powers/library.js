// Searching the library of powers, and taking one for a sheet.
import { openDialog, shownDialog } from "../dialog.js";
import { toast } from "../refusals.js";
import { post } from "./posting.js";

/** @param {string} text */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();

/** Kept here, since a redraw empties a field that lacks the focus. */
let sought = { form: /** @type {Element | null} */ (null), words: "" };

export function filterLibrary() {
  const search = document.getElementById("power-search");
  if (!(search instanceof HTMLInputElement && search.form)) return;
  const { form } = search;
  if (sought.form === form && search.value !== sought.words) search.value = sought.words;
  const words = folded(search.value).split(/\s+/);
  for (const card of form.querySelectorAll("[data-power]")) {
    const text = folded(card.querySelector("p")?.textContent ?? "");
    card.toggleAttribute("hidden", !words.every((word) => text.includes(word)));
  }
  const found = "[data-power]:not([hidden])";
  for (const shelf of form.querySelectorAll("[data-shelf]")) {
    shelf.toggleAttribute("hidden", !shelf.querySelector(found));
  }
  const isInVain = search.value !== "" && !form.querySelector(found);
  form.querySelector("#no-powers")?.toggleAttribute("hidden", !isInVain);
}

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.id === "power-search")) return;
  sought = { form: target.form, words: target.value };
  filterLibrary();
});

document.addEventListener("submit", (event) => {
  if (event.target instanceof Element && event.target.id === "power-library") {
    event.preventDefault();
  }
});

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.form && target.dataset.take)) return;
  const dialog = shownDialog();
  target.setAttribute("aria-busy", "true");
  const answer = await post(target.form, { name: target.dataset.take });
  target.removeAttribute("aria-busy");
  if ("reason" in answer) toast(answer.reason);
  else if (dialog === shownDialog()) openDialog(JSON.parse(answer.text).then);
});
