// Putting the server's HTML in place without taking anything from under the user's hand.
import { restoreDrafts } from "./drafts.js";
import { showMarks } from "./marks.js";

let here = null;

export const shownVersion = () => Number(document.body.dataset.version);
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

/** What the page fetches for itself is left alone, unless its place is now for something else. */
function isKept(old, fresh) {
  if (old.id !== fresh.id) return false;
  if (!fresh.dataset?.part) return old.dataset?.keep === "" && fresh.dataset?.keep === "";
  old.dataset.part = fresh.dataset.part;
  return true;
}

export function morph(target, content, morphStyle = "innerHTML") {
  const repurposed = new Set(); // htmx would not look at them again, and so would go on listening
  Idiomorph.morph(target, content, {
    morphStyle,
    ignoreActiveValue: document.activeElement.matches("input:not([type=radio], [type=checkbox], [readonly]), textarea"),
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !isKept(old, fresh),
      beforeNodeRemoved: (old) => !old.matches?.(".problem, .draft-notice"),
      beforeAttributeUpdated: (name, element, change) => {
        if (change === "remove" && name.startsWith("hx-")) repurposed.add(element);
        return name !== "open";
      },
    },
  });
  restoreDrafts(target);
  for (const element of [target, ...repurposed]) htmx.process(element);
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style === "morph") morph(target, [...fragment.childNodes]);
    for (const fresh of style === "by-id" ? [...fragment.children] : []) {
      const old = document.getElementById(fresh.id);
      if (old && !old.closest("[data-frozen]")) morph(old, fresh, "outerHTML");
    }
    return style === "morph" || style === "by-id";
  },
});

export function showPresence() {
  if (!here) return;
  for (const mark of document.querySelectorAll("[data-seat]")) {
    mark.toggleAttribute("data-away", !here.includes(mark.dataset.seat));
  }
  document.querySelector("[data-count-here]").textContent = document.querySelectorAll("#company [data-seat]:not([data-away])").length;
}

/** Applies one message from the server, and returns the answer to a command if it holds one. */
export function apply(html) {
  const frame = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const parts = [...frame.children];
  const part = (id) => parts.find((element) => element.id === id);
  const swaps = parts.filter((element) => element.hasAttribute("hx-swap-oob"));
  if (swaps.length) {
    emit("table:changing");
    htmx.swap(document.body, swaps.map((element) => element.outerHTML).join(""), { swapStyle: "none", settleDelay: 0 });
    showMarks();
  }
  here = part("here")?.dataset.seats.split(" ") ?? here;
  showPresence();
  const version = part("version")?.dataset.version;
  if (version && version !== document.body.dataset.version) {
    document.body.dataset.version = version;
    emit("table:changed");
  }
  const answer = part("answer");
  return answer && { ...answer.dataset, ok: answer.dataset.ok === "true", reason: answer.textContent };
}
