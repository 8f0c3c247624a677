// Where the log is out of sight, as on a phone, each new result shows over the page for a moment.
const latest = document.getElementById("latest");
const log = document.getElementById("log");
const SHOWN_FOR = 5000;
let fading;

const clear = () => latest.replaceChildren();

function show(lines) {
  latest.replaceChildren(...lines);
  clearTimeout(fading);
  fading = setTimeout(clear, SHOWN_FOR);
}

function isInSight(line) {
  const [box, frame] = [line.getBoundingClientRect(), log.getBoundingClientRect()];
  const bottom = Math.min(frame.bottom, document.querySelector("main").getBoundingClientRect().bottom);
  return box.height > 0 && box.top >= Math.max(frame.top, 0) - 1 && box.top + 24 <= bottom;
}

document.addEventListener("table:entries", ({ detail: entries }) => {
  const results = [...entries.at(-1).querySelectorAll(":scope > .line:is(.good, .bad)")].slice(-3);
  if (!results.length || [...entries.at(-1).children].some(isInSight) || document.querySelector("dialog[open]")) return;
  show(results.map((line) => line.cloneNode(true)));
});

// Scrolling to the panel would move the page under the hand, so it only says so.
document.addEventListener("table:called", ({ detail: headline }) => {
  const { top, height } = headline.getBoundingClientRect();
  if (height && top >= document.querySelector("main").getBoundingClientRect().top) return;
  show([...latest.children, Object.assign(document.createElement("h2"), { className: "line", textContent: `▶ ${headline.textContent}` })]);
});
document.addEventListener("pointerdown", clear);
document.addEventListener("table:ended", clear); // or the last blow would cover the ending
