// Moving tokens: the way and its cost, carrying them under the hand, and sending the move.
import { command } from "../commands.js";
import { toast } from "../refusals.js";
import { emit } from "../regions.js";
import { pixelsAcross, pixelsToUnits, toLayer } from "./camera.js";
import {
  between,
  clamp,
  floor,
  listen,
  measure,
  minus,
  mover,
  offer,
  onFloor,
  plus,
  rounded,
  snap,
  times,
  token,
  tokenSize,
} from "./floor.js";
import { sketch } from "./sketch.js";
import { dropped } from "./tokens.js";

/** @import { Point, Token } from "./floor.js" */
/**
 * @typedef {object} Move
 * @property {string} who
 * @property {Point} to
 * @property {boolean} isFree A placing, which spends nothing and has no limit.
 * @property {string[]} [others] Who go along, keeping their places beside it.
 */

const EDGE = 10; // pixels past the reach that still mean its very edge
const SLACK = 0.05; // that the rules let through

/** @type {Move | null} */
let proposed = null;
/** @type {Move | null} */
let carried = null;

export const isAiming = () => Boolean(proposed ?? carried);

/** @param {Move} move */
const castOf = (move) => [move.who, ...(move.others ?? [])].flatMap((who) => token(who) ?? []);

/** @type {(one: Token, move: Move) => number} */
const excessOf = (one, move) =>
  move.isFree ? 0 : between(one.at, move.to) - (mover()?.reach ?? Infinity);

/**
 * The same move, ending on the grid or at the edge of the reach, with everyone on the floor.
 * @param {Move} move
 * @returns {Move}
 */
export function settled(move) {
  const [one, shown] = [token(move.who), floor()];
  if (!one || !shown) return move;
  const squares = Math.max(Math.round((one.size * tokenSize) / shown.square), 1);
  let by = minus(onFloor(snap(move.to, (squares % 2) / 2)), one.at);
  for (const { at } of castOf(move)) {
    by = by.map((value, axis) => clamp(value, -at[axis], shown.size[axis] - at[axis]));
  }
  const excess = excessOf(one, { ...move, to: plus(one.at, by) });
  if (!shown.snaps && excess > 0 && excess <= pixelsToUnits(EDGE)) {
    by = times(by, 1 - excess / Math.hypot(...by));
  }
  return { ...move, to: plus(one.at, by) };
}

/** @param {Move} move */
export function wordsFor(move) {
  const one = token(move.who);
  if (!one) return "";
  const length = measure(between(one.at, move.to));
  return excessOf(one, move) > SLACK ? `Too far: ${length}` : length;
}

/** @param {Move | null} move */
export function showWay(move) {
  const one = token(move?.who);
  if (!move || !one) return void sketch("way", []);
  const kind = `way live ${excessOf(one, move) > SLACK ? "too-far" : ""}`;
  const across = pixelsAcross(one);
  sketch("way", [
    { line: [one.at, move.to], kind },
    { text: wordsFor(move), at: move.to, lift: across / 2 + 16, kind },
    ...(move === carried ? [] : [{ ring: move.to, pixels: across, kind }]),
  ]);
}

/** @param {Move | null} move */
export function carry(move) {
  for (const { element } of carried && carried.who !== move?.who ? castOf(carried) : []) {
    element.classList.remove("is-carried");
    element.style.transform = "";
  }
  carried = move;
  showWay(move ?? proposed);
  const one = token(move?.who);
  if (!move || !one) return;
  const [x, y] = toLayer(minus(move.to, one.at));
  for (const { element } of castOf(move)) {
    element.classList.toggle("is-carried", true);
    element.style.transform = `translate(${x}px, ${y}px)`;
  }
}

export function dropProposal() {
  if (proposed) emit("move-dropped");
}

/**
 * @param {Token} one
 * @param {Move} move
 */
function commandFor(one, move) {
  if (!move.others?.length) {
    return { do: move.isFree ? "place" : "move", who: one.id, to: rounded(move.to) };
  }
  const cast = castOf(move).map(({ id }) => id);
  return { do: "place_several", cast, offset: rounded(minus(move.to, one.at)) };
}

/**
 * A move in a fight goes to the action bar, if that will have it. One that looks too far is still
 * sent: the server is the judge, and says why.
 * @param {Move} move
 * @param {{isDrag?: boolean, byKeyboard?: boolean}} how
 */
export async function makeMove(move, how) {
  const one = token(move.who);
  dropProposal();
  if (!one || between(one.at, move.to) < SLACK) return carry(null);
  const [wanted, distance] = [commandFor(one, move), measure(between(one.at, move.to))];
  if (!move.isFree) {
    const isTooFar = excessOf(one, move) > SLACK;
    const whyNot = isTooFar
      ? `That is ${distance}, and ${one.name} can move ${mover()?.reach}.`
      : "";
    if (offer("move-proposed", { command: wanted, distance, whyNot, ...how })) {
      proposed = move;
      return carry(null);
    }
  }
  if (how.isDrag) for (const { id } of castOf(move)) dropped.add(id);
  const answer = await command(wanted);
  if (carried === move) carry(null);
  dropped.clear();
  if (answer && !answer.ok) toast(answer.reason);
}

listen("move-dropped", () => {
  proposed = null;
  showWay(carried);
});

listen("scene:drawn", () => {
  if (proposed && proposed.who !== mover()?.id) dropProposal();
  carry(carried);
});
