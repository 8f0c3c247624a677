// Telling someone who is looking elsewhere, or listening, that the table has moved on.
import { beckon } from "./beckon.js";
import { emit } from "./regions.js";

const MOST_LINES = 3;
const shownScene = () => document.getElementById("status").dataset.scene;
let headline = "";
let call = null;
let news = [];
let scene = shownScene();

function announce() {
  const first = document.querySelector("[data-call]") ?? document.querySelector("[data-headline]");
  const words = first?.textContent.trim() ?? "";
  const isCalled = first?.hasAttribute("data-call") ?? false;
  document.title = `${isCalled ? "▶ " + words + " · " : ""}${document.querySelector("h1").textContent} · Phudge Table`;
  document.querySelector("[data-show=table]").textContent = isCalled ? "▶ Table" : "Table";
  const arrival = shownScene() && shownScene() !== scene ? [`The scene is now ${shownScene()}`] : [];
  const rest = [...news, ...(words === headline ? [] : [words])];
  const said = [...arrival, ...rest.filter((line) => !arrival.length || line !== shownScene())];
  // An open dialog hides the rest of the page from a screen reader.
  if (said.length) document.querySelector("dialog[open] [data-announcer], #announcer").textContent = said.join(". ");
  const calling = isCalled ? `${words} ${document.querySelector("#status b")?.textContent}` : "";
  if (call !== null && calling && calling !== call) {
    beckon();
    emit("table:called", first);
  }
  [headline, news, call, scene] = [words, [], calling, shownScene()];
}

/** A deal or a volley can be dozens of lines. Of so many, only one's own are read, or else the results. */
function worthSaying(lines) {
  if (lines.length <= MOST_LINES) return lines;
  const names = [...document.querySelectorAll("#own h2")].map((name) => name.textContent);
  const own = lines.filter((line) => names.some((name) => line.textContent.includes(name)));
  const isWorthIt = (line) => line.closest(".summary, .verdict") || (own.length ? own.includes(line) : line.closest(".good, .bad, .heading"));
  return lines.filter(isWorthIt).slice(-MOST_LINES);
}

document.addEventListener("table:entries", ({ detail: entries }) => {
  const lines = entries.flatMap((entry) => [...entry.querySelectorAll(".line:not(.quiet, .fold *) > p")]);
  // A summary's small print says who was hurt.
  const withTolls = (line) => [line, ...line.parentElement.querySelectorAll(":scope.summary > small")];
  news = worthSaying(lines).flatMap(withTolls).map((line) => line.textContent);
});
document.addEventListener("table:changed", () => queueMicrotask(announce));
announce();
