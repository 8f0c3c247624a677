// Saying why something was refused: beside the field at fault if there is one, or in a toast.

/** @typedef {{ reason: string, field?: string }} Refusal */
/** @typedef {Map<string, HTMLElement>} Places A form's fields, by their path in its command. */

export const UNREACHABLE = "The table cannot be reached just now.";
const TOAST_MS = 7000;
let fading = 0;

/** The open dialog, or else the action bar during this seat's turn, or else the page. */
function placeForToast() {
  const inBar = document.getElementById("bar-notice");
  return (
    document.querySelector("dialog[open] .toast") ??
    (inBar?.parentElement?.offsetParent ? inBar : document.getElementById("toast"))
  );
}

/**
 * @param {string} sentence An empty one clears the toast.
 * @param {{ stays?: boolean }} [options] A warning stays until it is answered.
 */
export function toast(sentence, { stays = false } = {}) {
  for (const old of document.querySelectorAll("#toast, #bar-notice, dialog .toast")) {
    old.textContent = "";
  }
  const place = placeForToast();
  if (place) place.textContent = sentence;
  clearTimeout(fading);
  if (sentence && !stays) fading = setTimeout(toast, TOAST_MS, "");
}

/**
 * The table refuses in plain text or JSON. Any other page, and any gateway error, is a proxy's.
 * @param {number} status
 * @param {string | null} type
 * @param {string} body
 * @returns {Refusal}
 */
function readRefusal(status, type, body) {
  const isGateway = status === 502 || status > 503;
  if (!isGateway && type?.startsWith("text/plain") && body.trim()) return { reason: body };
  if (!isGateway && type?.startsWith("application/json")) {
    try {
      const { reason, field } = JSON.parse(body);
      if (typeof reason === "string") return { reason, field };
    } catch {
      // Cut short on the way, so only its status can be told.
    }
  }
  if (status === 413) return { reason: "That is too large for a server on the way to the table." };
  if (status < 500) return { reason: `That was refused on the way to the table (${status}).` };
  return { reason: `The table cannot be reached just now (${status}). Try again in a moment.` };
}

/** @param {Response} response One that failed. */
export async function refusalOf(response) {
  const body = await response.text().catch(() => "");
  return readRefusal(response.status, response.headers.get("Content-Type"), body);
}

/** @param {Response} response One that failed. */
export async function reasonOf(response) {
  return (await refusalOf(response)).reason;
}

/** @param {Element} form */
export function clearProblem(form) {
  form.querySelector(".problem[data-refusal]")?.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/**
 * The name of the last row that is called one of these. Of two alike, the later is the mistake.
 * @param {Element} within
 * @param {string[]} names
 */
function rowCalled(within, names) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = within.querySelectorAll("[data-row] [name=name]");
  return [...fields].findLast((field) => names.includes(field.value.trim()));
}

/**
 * The field at fault. A fault in a whole sheet or list is never laid on its first field.
 * @param {HTMLFormElement} form
 * @param {Places} places
 * @param {Refusal} refusal
 * @returns {HTMLElement | null}
 */
function fieldAtFault(form, places, { reason, field: path = "" }) {
  const quoted = [...reason.matchAll(/“(.+?)”/g)].map((match) => match[1]);
  for (const steps = path.split("."); path && steps.length; steps.pop()) {
    const prefix = steps.join(".");
    const place = places.get(prefix);
    if (place?.matches("[data-rows]")) {
      // A list of named levels is refused by the row's name, where others give its number.
      const rest = path.slice(prefix.length + 1);
      return (
        rowCalled(place, [rest, rest.split(".")[0]].filter(Boolean)) ??
        rowCalled(place, quoted) ??
        place
      );
    }
    if (place) return place;
    const first = [...places].find(([name]) => name.startsWith(`${prefix}.`))?.[1];
    if (first && (first.closest("[data-row], [data-trading]") || steps.length > 1)) return first;
  }
  return rowCalled(form, quoted) ?? form.querySelector("[data-owns-problems]");
}

/** @param {HTMLFormElement} form */
function placesByName(form) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = form.querySelectorAll("[name]");
  return new Map([...fields].map((field) => [field.name, field]));
}

/**
 * Draws the eye to a reason that the form's preview shows already. Returns whether it does.
 * @param {HTMLFormElement} form
 * @param {string} reason
 */
function stressForetold(form, reason) {
  const foretold = /** @type {HTMLElement | null} */ (form.querySelector(".preview .refused"));
  if (!foretold?.offsetParent || foretold.textContent !== reason) return false;
  foretold.setAttribute("role", "alert");
  foretold.textContent = reason; // new text, so that it is read out
  foretold.animate({ opacity: [0, 1] }, 400);
  return true;
}

/**
 * @param {HTMLFormElement} form
 * @param {Refusal} refusal
 * @param {Places} places
 */
export function showProblem(form, refusal, places = placesByName(form)) {
  clearProblem(form);
  if (stressForetold(form, refusal.reason)) return;
  const field = fieldAtFault(form, places, refusal);
  field?.dispatchEvent(new Event("field:reveal", { bubbles: true }));
  const isInDialog = form.closest("dialog") !== null;
  // A turn's form outlives the reason for a refusal, so there a general one fades.
  if (!form.isConnected || form.closest("dialog:not([open])") || !(field || isInDialog)) {
    return toast(refusal.reason);
  }
  const problem = document.createElement("p");
  problem.id = `problem-${form.getAttribute("id")}`;
  problem.className = "problem";
  problem.textContent = refusal.reason;
  problem.setAttribute("role", "alert");
  problem.toggleAttribute("data-refusal");
  const buttons = [...form.querySelectorAll(".actions")].findLast(
    (row) => !row.closest("[hidden]"),
  );
  if (form.matches(".row, .fields")) form.append(problem);
  else if (field)
    (field.closest("[data-row]") ?? field.closest(".choices, .field") ?? field).after(problem);
  else if (buttons) buttons.before(problem);
  else form.append(problem);
  if (field) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", problem.id);
    field.focus({ preventScroll: true });
  }
  problem.scrollIntoView({ block: isInDialog ? "center" : "nearest" }); // clear of its header
}

// A press can be refused before its preview has come.
document.addEventListener("table:preview", () => {
  for (const problem of document.querySelectorAll("[data-refusal]")) {
    const form = problem.closest("form");
    if (form && stressForetold(form, problem.textContent ?? "")) clearProblem(form);
  }
});

for (const type of ["input", "reset"]) {
  document.addEventListener(type, ({ target }) => {
    const form = target instanceof Element && target.closest("form:has([data-refusal])");
    if (form) clearProblem(form);
  });
}

document.addEventListener("htmx:responseError", (event) => {
  /** @type {{ xhr: XMLHttpRequest, elt: Element }} */
  const { xhr, elt } = /** @type {CustomEvent} */ (event).detail;
  const refusal = readRefusal(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText);
  if (elt instanceof HTMLFormElement) showProblem(elt, refusal);
  else toast(refusal.reason);
});
document.addEventListener("htmx:sendError", () => toast(UNREACHABLE));
