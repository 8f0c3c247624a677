// Reading the action bar: whose turn it is, and which of its forms is open.

const marks = () => document.getElementById("marks")?.dataset;

export const actor = () => marks()?.acting;

/** The turn's choices, unless they are folded away, as for a GM on a player's turn. */
export const choices = () =>
  document.querySelector(".action-bar:not(:has(.act-for:not([open]))) .ways");

export const openForm = () => choices()?.querySelector(":scope > .choice:has(:checked) + form");

/** It changes with each turn, and with each action of a turn that has several. */
export const step = () => `${marks()?.moment} ${choices()?.querySelector("input")?.name}`;

/**
 * @param {string} selector
 * @returns {HTMLInputElement[]} Those in the open form.
 */
export const inputs = (selector) => [
  ...(openForm()?.querySelectorAll(/** @type {"input"} */ (`input${selector}`)) ?? []),
];

/**
 * As a tap would, so that the choice outlasts a redraw and the odds follow it.
 * @param {Element} field
 */
export function announce(field) {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @param {HTMLInputElement | null | undefined} radio */
export function pick(radio) {
  if (!radio || radio.checked) return;
  radio.checked = true;
  announce(radio);
}
