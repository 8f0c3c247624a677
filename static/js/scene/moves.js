// Moving tokens: the way and its cost, carrying them under the hand, and sending the move.
import { command } from "../commands.js";
import { toast } from "../refusals.js";
import { emit } from "../regions.js";
import { pixelsAcross, pixelsToUnits, toLayer } from "./camera.js";
import {
  between,
  clamp,
  floor,
  isGm,
  isPlaceable,
  lengthOf,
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
import { ask } from "./popups.js";
import { sketch } from "./sketch.js";
import { dropped, travelled } from "./tokens.js";

/** @import { Point, Token } from "./floor.js" */
/**
 * @typedef {object} Move
 * @property {string} who
 * @property {Point} to
 * @property {boolean} isFree A placing, which spends nothing and has no limit.
 * @property {() => unknown} [after] What to do on arriving, outside a fight.
 * @property {string[]} [others] Who go along, keeping their places beside it.
 */

const EDGE = 10; // pixels past the reach that still mean its very edge
const FINGER = 22; // pixels from a proposed place that still mean it
const SLACK = 0.05; // that the rules let through

/** @type {Move | null} */
let proposed = null;
/** @type {Move | null} */
let carried = null;
/** @type {Move | null} The one whose way is drawn. */
let shown = null;
/** @type {typeof import("./ways.js") | undefined} */
let ways;
let made = 0;

/** @param {Move} move The GM's placing goes through walls. */
const goesRound = (move) => Boolean(floor()?.isWalled) && !(move.isFree && isGm);

async function loadWays() {
  ways ??= await import("./ways.js");
  return ways;
}

/**
 * The server's word on a move's way.
 * @param {Token} one
 * @param {Move} move
 */
export async function findWay(one, move) {
  return (await loadWays()).findWay(commandFor(one, move));
}

/**
 * As far as is known just now.
 * @param {Token} one
 * @param {Move} move
 */
function wayOf(one, move) {
  const found = goesRound(move) ? ways?.latestWay(one.id) : null;
  const points = [one.at, ...(found?.points.slice(1, -1) ?? []), move.to];
  const isBarred = found?.points.length === 0;
  const isTooFar = !move.isFree && lengthOf(points) - (mover()?.reach ?? Infinity) > SLACK;
  return { points, isBarred, isTooFar };
}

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

/**
 * One that is too far is rounded up, as the rules do, so that it never reads as the reach itself.
 * @param {Point[]} points
 * @param {boolean} isTooFar
 */
const lengthInWords = (points, isTooFar) =>
  measure(isTooFar ? Math.ceil(lengthOf(points) * 10 - 1e-6) / 10 : lengthOf(points));

/** @param {Move} move */
export function wordsFor(move) {
  const one = token(move.who);
  if (!one) return "";
  const { points, isBarred, isTooFar } = wayOf(one, move);
  const length = lengthInWords(points, isTooFar);
  if (isBarred) return "No way there";
  return isTooFar ? `Too far: ${length}` : length;
}

/** @param {Move | null} move */
export function showWay(move) {
  const one = token(move?.who);
  shown = move;
  if (!move) ways?.forgetWay();
  if (!move || !one) return void sketch("way", []);
  if (goesRound(move)) {
    loadWays().then(({ followWay }) => followWay(commandFor(one, move), () => showWay(shown)));
  }
  const { points, isBarred, isTooFar } = wayOf(one, move);
  const kind = `way live ${isBarred || isTooFar ? "too-far" : ""}`;
  const across = pixelsAcross(one);
  sketch("way", [
    { line: points, kind },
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
 * @returns {Promise<void>}
 * @param {{isDrag?: boolean, byKeyboard?: boolean, isConfirmed?: boolean}} how
 */
export async function makeMove(move, how) {
  const [one, turn] = [token(move.who), ++made];
  const isRepeated = proposed?.isFree && between(proposed.to, move.to) < pixelsToUnits(FINGER);
  if (proposed && isRepeated && !how.isConfirmed && !how.isDrag) {
    return makeMove({ ...proposed, after: move.after ?? proposed.after }, { isConfirmed: true });
  }
  dropProposal();
  if (!one || between(one.at, move.to) < SLACK) return carry(null);
  const found = goesRound(move) ? await findWay(one, move) : null;
  if (turn !== made) return;
  const points = found?.points.length ? found.points : [one.at, move.to];
  const [wanted, distance] = [
    commandFor(one, move),
    lengthInWords(points, Boolean(found?.problem)),
  ];
  if (move.isFree && found?.problem) {
    toast(found.problem);
    return carry(null);
  }
  // A way that bends, and that the hand has not traced, is shown before it is taken.
  if (move.isFree && points.length > 2 && !(how.isDrag || move === carried || how.isConfirmed)) {
    proposed = move;
    carry(null);
    const go = () => makeMove(move, { isConfirmed: true });
    return ask({ ...one, at: move.to }, [[`Go ${distance}`, go]], how.byKeyboard);
  }
  if (found && !how.isDrag) travelled.set(one.id, points);
  if (!move.isFree) {
    const isTooFar = !found && excessOf(one, move) > SLACK;
    const whyNot = isTooFar
      ? `That is ${distance}, and ${one.name} can move ${mover()?.reach}.`
      : (found?.problem ?? "");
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
  else if (answer) move.after?.();
}

listen("move-dropped", () => {
  proposed = null;
  showWay(carried);
});

listen("scene:drawn", () => {
  const one = token(proposed?.who);
  if (proposed && !(proposed.isFree ? one && isPlaceable(one) : one && one.id === mover()?.id))
    dropProposal();
  carry(carried);
});
