// The few controls that HTML lacks: growing lists, steps, trading cards, and copying a link.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

// A widget keeps its state in a field, so that a draft holds it, and redraws on `draft:restored`.
function setField(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function drawSteps(form) {
  const shown = form.querySelector("[data-unsent=step]")?.value;
  form.querySelectorAll("[data-step]").forEach((step, index) => { step.hidden = index !== Number(shown); });
}

function showStepOf(element) {
  const form = element.closest("form");
  const index = [...form.querySelectorAll("[data-step]")].indexOf(element.closest("[data-step]"));
  if (index < 0) return;
  setField(form.querySelector("[data-unsent=step]"), index);
  drawSteps(form);
}

function drawTrades(cards) {
  for (const field of cards.querySelectorAll("input")) {
    field.previousElementSibling.append(cards.querySelector(`[data-face="${field.value}"]`));
  }
}

on("draft:restored", "form", (form) => {
  drawSteps(form);
  form.querySelectorAll("[data-trading]").forEach(drawTrades);
});

on("field:reveal", "form *", (field) => {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  showStepOf(field);
});

on("click", "[data-go]", (button) => {
  const steps = [...button.form.querySelectorAll("[data-step]")];
  const next = steps[steps.indexOf(button.closest("[data-step]")) + Number(button.dataset.go)];
  showStepOf(next);
  next.querySelector("input, select, button").focus({ preventScroll: true });
  button.closest("dialog").scrollTop = 0;
  next.dispatchEvent(new Event("change", { bubbles: true }));
});

on("click", "[data-add-row]", (button) => {
  const row = button.nextElementSibling.content.firstElementChild.cloneNode(true);
  button.closest("[data-adders]").before(row);
  const blank = [...button.parentElement.querySelectorAll("[data-add-row]")].indexOf(button);
  row.dispatchEvent(new CustomEvent("row:added", { bubbles: true, detail: { blank } }));
  const name = row.querySelector("[name=name]");
  if (name.value) row.scrollIntoView({ block: "nearest" });
  else name.focus();
  row.dispatchEvent(new Event("change", { bubbles: true }));
});

on("click", "[data-remove-row]", (button) => {
  const list = button.closest("[data-rows]");
  const row = button.closest("[data-row]");
  row.dispatchEvent(new Event("row:removing", { bubbles: true }));
  row.remove();
  list.querySelector("[data-add-row]").focus();
  list.dispatchEvent(new Event("change", { bubbles: true }));
});

// Each button keeps its title and the name of the field after it, and trades the field's value and the face.
on("click", "[data-trading] button", (button) => {
  const other = button.parentElement.querySelector("[aria-pressed=true]");
  (other ?? button).setAttribute("aria-pressed", !other);
  if (!other || other === button) return;
  const [mine, theirs] = [button, other].map((one) => one.nextElementSibling);
  const given = mine.value;
  setField(mine, theirs.value);
  setField(theirs, given);
  drawTrades(button.parentElement);
  button.dispatchEvent(new Event("change", { bubbles: true }));
});

on("click", "[data-copy]", async (button) => {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Over plain HTTP, as on a home network, there is no clipboard API.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "✓ Copied" : "Selected: copy it by hand";
});

on("click", "[data-dismiss]", (button) => document.getElementById(button.dataset.dismiss)?.remove());

/** A place may be empty and have no box, so the nearest thing round it that has one tells. */
export function isInSight(place) {
  let holder = place.parentElement;
  while (holder && getComputedStyle(holder).display === "contents") holder = holder.parentElement;
  return Boolean(holder?.getClientRects().length) && !place.closest("details:not([open])");
}
