// Aiming the open power, on the scene or from its list. The server says whom it catches.
import { emit } from "../regions.js";
import { showArea } from "../scene/areas.js";
import {
  between,
  listen,
  minus,
  mover,
  onFloor,
  plus,
  rounded,
  times,
  token,
} from "../scene/floor.js";
import { bringIntoView } from "../scene/framing.js";
import { heldTool, registerTool, takeTool, toolNamed } from "../scene/tools.js";
import { showTab } from "../screen.js";
import { isInSight, on } from "../widgets.js";
import { announce, inputs, openForm, pick } from "./turn.js";

/** @import { Caught, PowerAim } from "../scene/areas.js" */
/** @import { Point } from "../scene/floor.js" */

const TOOL = "power";
const ASK_EVERY_MS = 150; // during a drag
const HAIR = 0.01; // inside the range, so that rounding cannot take a place past it

const panel = /** @type {HTMLElement} */ (document.getElementById("power-panel"));
const moment = () => document.getElementById("marks")?.dataset.moment;

/** Where this form was aimed by hand, which outlasts its redrawing. */
let byHand = { form: "", place: [0, 0] };
/** The last that the server said, which stays while the next is on its way. */
let caught = { form: "", all: /** @type {Caught[]} */ ([]) };
let [openedAt, framed, spoken] = [moment(), "", ""];
let isAboutToAsk = false;
/** @type {Point | null} From the finger to the place, during a drag of the area. */
let grip = null;

function openPower() {
  const field = inputs("[data-power-aim]")[0];
  if (!field?.form || !isInSight(field)) return null;
  /** @type {PowerAim} */
  const aim = JSON.parse(field.dataset.powerAim ?? "");
  const key = `${moment()} ${field.form.getAttribute("id")}`;
  /** @type {Point | null} */
  const place = field.name ? JSON.parse(field.value).at : null;
  return { aim, field, form: field.form, key, place, from: token(aim.who)?.at };
}

/**
 * As far towards a place as the range allows.
 * @param {Point} at
 * @param {boolean} [isDragging]
 */
function aimAt(at, isDragging) {
  const power = openPower();
  if (!power?.from) return;
  const { aim, field, from, key } = power;
  const wanted = onFloor(at);
  const far = between(from, wanted);
  if (aim.shape === "cone" && far < 10 * HAIR) return;
  const share = aim.range === null ? 1 : Math.min(1, (aim.range - HAIR) / far);
  byHand = { form: key, place: rounded(plus(from, times(minus(wanted, from), share))) };
  follow();
  if (!isDragging) return announce(field);
  if (isAboutToAsk) return;
  isAboutToAsk = true;
  setTimeout(() => {
    isAboutToAsk = false;
    announce(field);
  }, ASK_EVERY_MS);
}

/**
 * @param {HTMLFormElement} form
 * @param {Caught[]} all
 */
function markList(form, all) {
  for (const choice of form.querySelectorAll(/** @type {"label"} */ ("[data-aim-at]"))) {
    const mark = all.find(({ who }) => who === choice.dataset.aimAt);
    choice.dataset.odds = mark ? mark.odds || "caught" : "";
    choice.style.setProperty("--face", `url("${choice.dataset.face}")`);
  }
}

/** @param {Caught[]} all */
function markFaces(all) {
  for (const face of document.querySelectorAll("#tableau [data-who]")) {
    const mark = all.find(({ who }) => who === face.getAttribute("data-who"));
    if (mark?.odds) face.setAttribute("data-caught", mark.odds.split(" ")[0]);
    else face.toggleAttribute("data-caught", Boolean(mark));
  }
}

/** @param {HTMLFormElement} form */
function speak(form) {
  const lines = form.querySelectorAll(".aim-line, .refused");
  const words = [...lines].map(({ textContent }) => textContent).join(" ");
  const announcer = document.getElementById("announcer");
  if (announcer && words !== spoken) announcer.textContent = words;
  spoken = words;
}

