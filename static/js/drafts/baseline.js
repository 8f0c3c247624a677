// A form's `data-baseline` input holds, as JSON, what its subject was when the user saw it. The
// server compares with that to find what the user changed, and what clashes with someone else.
//
// A restored form shows today's values, apart from what the draft covers. So its baseline is today's
// too, with the draft's own baseline for just those fields and rows.

/** @typedef {import("./edits.js").Draft} Draft */

/**
 * @param {Element} form
 * @returns {HTMLInputElement | null}
 */
export const baselineOf = (form) => form.querySelector("input[data-baseline]");

/**
 * Where a step of a path is in an object, or in a list of named rows. -1 if no row has the name.
 * @param {any} within
 * @param {string} step
 */
const indexOf = (within, step) =>
  Array.isArray(within) ? within.findIndex((row) => row?.name === step) : step;

/**
 * A list of words is edited as one text, and so is one value.
 * @param {unknown} value
 * @returns {boolean}
 */
const hasParts = (value) =>
  Array.isArray(value) ? value.every(hasParts) : typeof value === "object" && value !== null;

/**
 * Copies what `old` has at the path into `fresh`. Where either has no such place, it copies all of
 * the last part that they share.
 * @param {any} old
 * @param {any} fresh
 * @param {string[]} path
 */
function copy(old, fresh, [step, ...rest]) {
  const [from, to] = [indexOf(old, step), indexOf(fresh, step)];
  if (rest.length && hasParts(old[from]) && hasParts(fresh[to])) {
    copy(old[from], fresh[to], rest);
  } else if (typeof to === "string") fresh[to] = old[from];
  else if (from !== -1) fresh[to === -1 ? fresh.length : to] = old[from];
  else if (to !== -1) fresh.splice(to, 1);
}

/**
 * The path of each thing that the draft covers, without the command's own first step.
 * @param {Draft} draft
 */
function coveredPaths({ fields, rows }) {
  /** @param {string} name */
  const steps = (name) => name.replace("[]", "").split(".").slice(1);
  const inFields = Object.values(fields).map(({ name, row }) =>
    row ? [...steps(rows[row].list), rows[row].name, name] : steps(name),
  );
  const removed = Object.values(rows).filter(({ change }) => change === "removed");
  const inRows = removed.map(({ list, name }) => [...steps(list), name]);
  return [...inFields, ...inRows].filter((path) => path.length && path.every(Boolean));
}

/**
 * @param {Draft} draft
 * @param {Element} form Freshly drawn.
 */
export function restoreBaseline(draft, form) {
  const input = baselineOf(form);
  if (!input?.value || !draft.baseline) return;
  const [old, fresh] = [JSON.parse(draft.baseline), JSON.parse(input.value)];
  for (const path of coveredPaths(draft)) copy(old, fresh, path);
  input.value = JSON.stringify(fresh);
}
