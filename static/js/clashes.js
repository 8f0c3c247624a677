// Settling a clash: someone else changed the same thing on a sheet while its form was open.

const PREFIX = "clash.";

/** @type {WeakMap<Element, Record<string, string>>} For each form, "mine" or "theirs" by token. */
const choices = new WeakMap();

/**
 * The choices that go with the form when it is sent.
 * @param {HTMLFormElement} form
 */
export function settled(form) {
  return choices.get(form) ?? {};
}

/**
 * Shows a refusal that is a clash, and says whether it was one.
 * @param {HTMLFormElement} form
 * @param {{reason: string, field: string}} answer
 */
export function showClash(form, { reason, field }) {
  const panel = form.querySelector("[data-clash]");
  const words = panel?.querySelector("p");
  if (!(panel instanceof HTMLElement && words)) return false;
  panel.hidden = !field.startsWith(PREFIX);
  if (panel.hidden) return false;
  panel.dataset.clash = field.slice(PREFIX.length);
  words.textContent = reason;
  panel.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "center" });
  return true;
}

// These are not submit buttons, or Enter in any field would press the first of them.
document.addEventListener("click", ({ target, detail: taps }) => {
  if (!(target instanceof HTMLButtonElement && target.form && target.dataset.settle)) return;
  if (taps > 1) return; // it would settle the next clash unread
  const { form } = target;
  const token = target.closest("[data-clash]")?.getAttribute("data-clash") ?? "";
  choices.set(form, { ...settled(form), [token]: target.dataset.settle });
  form.requestSubmit(/** @type {HTMLButtonElement} */ (form.querySelector("[type=submit]")));
});

// Whatever is typed after giving way must not be thrown out by that earlier choice.
document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (!form) return;
  const kept = Object.entries(settled(form)).filter(([, choice]) => choice === "mine");
  choices.set(form, Object.fromEntries(kept));
});
