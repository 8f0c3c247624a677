// Changing a text area's text without moving its caret or its view.

const CONTEXT = 24; // characters before the caret, by which its place is found again

/**
 * @param {string} was
 * @param {string} now
 * @param {number} at A place in `was`.
 */
function samePlace(was, now, at) {
  if (now.startsWith(was.slice(0, at))) return at;
  const fromTheEnd = now.length - (was.length - at);
  if (at < was.length && now.endsWith(was.slice(at))) return fromTheEnd;
  const before = was.slice(Math.max(0, at - CONTEXT), at);
  const near = [now.indexOf(before, at - before.length), now.lastIndexOf(before, at)];
  const found = near.find((place) => place >= 0);
  return found === undefined ? Math.max(0, fromTheEnd) : found + before.length;
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function replaceText(area, text) {
  const { value, selectionStart, selectionEnd, scrollTop } = area;
  if (value === text) return;
  area.value = text;
  area.setSelectionRange(
    samePlace(value, text, selectionStart),
    samePlace(value, text, selectionEnd),
  );
  area.scrollTop = scrollTop;
}

/**
 * As if it were typed at the caret, or in place of what lies between `from` and the caret.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function insert(area, text, from = area.selectionEnd) {
  area.setRangeText(text, from, area.selectionEnd, "end");
  area.focus();
  area.dispatchEvent(new Event("input", { bubbles: true }));
}
