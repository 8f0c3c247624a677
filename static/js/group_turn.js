// The plan for a group's turn: its arrows on the scene, and fresh odds after each of the GM's changes.
import { registerTool, say, showPlan, takeTool } from "./scene/index.js";

const TOOL = "group-move";

let picking = ""; // the member whose place is being picked
let drawn = "";
let asked = "";

/** @returns {HTMLElement | null} */
function openPlan() {
  const plan = /** @type {HTMLElement | null} */ (document.querySelector("[data-plan]"));
  return plan?.querySelector("button")?.getClientRects().length ? plan : null;
}

/** @param {string} who */
const moveField = (who) =>
  /** @type {HTMLSelectElement | null} */ (document.querySelector(`[name="steps.${who}.move"]`));

/**
 * The steps and the cover that differ from the table's proposal, as JSON, or "" if none does.
 * @param {Element} place
 */
function changesIn(place) {
  /** @type {Record<string, Record<string, string>>} */
  const steps = {};
  /** @type {Record<string, string>} */
  const cover = {};
  for (const row of place.querySelectorAll("[data-member]")) {
    const fields = [...row.querySelectorAll("select")];
    if (fields.every((field) => field.value === field.dataset.proposed)) continue;
    const filled = fields.filter((field) => field.value);
    const step = filled.map((field) => [field.name.split(".")[2], field.value]);
    steps[row.getAttribute("data-member") ?? ""] = Object.fromEntries(step);
  }
  for (const field of place.querySelectorAll("input")) {
    const isChanged = field.checked && field.value !== field.dataset.proposed;
    if (isChanged) cover[field.name.slice("cover.".length)] = field.value;
  }
  return Object.keys({ ...steps, ...cover }).length ? JSON.stringify({ steps, cover }) : "";
}

function refresh() {
  const plan = openPlan();
  const arrows = plan?.dataset.plan ?? "";
  if (arrows !== drawn) showPlan(arrows ? JSON.parse(arrows) : null);
  drawn = arrows;
  const place = plan?.closest("[data-part]");
  if (!plan || !place) {
    if (picking) takeTool("");
    return;
  }
  const changes = changesIn(place);
  if (changes === plan.dataset.changes) asked = changes;
  if (changes === asked) return;
  asked = changes;
  const address = place.getAttribute("data-part") ?? "";
  htmx.ajax("GET", address, { source: place, target: place, swap: "morph" }).catch(() => {});
}

/**
 * "Pick a place…" is no move of its own, so the field goes back to what it was until one is picked.
 * @param {HTMLSelectElement} field
 */
function beginPicking(field) {
  const { member = "", name } = field.parentElement?.dataset ?? {};
  const was = [...field.options].find((option) => option.defaultSelected)?.value ?? "closer";
  field.value = was;
  takeTool(TOOL);
  picking = member;
  say(`Tap where ${name} should go.`);
}

registerTool({
  name: TOOL,
  hint: "Tap where it should go.",
  /** @param {number[]} at */
  tap(at) {
    const field = moveField(picking);
    takeTool("");
    if (!field) return;
    const place = at.map((along) => Number(along.toFixed(2))).join(",");
    field.add(new Option("To the picked place", place));
    field.value = place;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    field.focus();
  },
  leave() {
    picking = "";
  },
});

for (const type of ["input", "change"]) {
  document.addEventListener(
    type,
    ({ target }) => {
      const isMove = target instanceof HTMLSelectElement && target.matches("[data-member] *");
      if (isMove && target.value === "pick") beginPicking(target);
    },
    true,
  );
}

// Whoever fetches the plan, and for whatever reason, it keeps the GM's changes.
document.addEventListener("htmx:configRequest", (event) => {
  const { elt, parameters } = /** @type {CustomEvent} */ (event).detail;
  if (elt.matches("[data-part]") && elt.querySelector("[data-plan]")) {
    parameters.changes = changesIn(elt);
  }
});

for (const type of ["change", "table:part", "table:changed", "table:tab"]) {
  document.addEventListener(type, () => queueMicrotask(refresh));
}
refresh();
