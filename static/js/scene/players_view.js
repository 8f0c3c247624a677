// "Look as they do": the GM's floor and tokens give way to the very ones that players are sent.
// Meanwhile pushes leave them alone, and they are fetched again after each change.
import { showMarks } from "../marks.js";
import { toast } from "../refusals.js";
import { emit, morph, shownVersion } from "../regions.js";
import { floor, frame, listen, part } from "./floor.js";

const PATIENCE_MS = 10_000;
const PLAYING_TOOLS = ["", "select", "place", "ruler", "ping", "fog"];

const button = part("scene-look");
const world = part("scene-world");
let wantsTheirs = false;
let isFetching = false;

/**
 * Returns the version that it is of.
 * @param {boolean} isTheirs
 */
async function show(isTheirs) {
  const address = `${button.dataset.from}${isTheirs ? "?players" : ""}`;
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  const { content } = Object.assign(document.createElement("template"), {
    innerHTML: await response.text(),
  });
  const [version, ...parts] = content.children;
  world.dataset.frozen = "";
  emit("table:changing");
  for (const fresh of parts) morph(part(fresh.id), fresh, "outerHTML");
  showMarks();
  button.ariaPressed = `${isTheirs}`;
  frame.toggleAttribute("data-theirs", isTheirs);
  return Number(version.getAttribute("data-version"));
}

async function refresh() {
  if (isFetching) return;
  isFetching = true;
  try {
    for (let isCurrent = false; !isCurrent; ) {
      const isTheirs = wantsTheirs;
      isCurrent = (await show(isTheirs)) >= shownVersion() && isTheirs === wantsTheirs;
    }
    world.toggleAttribute("data-frozen", wantsTheirs);
  } catch {
    wantsTheirs = button.ariaPressed === "true";
    toast("The scene could not be fetched. Try again.");
  } finally {
    isFetching = false;
  }
}

/** @param {boolean} isTheirs */
function look(isTheirs) {
  if (isTheirs === wantsTheirs) return;
  wantsTheirs = isTheirs;
  refresh();
}

function offerButton() {
  button.hidden = (floor()?.fog ?? "off") === "off";
  if (button.hidden) look(false);
}

button.addEventListener("click", () => look(!wantsTheirs));
frame.querySelector("[data-build]")?.addEventListener("click", () => look(false));
listen("scene:tool", (name) => PLAYING_TOOLS.includes(name) || look(false));
listen("table:changed", () => "frozen" in world.dataset && refresh());
listen("table:changing", () => queueMicrotask(offerButton));
offerButton();
