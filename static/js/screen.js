// Keeping the right things in sight: tabs on a phone, the end of the log, and the acting card.
import { openDialog } from "./dialog.js";
import { emit } from "./regions.js";
import { on } from "./widgets.js";

const log = document.getElementById("log");
const felt = document.getElementById("felt");
const roster = document.getElementById("roster");
let lastEntry = log.lastElementChild?.id;
let isFollowing = true;
let logHeight = log.clientHeight;
let unread = 0;
let acting;
let current;
let ending = document.querySelector("#trial [data-call]");

function countUnread(count) {
  unread = count;
  document.getElementById("unread").textContent = unread ? ` · ${unread}` : "";
}

export function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs [data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
  log.scrollTop = log.scrollHeight;
  if (name === "story") countUnread(0);
  emit("table:tab");
}

function noticeNewEntries() {
  const entries = [...log.querySelectorAll(".entry")];
  const fresh = entries.slice(entries.findIndex(({ id }) => id === lastEntry) + 1);
  lastEntry = entries.at(-1)?.id;
  for (const entry of fresh) {
    entry.classList.add("fresh");
    setTimeout(() => entry.classList.remove("fresh"), 600);
  }
  if (document.body.dataset.tab !== "story") countUnread(unread + fresh.filter((entry) => entry.querySelector(".chat")).length);
  if (isFollowing) log.scrollTop = log.scrollHeight;
  if (fresh.length) emit("table:entries", fresh);
}

function showActing() {
  // A group's members show only once it is opened.
  const place = [...felt.querySelectorAll("[data-turn=acting]")].map((word) => word.closest(".place")).findLast((one) => one.offsetParent);
  if (place && place !== acting) felt.scrollLeft = place.offsetLeft - (felt.clientWidth - place.offsetWidth) / 2;
  acting = place;
  const marked = roster.querySelector("[aria-current]");
  const row = marked?.closest("details:not([open])") ?? marked;
  const isOutOfSight = row && (row.offsetTop < roster.scrollTop || row.offsetTop > roster.scrollTop + roster.clientHeight - 60);
  if (isOutOfSight && row !== current && !roster.matches(":hover")) roster.scrollTop = row.offsetTop - 60;
  current = row;
}

/** A trial's ending takes the screen: there is nothing left under the hand to move. */
function showEnding() {
  const was = ending;
  ending = document.querySelector("#trial [data-call]");
  if (!ending || was) return;
  showTab("table");
  document.getElementById("trial").scrollIntoView({ block: "nearest" });
  emit("table:ended");
}

/** For header.css. As `:has()` rules on the body, these would restyle the page for each new node. */
function noteCorner() {
  const has = (selector) => Boolean(document.querySelector(selector));
  document.body.toggleAttribute("data-corner", has("#connection[data-state=live]") && has("#felt li:not(.idle)"));
  document.body.toggleAttribute("data-pinned", has(".top .pinned"));
}

new MutationObserver(noteCorner).observe(document.querySelector(".top"), { subtree: true, childList: true, attributeFilter: ["data-state"] });
on("click", "[data-show]", (tab) => showTab(tab.dataset.show));
on("click", "[data-own-sheet]", () => {
  const opener = document.querySelector(".own-sheet");
  if (opener) opener.click();
  else openDialog("heroes");
});
// Measured at the height that it last had, since the chat, a track or a keyboard may just have shortened it.
const noteFollowing = () => { isFollowing = log.scrollHeight - log.scrollTop - Math.max(logHeight, log.clientHeight) < 40; };
document.addEventListener("table:changing", noteFollowing);
new ResizeObserver(() => {
  noteFollowing();
  logHeight = log.clientHeight;
  if (isFollowing) log.scrollTop = log.scrollHeight;
}).observe(log);
document.addEventListener("table:changed", () => { noticeNewEntries(); showActing(); showEnding(); noteCorner(); });
log.scrollTop = log.scrollHeight;
// Also at the start, and when a tab or a turned phone changes the room that there is.
new ResizeObserver(() => {
  acting = current = null;
  showActing();
}).observe(felt);
