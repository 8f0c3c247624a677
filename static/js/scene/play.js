// The tool that is held when no other is: a tap picks a token or a place, and a drag moves.
import { toast } from "../refusals.js";
import { emit } from "../regions.js";
import { pixelsAcross, pixelsToUnits } from "./camera.js";
import {
  between,
  isPlaceable,
  minus,
  mover,
  offer,
  onFloor,
  part,
  plus,
  token,
  tokens,
} from "./floor.js";
import { carry, dropProposal, isAiming, makeMove, settled, showWay, wordsFor } from "./moves.js";
import { choose } from "./popups.js";
import { describe, selected } from "./tokens.js";
import { registerTool, say } from "./tools.js";

/** @import { Point, Token } from "./floor.js" */
/** @import { Move } from "./moves.js" */
/** @import { Press } from "./tools.js" */

const WOBBLE = 14; // pixels

let lastPicked = "";
/** @type {Omit<Move, "to"> | null} */
let grabbed = null;

const lockNotice = () => part("scene-lock").querySelector("p")?.textContent ?? "";

/**
 * @param {Token} one
 * @param {Press} press
 */
export function pick(one, { byKeyboard }) {
  lastPicked = one.id;
  dropProposal();
  const isAimedAt = offer("token-picked", { who: one.id });
  if (!isAimedAt && !byKeyboard && !document.body.matches(".gm")) say(`${describe(one)}.`);
  emit("scene:picked", { who: one.id, isAimedAt, byKeyboard });
}

/**
 * What a tap on the bare floor would do.
 * @param {Point} at
 * @returns {Move | null}
 */
export function moveTo(at) {
  if (between(at, onFloor(at)) > 0) return null;
  const acting = mover();
  if (acting && !acting.isBorrowed) return settled({ who: acting.id, to: at, isFree: false });
  const own = tokens("[data-mine]").filter(isPlaceable);
  const one = own.length === 1 ? own[0] : own.find(({ id }) => id === lastPicked);
  return one ? settled({ who: one.id, to: at, isFree: true }) : null;
}

/** @param {Point} at */
function tapFloor(at) {
  // With the GM's menu open, the tap only puts that away.
  if (offer("scene:floor-tapped", { at })) return;
  const move = moveTo(at);
  if (move) makeMove(move, {});
  else if (lockNotice() && tokens("[data-mine]").length) toast(lockNotice());
  else dropProposal();
}

/**
 * Takes hold of one of a stack, and of all that are selected with it.
 * @param {string[]} stack
 * @param {boolean} isFree Whether even the acting token is placed, and spends no move.
 */
export function grabToken(stack, isFree) {
  const acting = isFree ? undefined : mover()?.id;
  const among = stack.flatMap((who) => token(who) ?? []);
  const movable = among.filter((one) => one.id === acting || isPlaceable(one));
  const one =
    movable.find(({ id }) => selected.has(id)) ??
    movable.find(({ id }) => id === acting) ??
    movable.find(({ id }) => id === lastPicked) ??
    movable[0];
  if (!one) {
    const own = among.find(({ element }) => element.matches("[data-mine]"));
    if (own) toast(lockNotice() || `${own.name} cannot move just now.`);
    return false;
  }
  const others = selected.has(one.id) ? [...selected].filter((who) => who !== one.id) : [];
  grabbed = { who: one.id, others, isFree: one.id !== acting || others.length > 0 };
  emit("scene:grabbed");
  return true;
}

/** @type {(from: Point, to: Point) => Move | null} */
function dragged(from, to) {
  const one = token(grabbed?.who);
  return grabbed && one ? settled({ ...grabbed, to: plus(one.at, minus(to, from)) }) : null;
}

/**
 * Returns the cost, in words.
 * @param {Point} from
 * @param {Point} to
 */
export function dragToken(from, to) {
  const move = dragged(from, to);
  carry(move);
  return move ? wordsFor(move) : "";
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Press} press
 */
export function dropToken(from, to, { byKeyboard }) {
  const [move, one] = [dragged(from, to), token(grabbed?.who)];
  grabbed = null;
  const wobble = one && !byKeyboard ? pixelsToUnits(Math.max(WOBBLE, pixelsAcross(one) / 4)) : 0;
  if (!move || between(from, to) <= wobble) return carry(null);
  carry(move);
  makeMove(move, { isDrag: !byKeyboard, byKeyboard });
}

export function releaseToken() {
  grabbed = null;
  carry(null);
  dropProposal();
}

registerTool({
  name: "",
  tap(at, who, press) {
    if (!press.byKeyboard && offer("scene:tapped", { at, who })) return;
    return who ? choose(press.stack, (one) => pick(one, press)) : tapFloor(at);
  },
  grab: (_from, { stack }) => grabToken(stack, false),
  drag: dragToken,
  drop: dropToken,
  cancel: releaseToken,
  hover(at) {
    if (!isAiming()) showWay(at && mover() && !selected.size ? moveTo(at) : null);
  },
});
