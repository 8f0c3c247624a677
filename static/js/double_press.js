// One press does one thing, on every page.
//
// The table answers so fast that a double tap's second half lands on whatever has been drawn in the
// first button's place. So the guard goes by place and time, and not by which button it is.
// Presses further apart all count, as do those within `data-repeats`.

const DOUBLE_TAP_MS = 400;
const DOUBLE_CLICK_MS = 500;
const PATIENCE_MS = 10_000; // after which a plain form's answer was stopped or lost
const BUSY = '[aria-busy="true"], .htmx-request';

let isFinger = false;
let pressedAt = -Infinity;
let sentAt = -Infinity;

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Not every phone counts taps, and a finger never lands twice on the same spot. So a small clear
 * cover takes the second one. A dialog lies above the page, and needs its own.
 * @param {MouseEvent} tap
 */
function coverSpot(tap) {
  for (const layer of document.querySelectorAll("body, dialog")) {
    const cover = document.createElement("div");
    cover.className = "tap-cover";
    cover.style.left = `${tap.clientX}px`;
    cover.style.top = `${tap.clientY}px`;
    cover.addEventListener("mousedown", drop); // which would move the focus
    layer.append(cover);
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  }
}

/** @param {MouseEvent} click */
function guardClick(click) {
  if (!(click.target instanceof Element)) return;
  const isSecondClick = click.detail > 1 && click.timeStamp - pressedAt < DOUBLE_CLICK_MS;
  if (isSecondClick && !isFinger) return drop(click);
  const button = click.target.closest("button");
  if (button?.matches(BUSY)) return drop(click);
  const isGuarded = button && !button.closest("[data-repeats]");
  pressedAt = isGuarded ? click.timeStamp : -Infinity;
  if (isGuarded && isFinger && click.detail) coverSpot(click);
}

/** @param {SubmitEvent} submit */
function guardBusyForm(submit) {
  const form = /** @type {HTMLFormElement} */ (submit.target);
  if (form.matches(BUSY)) drop(submit);
}

/**
 * A plain form is busy until the next page comes. Sent twice, it loses the first answer's cookie.
 * @param {SubmitEvent} submit
 */
function guardPlainForm(submit) {
  const form = /** @type {HTMLFormElement} */ (submit.target);
  if (submit.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (submit.timeStamp - sentAt < PATIENCE_MS) submit.preventDefault();
  else sentAt = submit.timeStamp;
}

/** @param {KeyboardEvent} key */
function guardHeldEnter(key) {
  const presses = key.target instanceof Element && key.target.matches("button, input");
  if (key.repeat && key.key === "Enter" && presses) drop(key);
}

/** @param {PointerEvent} pointer */
function notePointer(pointer) {
  isFinger = pointer.pointerType !== "mouse";
}

addEventListener("pointerdown", notePointer, true);
addEventListener("click", guardClick, true);
addEventListener("keydown", guardHeldEnter, true);
addEventListener("submit", guardBusyForm, true);
addEventListener("submit", guardPlainForm);
addEventListener("pageshow", () => {
  sentAt = -Infinity;
});
