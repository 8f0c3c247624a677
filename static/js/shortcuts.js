// Which shortcut a key stands for, on any keyboard layout.

/** @type {Record<string, string>} */
const SIGNS = { Slash: "/", Minus: "-", Equal: "=", Digit0: "0" };
const OTHER_SCRIPT = /^(?!\p{Script=Latin})[\p{L}\p{M}]/u;

/**
 * A Latin layout goes by what the key types. Any other goes by the key's place on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key, code }) {
  // Russian and Hebrew have a full stop where the slash would be.
  const goesByPlace = OTHER_SCRIPT.test(key) || (key === "." && code === "Slash");
  if (goesByPlace) return SIGNS[code] ?? code.match(/^Key(.)$/)?.[1].toLowerCase() ?? key;
  return key.length === 1 ? key.toLowerCase() : key;
}
