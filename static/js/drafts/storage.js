// Drafts in the browser's own storage, apart for each campaign and seat.

/** @typedef {import("./edits.js").Draft} Draft */

const PREFIX = "phudge-draft ";
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** @param {string} subject */
function keyOf(subject) {
  const { campaign, you } = document.body.dataset;
  return `${PREFIX}${campaign} ${you} ${subject}`;
}

/**
 * Storage may be full or switched off. A draft then lasts only as long as the page.
 * @template T
 * @param {() => T} use
 */
function ifPossible(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {{ savedAt: number, draft: Draft } | undefined}
 */
function read(key) {
  return ifPossible(() => JSON.parse(localStorage.getItem(key) ?? ""));
}

/** @param {string} subject */
export function load(subject) {
  return read(keyOf(subject))?.draft;
}

/**
 * Returns whether it could be saved.
 * @param {string} subject
 * @param {Draft} draft
 */
export function save(subject, draft) {
  const saved = ifPossible(() => {
    localStorage.setItem(keyOf(subject), JSON.stringify({ savedAt: Date.now(), draft }));
    return true;
  });
  return saved ?? false;
}

/** @param {string} subject */
export function remove(subject) {
  ifPossible(() => localStorage.removeItem(keyOf(subject)));
}

for (const key of ifPossible(() => Object.keys(localStorage)) ?? []) {
  const isOld = key.startsWith(PREFIX) && Date.now() - (read(key)?.savedAt ?? 0) > KEPT_MS;
  if (isOld) localStorage.removeItem(key);
}
