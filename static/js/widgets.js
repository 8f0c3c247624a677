// The few controls that HTML lacks: growing lists, steps, trading cards, and copying a link.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function showStepOf(element) {
  const step = element.closest("[data-step]");
  for (const other of step?.parentElement.querySelectorAll("[data-step]") ?? []) other.hidden = other !== step;
}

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
  const name = row.querySelector("[name=name]");
  if (name.value) row.scrollIntoView({ block: "nearest" });
  else name.focus();
  row.dispatchEvent(new Event("change", { bubbles: true }));
});

on("click", "[data-remove-row]", (button) => {
  const list = button.closest("[data-rows]");
  button.closest("[data-row]").remove();
  list.querySelector("[data-add-row]").focus();
  list.dispatchEvent(new Event("change", { bubbles: true }));
});

// Each button keeps its title and its field's name, and trades the field's value and the face.
on("click", "[data-trading] button", (button) => {
  const other = button.parentElement.querySelector("[aria-pressed=true]");
  (other ?? button).setAttribute("aria-pressed", !other);
  if (!other || other === button) return;
  const [mine, theirs] = [button, other].map((one) => one.querySelector("input"));
  const faces = [button.lastElementChild, other.lastElementChild];
  [mine.value, theirs.value] = [theirs.value, mine.value];
  other.append(faces[0]);
  button.append(faces[1]);
  for (const type of ["input", "change"]) button.dispatchEvent(new Event(type, { bubbles: true }));
});

on("click", "[data-copy]", async (button) => {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Over plain HTTP, as on a home network, there is no clipboard API.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "✓ Copied" : "Selected: copy it by hand";
});

on("click", "[data-dismiss]", (button) => document.getElementById(button.dataset.dismiss).remove());