function follow() {
  const power = openPower();
  const wantsTool = Boolean(power?.field.name);
  if (heldTool().name === (wantsTool ? "" : TOOL)) takeTool(wantsTool ? TOOL : "");
  if (!power) {
    framed = "";
    markFaces([]);
    return showArea(null);
  }
  const { aim, field, form, key } = power;
  const place = byHand.form === key ? byHand.place : power.place;
  if (field.name) field.value = JSON.stringify({ at: place });
  const written = form.querySelector("[data-caught]")?.getAttribute("data-caught");
  if (written || caught.form !== key || form.querySelector(".refused")) {
    caught = { form: key, all: JSON.parse(written ?? "[]") };
  }
  if (place && framed !== key) bringIntoView(place);
  framed = key;
  markList(form, caught.all);
  markFaces(caught.all);
  showArea({ aim, place, caught: caught.all });
  speak(form);
}

registerTool({
  name: TOOL,
  hint: "Tap or drag to aim.",
  tap: (at, who, { byKeyboard }) => aimAt((byKeyboard && token(who)?.at) || at),
  grab(at, press) {
    grip = null;
    const power = openPower();
    if (!power?.from || press.byKeyboard) return false;
    if (press.stack[0] && press.stack[0] === mover()?.id) return toolNamed("")?.grab?.(at, press);
    const { aim, from, place } = power;
    const isBurst = aim.shape === "burst";
    if (between(at, (isBurst && place) || from) > (aim.size ?? 0)) return false;
    grip = isBurst && place ? minus(place, at) : [0, 0];
    return true;
  },
  drag: (from, to) => (grip ? aimAt(plus(to, grip), true) : toolNamed("")?.drag?.(from, to)),
  drop: (from, to, press) =>
    grip ? aimAt(plus(to, grip)) : toolNamed("")?.drop?.(from, to, press),
  cancel: () => toolNamed("")?.cancel?.(),
});

on("click", "button[data-aim-at]", (/** @type {HTMLElement} */ button) => {
  const one = token(button.dataset.aimAt);
  if (!one) return;
  aimAt(one.at);
  bringIntoView(one.at);
});

document.addEventListener("token-picked", (event) => {
  const { who } = /** @type {CustomEvent} */ (event).detail;
  const choice = openPower() && inputs("[name='targets[]']").find(({ value }) => value === who);
  if (!choice || (choice.type === "radio" && choice.checked)) return;
  event.preventDefault();
  emit("move-dropped");
  if (choice.type === "radio") return pick(choice);
  choice.checked = !choice.checked;
  announce(choice);
});

function putAway() {
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren();
  byHand.form = "";
  emit("table:part");
  if (hadFocus) document.querySelector(/** @type {"button"} */ ("[data-skip]"))?.click();
}

function greetPanel() {
  if (!panel.hasChildNodes()) return;
  openedAt = moment();
  emit("move-dropped");
  showTab("table");
  panel.querySelector("h2")?.focus();
}

panel.addEventListener("htmx:afterSettle", ({ target }) => target === panel && greetPanel());
on("click", "[data-put-away]", putAway);
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && panel.hasChildNodes() && !document.querySelector("dialog[open]"))
    putAway();
});
listen("table:changed", () => panel.hasChildNodes() && openedAt !== moment() && putAway());

/** Whether the open form has been sent, so that the next command to be done is its own. */
let isSent = false;
document.addEventListener("submit", ({ target }) => {
  isSent = target === openForm();
});
listen("table:done", () => {
  if (isSent) byHand.form = "";
  if (isSent && panel.hasChildNodes()) putAway();
  isSent = false;
});

// At once, and so before the preview is asked for: a redraw puts the server's first aim back.
listen("table:part", () => follow());
const CHANGES = ["table:preview", "table:changed", "table:tab", "scene:tool", "change", "toggle"];
for (const type of [...CHANGES, "move-proposed", "move-dropped"]) {
  document.addEventListener(type, () => queueMicrotask(follow), type === "toggle");
}
greetPanel();
follow();
