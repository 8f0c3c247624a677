// "Notify me", in the menu. This loads with the menu, or with the page if it is turned on.
import { on } from "../widgets.js";
import { obstacle } from "./obstacles.js";
import { clearNotices, Failure, subscribe, unsubscribe } from "./subscription.js";

const CHOICE = `notify:${document.body.dataset.campaign}`; // table.js reads it too
const ON =
  "This device is told of your turn, an interrupt, a roll or a handout, even with the page closed.";
const NO_SERVICE =
  "This browser could not reach its push service. That needs the internet, and some browsers have it turned off.";

let isBusy = false;
/** It is told only to someone who has asked to be notified. */
let problem = localStorage.getItem(CHOICE) ? obstacle() : "";

const isWanted = () => Boolean(localStorage.getItem(CHOICE)) && !obstacle();
const isOn = () => isWanted() && Notification.permission === "granted";

function show() {
  const toggle = document.getElementById("notify");
  toggle?.removeAttribute("disabled"); // until this has loaded, a tap would be lost
  toggle?.setAttribute("aria-pressed", String(isOn()));
  const note = document.getElementById("notify-note");
  const words = isBusy ? "One moment…" : problem || (isOn() ? ON : "");
  if (note && note.textContent !== words) note.textContent = words;
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  [isBusy, problem] = [true, ""];
  show();
  try {
    await work();
  } catch (error) {
    problem = error instanceof Failure ? error.message : NO_SERVICE;
  }
  isBusy = false;
  show();
}

async function turnOn() {
  // First of all, since Safari asks only during a tap.
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Failure(obstacle() || "That needs your permission. Tap again, and choose Allow.");
  }
  await subscribe();
  localStorage.setItem(CHOICE, "on");
}

async function turnOff() {
  await unsubscribe();
  localStorage.removeItem(CHOICE);
}

function clearIfLooking() {
  if (isOn() && !document.hidden) clearNotices();
}

on("click", "#notify", async () => {
  if (isBusy) return;
  problem = obstacle();
  if (!problem) await attempt(isOn() ? turnOff : turnOn);
  show();
  document.getElementById("notify-note")?.scrollIntoView({ block: "nearest" });
});
document.addEventListener("table:dialog", show);
document.addEventListener("visibilitychange", clearIfLooking);

show();
clearIfLooking();
if (isOn()) attempt(subscribe);
