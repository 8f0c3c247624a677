// Drawing: walls as a line of taps, rooms as boxes, and what is cut into a wall.
import { between, measure, part } from "../scene/floor.js";
import { overlay } from "./overlay.js";
import { draw, hint, send } from "./panel.js";
import { isSame, openingAt, snapped, snappedBox, snappedLine } from "./snapping.js";

/** @import { Point } from "../scene/floor.js" */
/** @import { Mode } from "./walls.js" */

const finisher = part("wall-finish");
/** @type {Point[]} The corners of the line that is being tapped out. */
let chain = [];
/** @type {Set<Point[]>} Shown until the table answers. */
const underway = new Set();

/** @param {Point} ring */
const handle = (ring) => ({ ring, pixels: 12, kind: "corner over live" });

/** @param {Point[]} line */
function showLine(line) {
  const words = { text: measure(between(line[0], line[1])), at: line[1], kind: "live" };
  draw([{ line, kind: "aim over live" }, ...line.map(handle), words]);
}

/**
 * @param {string} kind
 * @param {Point[]} corners
 */
async function build(kind, corners) {
  underway.add(corners);
  overlay([...underway], "picked");
  const isDone = await send({ do: "draw_walls", kind, corners });
  underway.delete(corners);
  overlay([...underway], "picked");
  return isDone;
}

/**
 * @param {string} kind
 * @param {string} help
 * @returns {Mode}
 */
function lineMode(kind, help) {
  /** @param {Point} at A tap on a wall cuts one in, unless it ends a line. */
  const opening = (at) => (kind === "wall" || chain.length ? undefined : openingAt(at));
  function show() {
    finisher.hidden = !chain.length;
    hint(chain.length ? "Tap the next corner, or the last one again to stop." : help);
    draw(chain.slice(-1).map(handle));
  }
  function stop() {
    chain = [];
    show();
  }
  return {
    take: stop,
    leave: stop,
    cancel: show,
    hover(at) {
      const [last, cut] = [chain.at(-1), at && opening(at)];
      if (!at) show();
      else if (cut) showLine(cut);
      else if (last) showLine([last, snapped(at, { corners: chain })]);
      else draw([handle(snapped(at))]);
    },
    async tap(at) {
      const [last, cut, next] = [chain.at(-1), opening(at), snapped(at, { corners: chain })];
      if (cut) return build(kind, cut);
      if (last && isSame(last, next)) return stop();
      const goesOn = !last || (["wall", "low"].includes(kind) && !isSame(chain[0], next));
      chain = goesOn ? [...chain, next] : [];
      show();
      if (last && !(await build(kind, [last, next]))) stop();
    },
    drag: (from, to) => showLine(snappedLine(from, to)),
    drop(from, to) {
      const line = snappedLine(from, to);
      stop();
      if (!isSame(line[0], line[1])) build(kind, line);
    },
  };
}

/** @returns {Mode} */
function roomMode() {
  const help = "Drag from corner to corner. Rooms that touch share a wall.";
  /** @type {Point | undefined} A corner that was tapped. */
  let first;
  function stop() {
    first = undefined;
    hint(help);
    draw([]);
  }
  /** @type {(from: Point, to: Point) => string} */
  function drag(from, to) {
    const box = snappedBox(from, to);
    const [width, height] = [0, 1].map((axis) => Math.abs(box[1][axis] - box[0][axis]));
    const text = `${Math.round(width * 10) / 10} by ${measure(height)}`;
    draw([{ box, kind: "aim live" }, ...box.map(handle), { text, at: box[1], kind: "live" }]);
    return text;
  }
  /** @type {(from: Point, to: Point) => void} */
  function drop(from, to) {
    const [start, end] = snappedBox(from, to);
    stop();
    if (start.some((value, axis) => isSame([value, 0], [end[axis], 0]))) {
      hint("That room has no width. Drag across it, from corner to corner.");
    } else build("wall", [start, [end[0], start[1]], end, [start[0], end[1]], start]);
  }
  return {
    take: stop,
    leave: stop,
    cancel: stop,
    hover(at) {
      if (at && first) drag(first, at);
      else draw([first ?? at].flatMap((place) => (place ? handle(snapped(place)) : [])));
    },
    tap(at) {
      if (first) return drop(first, at);
      first = at;
      hint("Tap the opposite corner.");
      draw([handle(snapped(at))]);
    },
    drag,
    drop,
  };
}

/** @type {Record<string, Mode>} */
export const DRAWING = {
  room: roomMode(),
  wall: lineMode("wall", "Tap each corner of a line of walls, or drag one wall."),
  door: lineMode("door", "Tap a wall to cut a door in, or drag the door's width."),
  secret: lineMode("secret", "Tap a wall, or drag. Players see a wall until it is opened."),
  window: lineMode("window", "Tap a wall, or drag. A window stops moves, and gives light cover."),
  low: lineMode("low", "Drag a fence or a counter, or tap its corners. It gives cover."),
};
