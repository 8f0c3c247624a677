// A sound and a notification for whoever is wanted at the table but is looking elsewhere.
import { toast } from "./refusals.js";
import { on } from "./widgets.js";

const mayNotify = () => window.isSecureContext && "Notification" in window && Notification.permission === "granted";
const wants = {
  sound: () => localStorage.getItem("sound") !== "off",
  notify: () => localStorage.getItem("notify") === "on" && mayNotify(),
};
let speaker;

// Browsers allow sound only once the page has been touched.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => { speaker ??= new AudioContext(); }, { once: true });
}

function chime() {
  speaker?.resume();
  for (const [pitch, delay] of speaker ? [[660, 0], [880, 0.12]] : []) {
    const [tone, volume, start] = [new OscillatorNode(speaker, { frequency: pitch }), new GainNode(speaker, { gain: 0.15 }), speaker.currentTime + delay];
    volume.gain.setTargetAtTime(0, start, 0.1);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}

export function beckon(words) {
  const isElsewhere = document.hidden || !document.hasFocus();
  // A player may be looking up from the phone; the GM is wanted too often for that.
  if (wants.sound() && (isElsewhere || document.body.matches(".player"))) chime();
  if (!isElsewhere || !wants.notify()) return;
  try {
    new Notification(words, { body: document.querySelector("h1").textContent, tag: "phudge" }).onclick = () => window.focus();
  } catch {
    localStorage.removeItem("notify"); // Android allows them only from a service worker
  }
}

function showChoices() {
  for (const button of document.querySelectorAll("[data-alert]")) button.setAttribute("aria-pressed", wants[button.dataset.alert]());
}

on("click", "[data-alert]", async ({ dataset: { alert: kind } }) => {
  const turnOn = !wants[kind]();
  if (turnOn && kind === "notify" && window.isSecureContext) await window.Notification?.requestPermission();
  localStorage.setItem(kind, turnOn ? "on" : "off");
  if (turnOn && !wants[kind]()) toast("This browser does not allow notifications here. They need HTTPS, and your permission.");
  if (turnOn && kind === "sound") chime();
  showChoices();
});
document.addEventListener("table:dialog", showChoices);
