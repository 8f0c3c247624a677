// A sound for whoever is wanted at the table but is looking elsewhere.
import { on } from "./widgets.js";

const wantsSound = () => localStorage.getItem("sound") !== "off";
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

export function beckon() {
  const isElsewhere = document.hidden || !document.hasFocus();
  // A player may be looking up from the phone; the GM is wanted too often for that.
  if (wantsSound() && (isElsewhere || document.body.matches(".player"))) chime();
}

function showChoice() {
  document.querySelector("[data-alert=sound]")?.setAttribute("aria-pressed", wantsSound());
}

on("click", "[data-alert=sound]", () => {
  localStorage.setItem("sound", wantsSound() ? "off" : "on");
  if (wantsSound()) chime();
  showChoice();
});
document.addEventListener("table:dialog", showChoice);
