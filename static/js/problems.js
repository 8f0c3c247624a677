// Saying why something was refused: beside the field at fault if there is one.
import { showStepOf } from "./widgets.js";

let fading;

export function toast(sentence) {
  for (const old of document.querySelectorAll("#toast, dialog .toast")) old.textContent = "";
  document.querySelector("dialog[open] .toast, #toast").textContent = sentence;
  clearTimeout(fading);
  if (sentence) fading = setTimeout(toast, 7000, "");
}

export function clearProblem(form) {
  form.querySelector(".problem")?.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

function nearest(places, path) {
  for (let steps = path.split("."); path && steps.length; steps.pop()) {
    const prefix = steps.join(".");
    const field = places.get(prefix) ?? [...places].find(([name]) => name.startsWith(`${prefix}.`))?.[1];
    if (field) return field;
  }
  return null;
}

export function showProblem(form, places, { reason, field: path }) {
  const field = nearest(places, path) ?? form.querySelector("[data-owns-problems]");
  if (!field?.isConnected) return toast(reason);
  const problem = Object.assign(document.createElement("p"), { id: `problem-${form.getAttribute("id")}`, className: "problem", textContent: reason });
  problem.setAttribute("role", "alert");
  const beside = field.closest(".choices, .field") ?? field;
  if (form.matches(".row, .fields")) form.append(problem);
  else beside.after(problem);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", problem.id);
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  showStepOf(field);
  field.focus({ preventScroll: true });
  problem.scrollIntoView({ block: form.closest("dialog") ? "center" : "nearest" }); // clear of its header
}
