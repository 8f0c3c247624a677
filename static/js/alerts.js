// Telling someone who is looking elsewhere, or listening, that the table has moved on.
import { beckon } from "./beckon.js";
import { emit } from "./regions.js";

const announcer = document.getElementById("announcer");
let headline = "";
let call = null;
let news = [];

function announce() {
  const first = document.querySelector("[data-call]") ?? document.querySelector("[data-headline]");
  const words = first?.textContent.trim() ?? "";
  const isCalled = first?.hasAttribute("data-call") ?? false;
  document.title = `${isCalled ? `▶ ${words} · ` : ""}${document.querySelector("h1").textContent} · Phudge Table`;
  document.querySelector("[data-show=table]").textContent = isCalled ? "▶ Table" : "Table";
  const said = [...news, ...(words === headline ? [] : [words])];
  if (said.length) announcer.textContent = said.join(". ");
  const calling = isCalled ? `${words} ${document.querySelector("#status b")?.textContent}` : "";
  if (call !== null && calling && calling !== call) {
    beckon(words);
    emit("table:called", first);
  }
  [headline, news, call] = [words, [], calling];
}

// Only the last few results: a deal alone can be a dozen lines.
document.addEventListener("table:entries", ({ detail: entries }) => {
  news = entries.flatMap((entry) => [...entry.querySelectorAll(".line:not(.quiet) > p")]).slice(-3).map((line) => line.textContent);
});
document.addEventListener("table:changed", () => queueMicrotask(announce));
announce();
