// Picking a target by its token or its row, and showing the odds against each foe.
import { emit } from "../regions.js";
import { showAims } from "../scene/index.js";
import { showTab } from "../screen.js";
import { actor, announce, choices, inputs, openForm, pick, step } from "./turn.js";

/** @typedef {Record<"who" | "chance" | "distance" | "cover" | "wound" | "face" | "whyNot", string>} Badge */

/** The foe that was picked by hand, whom every attack of this step then starts from. */
let aimed = { step: "", who: "" };
/** Cover that has been picked in this turn and not yet fired against. @type {Map<string, string>} */
const covers = new Map();
/** They stay while the next are on their way, so that nothing blinks. @type {Badge[]} */
let badges = [];
let badgesFor = "";

const aimedAt = () => (aimed.step === step() ? aimed.who : "");
const chosen = () => inputs("[data-target]:checked")[0];
const hasOwnAims = () => Boolean(openForm()?.querySelector("[data-own-aims]"));

/** @param {string} level */
const pickCover = (level) => pick(inputs("[name=cover]").find(({ value }) => value === level));

/** Carries the target and its cover into a form that has just been opened. */
function followAim() {
  pick(inputs("[data-target]").find(({ value }) => value === aimedAt()));
  const target = chosen();
  if (target) pickCover(covers.get(`${step()} ${target.value}`) ?? target.dataset.cover ?? "0");
}

/**
 * For Medicine or a repair, or an action whose target is optional.
 * @param {string} who
 */
function pickInOpenForm(who) {
  const wounds = inputs("[data-patient]").filter(({ dataset }) => dataset.patient === who);
  if (wounds.length) {
    if (!wounds.some(({ checked }) => checked)) pick(wounds[0]);
    wounds.find(({ checked }) => checked)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }
  const list = openForm()?.querySelector("select[name=target]");
  if (!(list instanceof HTMLSelectElement)) return false;
  if (list.value === who || ![...list.options].some(({ value }) => value === who)) return false;
  list.value = who;
  announce(list);
  return true;
}

/**
 * A second tap on the same foe is left to whatever else a tap does, such as opening its sheet.
 * @param {string} who
 * @returns {boolean} Whether the tap was used.
 */
function aimAt(who) {
  const ways = choices();
  if (!ways || hasOwnAims()) return false;
  if (pickInOpenForm(who)) return true;
  const isFoe = ways.getAttribute("data-foes")?.split(" ").includes(who);
  const isOpen = ways.querySelector("[data-attack]:checked") !== null;
  const attack = ways.querySelector("[data-attack]");
  if (!(isFoe && attack instanceof HTMLInputElement) || (isOpen && who === aimedAt())) return false;
  aimed = { step: step(), who };
  if (!isOpen) pick(attack);
  followAim();
  return true;
}

function readBadges() {
  const form = hasOwnAims() || !chosen() ? null : openForm();
  const written = form?.querySelector("[data-badges]")?.getAttribute("data-badges");
  if (written) badges = JSON.parse(written);
  else if (form?.id !== badgesFor || !form.querySelector(".aim-line")) badges = [];
  badgesFor = form?.id ?? "";
}

function showBadges() {
  readBadges();
  const byWho = new Map(badges.map((badge) => [badge.who, badge]));
  const target = chosen()?.value;
  for (const input of inputs("[data-target]")) {
    const badge = byWho.get(input.value);
    const terms = [badge?.whyNot || badge?.chance, badge?.distance, badge?.cover, badge?.wound];
    input.parentElement?.setAttribute("data-odds", terms.filter(Boolean).join(" · "));
    if (badge) input.parentElement?.style.setProperty("--face", `url("${badge.face}")`);
  }
  for (const face of document.querySelectorAll("#tableau [data-who]")) {
    const who = face.getAttribute("data-who") ?? "";
    const chance = byWho.get(who)?.chance;
    if (chance) face.setAttribute("data-odds", chance);
    else face.removeAttribute("data-odds");
    face.toggleAttribute("data-aimed", who === target);
  }
  showAims(target ? { from: actor(), chosen: [target], badges } : null);
}

document.addEventListener("token-picked", (event) => {
  if (!aimAt(/** @type {CustomEvent} */ (event).detail.who)) return;
  event.preventDefault();
  emit("move-dropped");
  chosen()?.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
});

// The GM's buttons in a row, such as its wound boxes, keep their own work.
document.addEventListener(
  "click",
  (event) => {
    const { target } = event;
    if (!(target instanceof Element)) return;
    const who = target.closest("#roster [data-who]")?.getAttribute("data-who");
    if (!who || target.closest(".gm :is(button, a, input), summary") || !aimAt(who)) return;
    event.stopPropagation();
    emit("move-dropped");
    showTab("table");
  },
  true,
);

// A second tap on a cover takes it off.
document.addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches(".cover :checked"))) return;
  const takeOff = () => {
    covers.set(`${step()} ${chosen()?.value}`, "0");
    setTimeout(pickCover, 0, "0");
  };
  target.addEventListener("click", takeOff, { once: true, signal: AbortSignal.timeout(1000) });
});

document.addEventListener("change", ({ target, isTrusted }) => {
  if (!(target instanceof HTMLInputElement && target.closest(".ways"))) return;
  if (isTrusted && "target" in target.dataset) aimed = { step: step(), who: target.value };
  if (isTrusted && target.name === "cover")
    covers.set(`${step()} ${chosen()?.value}`, target.value);
  if (isTrusted) followAim();
  queueMicrotask(showBadges);
});

document.addEventListener("table:part", followAim);
for (const type of ["table:preview", "table:part", "table:changing", "table:changed", "toggle"]) {
  document.addEventListener(type, () => queueMicrotask(showBadges), type === "toggle");
}
showBadges();
