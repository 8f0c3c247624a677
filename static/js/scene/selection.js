// For the GM: selecting tokens, and the menu that acts on them.
import { command } from "../commands.js";
import { openDialog } from "../dialog.js";
import { toast } from "../refusals.js";
import { on } from "../widgets.js";
import { listen, offer, part, stage, token, tokenOf, tokens } from "./floor.js";
import { makeMove, settled, showWay } from "./moves.js";
import { dragToken, dropToken, grabToken, releaseToken } from "./play.js";
import { choose, openAt, takeKeys } from "./popups.js";
import { sketch } from "./sketch.js";
import { nameTokens, selected } from "./tokens.js";
import { announce, heldTool, registerTool, takeTool } from "./tools.js";

/** @import { Point } from "./floor.js" */

const menu = part("scene-menu");
const more = part("scene-more");
let isBoxing = false;

const chosen = () => [...selected].flatMap((who) => token(who) ?? []);
const areHidden = () => chosen().every(({ element }) => element.matches(".is-hidden"));
const joiners = () => chosen().filter(({ element }) => element.matches("[data-may-join]"));

function fillMenu() {
  const cast = chosen();
  part("scene-menu-title").textContent =
    cast.length === 1 ? cast[0].name : `${cast.length} selected`;
  part("scene-menu-sheet").hidden = cast.length > 1;
  part("scene-menu-join").hidden = !joiners().length;
  part("scene-menu-hide").textContent = areHidden() ? "Reveal" : "Hide";
}

function closeMenu() {
  if (menu.contains(document.activeElement))
    (chosen()[0]?.element ?? stage).focus({ preventScroll: true });
  menu.hidden = more.hidden = true;
}

/** @param {string[]} cast */
function select(cast) {
  closeMenu();
  selected.clear();
  for (const who of cast) selected.add(who);
  nameTokens();
}

/** While a selection is being made, the menu stands at the edge, where it covers no token. */
function dockMenu() {
  fillMenu();
  menu.removeAttribute("style");
  menu.classList.add("is-docked");
  menu.hidden = !selected.size;
  announce(`${selected.size} selected.`);
}

/**
 * @param {string} who
 * @param {boolean} takesFocus
 */
function openMenu(who, takesFocus) {
  const one = token(who);
  if (!one) return;
  select(selected.has(who) ? [...selected] : [who]);
  fillMenu();
  menu.classList.remove("is-docked");
  openAt(menu, one);
  if (takesFocus) /** @type {HTMLElement} */ (menu.querySelector("button:not([hidden])")).focus();
}

/** @param {string} name */
function ask(name) {
  openDialog(`${name}?${new URLSearchParams([...selected].map((who) => ["who", who]))}`);
}

/** @param {object} wanted */
async function send(wanted) {
  const answer = await command({ ...wanted, cast: [...selected] });
  if (answer && !answer.ok) toast(answer.reason);
}

async function joinFight() {
  for (const { id } of joiners()) {
    const answer = await command({ do: "join_fight", who: id });
    if (answer && !answer.ok) return toast(answer.reason);
  }
}

/** @type {Record<string, () => unknown>} */
const CHOICES = {
  sheet: () => ask("character"),
  join: joinFight,
  wound: () => ask("wound-several"),
  condition: () => ask("condition"),
  send: () => ask("send"),
  hide: () => send({ do: "hide_several", hidden: !areHidden() }),
  remove: () => send({ do: "remove_several" }),
};

on("click", "[data-token-choice]", (/** @type {HTMLElement} */ button) => {
  const choice = button.dataset.tokenChoice ?? "";
  closeMenu();
  if (choice === "place") {
    takeTool("place");
    return stage.focus({ preventScroll: true });
  }
  CHOICES[choice]();
  takeTool("");
});
more.addEventListener("click", (click) => openMenu(more.dataset.for ?? "", !click.detail));

/** @param {Point} to */
function placing(to) {
  const [who, ...others] = selected;
  return settled({ who, others, to, isFree: true });
}

registerTool({
  name: "place",
  hint: "Tap where to. No move is spent.",
  hover: (at) => showWay(at && placing(at)),
  tap(at) {
    const move = placing(at);
    takeTool("");
    makeMove(move, {});
  },
  leave: () => showWay(null),
});

registerTool({
  name: "select",
  hint: "Tap tokens, or drag a box round them. Drag one to place them all, at no cost.",
  tap(at, who, { stack, byKeyboard }) {
    if (!byKeyboard && offer("scene:tapped", { at, who, wantsMenu: true })) return;
    if (!who) return select([]);
    choose(stack, ({ id }) => {
      select(selected.has(id) ? [...selected].filter((other) => other !== id) : [...selected, id]);
      dockMenu();
    });
  },
  grab(_from, { stack }) {
    isBoxing = !grabToken(stack, true);
  },
  drag: (from, to) =>
    isBoxing ? sketch("box", [{ box: [from, to], kind: "live over" }]) : dragToken(from, to),
  drop(from, to, press) {
    if (isBoxing) {
      sketch("box", []);
      const inside = tokens().filter(({ at }) =>
        at.every((value, axis) => (value - from[axis]) * (value - to[axis]) <= 0),
      );
      select([...selected, ...inside.map(({ id }) => id)]);
    } else dropToken(from, to, press);
    dockMenu();
  },
  cancel() {
    sketch("box", []);
    releaseToken();
  },
});

listen("scene:picked", ({ who, isAimedAt, byKeyboard }) => {
  const one = token(who);
  if (!isAimedAt || !one) return openMenu(who, byKeyboard);
  select([]);
  more.dataset.for = who;
  more.ariaLabel = `More for ${one.name}`;
  openAt(more, one);
});
listen("scene:menu", (who) => openMenu(who, true));
listen("scene:grabbed", closeMenu);
listen("scene:tool", (name) => name !== "place" && select([]));
listen("scene:drawn", () => {
  if (chosen().length < selected.size) select(chosen().map(({ id }) => id));
  if (!token(more.dataset.for)) more.hidden = true;
  if (!menu.hidden) fillMenu();
});

document.addEventListener("scene:floor-tapped", (event) => {
  if (selected.size) event.preventDefault();
  select([]);
});

stage.addEventListener("contextmenu", (event) => {
  const one = tokenOf(event.target);
  if (!one || heldTool().name) return;
  event.preventDefault();
  openMenu(one.id, true);
});

// What stands at a token would be left behind by a pan or a zoom.
for (const type of ["pointerdown", "wheel"]) {
  stage.addEventListener(type, () => !menu.matches(".is-docked:not([hidden])") && closeMenu(), {
    passive: true,
  });
}
document.addEventListener("pointerdown", ({ target }) => {
  const isElsewhere = target instanceof Element && !target.closest("#scene-frame");
  if (isElsewhere && !heldTool().name && (selected.size || !more.hidden)) select([]);
});
takeKeys(menu, () => select([]));
