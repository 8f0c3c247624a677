// Uploads, the spreadsheet preview and recaps. It also runs on pages that are not the table.
import "./campaign_import.js";
import { reasonOf, toast } from "./refusals.js";
import { on } from "./widgets.js";

const MB = 1_000_000;
const STYLES = { day: { dateStyle: "medium" }, minute: { dateStyle: "short", timeStyle: "short" } };

function complain(form, sentence) {
  const place = form.querySelector("[data-problem]");
  place.textContent = sentence;
  place.hidden = !sentence;
  if (sentence) place.scrollIntoView({ block: "nearest" });
}

async function post(form, button) {
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const headers = { "X-CSRFToken": document.body.dataset.csrf, "HX-Request": "true" };
  try {
    const response = await fetch(address, { method: "POST", headers, body: new FormData(form) });
    return { ok: response.ok, text: await (response.ok ? response.text() : reasonOf(response)), next: response.headers.get("HX-Redirect") };
  } catch {
    // A browser also refuses to send a file that was saved again after it was chosen.
    return { ok: false, text: "That could not be sent. If you have changed the file, choose it again; if not, check the connection." };
  }
}

const edits = new WeakMap();

// `data-answer` names where the answer is shown. With no name or no answer, the dialog is done.
on("submit", "form[data-answer]", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const [button, edit] = [event.submitter, edits.get(form)];
  complain(form, "");
  form.ariaBusy = "true";
  const { ok, text, next } = await post(form, button);
  form.ariaBusy = null;
  if (form.dataset.answer && edit !== edits.get(form)) return form.requestSubmit(); // that answer is out of date
  if (!ok) return complain(form, text);
  if (next) return location.assign(next);
  if (form.dataset.answer && text) {
    const place = document.getElementById(form.dataset.answer);
    place.innerHTML = text;
    place.querySelector("[tabindex]").focus({ preventScroll: true });
    return place.scrollIntoView({ block: "start" });
  }
  const { closeDialog } = await import("./dialog.js");
  closeDialog({ done: true });
  toast(button?.dataset.done ?? form.dataset.done);
});

// A preview stands for what was in the form when it was made, and only one source counts.
on("input", "#roster-source", (form, { target }) => {
  edits.set(form, (edits.get(form) ?? 0) + 1);
  document.getElementById(form.dataset.answer).replaceChildren();
  if (target.type === "file") return;
  form.elements.file.value = "";
  form.elements.file.setCustomValidity("");
});

// The preview offers other encodings for a file that is not Unicode.
on("change", "select[form=roster-source]", ({ form }) => {
  edits.set(form, (edits.get(form) ?? 0) + 1);
  form.requestSubmit();
});

on("change", "input[data-largest]", (field) => {
  const { largest } = field.dataset;
  const isLarge = field.files[0]?.size > largest * MB;
  field.setCustomValidity(isLarge ? `That file is too large: the most is ${largest} MB.` : "");
  if (field.form.dataset.answer && field.files.length) field.form.requestSubmit();
  else if (isLarge) field.reportValidity();
});

// Or choosing the same file again, once it is mended, would count as no change.
on("click", "#roster-source input[type=file]", (field) => { field.value = ""; });

on("click", "[data-print]", () => print());

for (const time of document.querySelectorAll("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], STYLES[time.dataset.local]);
}
