// Opening, closing and locking doors, and walking up to one that is too far away.
import { command } from "../commands.js";
import { toast } from "../refusals.js";
import { pixelsToUnits, toFloor } from "./camera.js";
import {
  between,
  close,
  floor,
  isGm,
  lengthOf,
  measure,
  minus,
  onFloor,
  plus,
  stage,
  times,
  token,
  tokenOf,
  tokens,
} from "./floor.js";
import { dropProposal, findWay, makeMove } from "./moves.js";
import { moveTo } from "./play.js";
import { ask } from "./popups.js";
import { heldTool, say } from "./tools.js";
import { nearestOn, walls } from "./walls.js";

/** @import { Point, Token } from "./floor.js" */
/** @import { Wall } from "./walls.js" */

const FINGER = 22; // pixels round a door's middle that mean the door
const ALONG = 10; // and beside the rest of one that is shut

export const doors = () => walls().filter(({ state }) => state);
/** @param {Wall} door */
export const middleOf = ({ from, to }) => times(plus(from, to), 0.5);
/** @type {(one: Token, door: Wall) => number} */
const gapOf = (one, door) => between(one.at, nearestOn(door, one.at));
/** A GM who looks as the players do has their names for the doors, which are not the GM's. */
export const canUseDoors = () => !isGm || floor()?.isWhole;

/**
 * This seat's hero who would work a door.
 * @param {Wall} door
 * @returns {Token | undefined}
 */
function heroFor(door) {
  const own = tokens("[data-mine]:not(.is-down, .is-dead)");
  const acting = own.find(({ element }) => element.matches("[aria-current]"));
  return acting ?? own.sort((one, other) => gapOf(one, door) - gapOf(other, door))[0];
}

/**
 * @param {Wall} door
 * @param {string} state
 * @param {string} [who]
 */
async function set(door, state, who) {
  const answer = await command({ do: "door", wall: door.id, state, who });
  if (answer && !answer.ok) toast(answer.reason);
}

/**
 * To whichever side of the door is the shorter walk.
 * @param {Token} one
 * @param {Wall} door
 * @param {() => unknown} after
 * @param {boolean} byKeyboard
 */
async function walkUp(one, door, after, byKeyboard) {
  const tooFar = `${one.name} is ${measure(gapOf(one, door))} from that door, and must be within ${close}.`;
  const [x, y] = times(minus(door.to, door.from), (close * 0.75) / between(door.from, door.to));
  const sides = [plus(middleOf(door), [y, -x]), plus(middleOf(door), [-y, x])].map(onFloor);
  const isFree = moveTo(sides[0])?.isFree ?? true;
  const moves = sides.map((to) => ({ who: one.id, to, isFree, after }));
  const ways = await Promise.all(moves.map((move) => findWay(one, move)));
  const lengths = ways.map((way) => (way?.points.length ? lengthOf(way.points) : Infinity));
  const shortest = Math.min(...lengths);
  if (shortest === Infinity) return toast(tooFar);
  if (!isFree) say(tooFar);
  makeMove(moves[lengths.indexOf(shortest)], { byKeyboard });
}

/**
 * What the GM can do with it.
 * @param {Wall} door
 * @returns {[string, () => unknown][]}
 */
function choicesFor(door) {
  const states = {
    open: { Close: "closed", "Close and lock": "locked" },
    closed: { Open: "open", Lock: "locked" },
    locked: { Unlock: "closed", Open: "open" },
  }[door.state];
  return Object.entries(states ?? {}).map(([words, state]) => [words, () => set(door, state)]);
}

/**
 * Opens or closes it. The GM is asked first where that would undo a lock or give away a secret.
 * @param {Wall} door
 * @param {{wantsMenu?: boolean, byKeyboard?: boolean}} how
 */
export function useDoor(door, { wantsMenu, byKeyboard = false }) {
  const state = door.state === "open" ? "closed" : "open";
  if (isGm) {
    const isGuarded = door.state === "locked" || (door.kind === "secret" && state === "open");
    if (wantsMenu || isGuarded) {
      return ask({ at: middleOf(door), size: 1 }, choicesFor(door), byKeyboard);
    }
    const locking = () => set(door, "locked");
    if (state === "closed") ask({ at: middleOf(door), size: 1 }, [["Lock", locking]]);
    return set(door, state);
  }
  const one = heroFor(door);
  if (!one) return toast("You have nobody here who could work that door.");
  const work = () => set(door, state, one.id);
  if (gapOf(one, door) > close) return walkUp(one, door, work, byKeyboard);
  dropProposal();
  return work();
}

/**
 * @param {Point} at
 * @returns {Wall | undefined}
 */
function doorAt(at) {
  /** @param {Wall} door */
  const gap = (door) => between(at, middleOf(door));
  /** @param {Wall} door */
  const isOnLeaf = (door) =>
    door.state !== "open" && between(at, nearestOn(door, at)) <= pixelsToUnits(ALONG);
  return (canUseDoors() ? doors() : [])
    .filter((door) => gap(door) <= pixelsToUnits(FINGER) || isOnLeaf(door))
    .sort((one, other) => gap(one) - gap(other))[0];
}

document.addEventListener("scene:tapped", (event) => {
  const { at, who, wantsMenu } = /** @type {CustomEvent} */ (event).detail;
  const [door, one] = [doorAt(at), token(who)];
  if (!door) return;
  // One who stands at a door shares the tap with it: it goes to whichever middle is nearer.
  if (one && between(at, one.at) <= between(at, middleOf(door))) return;
  // From afar, a tap on an open doorway means going there.
  const hero = isGm ? undefined : heroFor(door);
  if (door.state === "open" && hero && gapOf(hero, door) > close) return;
  event.preventDefault();
  useDoor(door, { wantsMenu });
});

stage.addEventListener("contextmenu", (event) => {
  if (!isGm || heldTool().name || tokenOf(event.target)) return;
  const { left, top } = stage.getBoundingClientRect();
  const door = doorAt(toFloor([event.clientX - left, event.clientY - top]));
  if (!door) return;
  event.preventDefault();
  useDoor(door, { wantsMenu: true });
});
