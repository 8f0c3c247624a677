// The targets that the open form offers. On a phone's Mat tab that form is out of sight, yet still the open one.
function isOffered(element) {
  if (element.matches(".centre")) return true;
  const isShut = element.matches(":disabled, details:not([open])") || getComputedStyle(element).display === "none";
  return !isShut && isOffered(element.parentElement);
}

const inputs = () => [...document.querySelectorAll(".centre input[data-target]")].filter((input) => isOffered(input.form));

export const canTarget = () => inputs().length > 0;
export const targeted = () => inputs().filter(({ checked }) => checked).map(({ value }) => value);

/** Picking a target overrides the advice to move or wait, and opens the first way to attack it. */
function openAttackOn(who) {
  const advice = [...document.querySelectorAll(".centre form:has([data-advice])")].find(isOffered);
  const among = [...(advice?.closest(".ways").querySelectorAll("input[data-target]") ?? [])];
  among.find(({ value }) => value === who)?.form.previousElementSibling.querySelector("input").click();
}

/** Where a form takes several targets, a second tap lets one go, unless it is the last. */
export function target(who) {
  openAttackOn(who);
  const input = inputs().find(({ value }) => value === who);
  if (!input) return false;
  input.checked = !(input.type === "checkbox" && input.checked && targeted().length > 1);
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  return input.checked;
}
