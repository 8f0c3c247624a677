// Pings and rulers, which the whole table sees for a moment and nothing saves.
import { signal } from "../connection.js";
import { toFloor, toStage } from "./camera.js";
import { between, floor, measure, minus, onFloor, rounded, snap, token, tokens } from "./floor.js";
import { withinView } from "./framing.js";
import { sketch } from "./sketch.js";
import { tokensAt } from "./tokens.js";
import { announce, say, takeTool } from "./tools.js";

/** @import { Point } from "./floor.js" */
/** @import { Tool } from "./tools.js" */
/** @typedef {{signal: string, scene: string, points: Point[], seat: string, name: string}} Signal */

const PING_MS = 3000;
const RULER_MS = 8000; // for which another's ruler stays after its last change
const SHARE_EVERY_MS = 150;
const COMPASS = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

/** @type {Map<string, number>} */
const fading = new Map();

/**
 * @param {string} name
 * @param {Parameters<typeof sketch>[1]} shapes
 * @param {number} lifetime
 */
function sketchBriefly(name, shapes, lifetime) {
  clearTimeout(fading.get(name));
  fading.set(name, setTimeout(sketch, lifetime, name, []));
  sketch(name, shapes);
}

/**
 * One that is out of view shows at the edge, and points the way.
 * @param {string} seat
 * @param {string} name
 * @param {Point} at
 */
function showPing(seat, name, at) {
  const [pixels, edge] = [toStage(at), withinView(toStage(at), 44)];
  const [x, y] = minus(pixels, edge);
  const isFar = between(pixels, withinView(pixels, 0)) > 0;
  const way = isFar ? COMPASS.at(Math.round(Math.atan2(y, x) / (Math.PI / 4))) : "";
  const words = {
    text: `${name} ${way}`.trim(),
    at: isFar ? toFloor(edge) : at,
    lift: 20,
    kind: "ping",
  };
  sketch(`ping-${seat}`, []);
  sketchBriefly(`ping-${seat}`, [{ ring: at, pixels: 56, kind: "ping over" }, words], PING_MS);
  const [near] = tokens().sort((a, b) => between(a.at, at) - between(b.at, at));
  const where = near ? `${measure(between(near.at, at))} from ${near.name}` : "the floor";
  const whose = seat ? `Ping from ${name}` : "Your ping";
  announce(`${whose}: ${near && between(near.at, at) < 1 ? near.name : where}.`);
}

/** @type {(ends: Point[], whose?: string) => Parameters<typeof sketch>[1]} */
function rulerShapes(ends, whose = "") {
  if (!ends.length) return [];
  const [from, to] = ends;
  const kind = "ruler over live";
  const dots = ends.map((ring) => ({ ring, pixels: 10, kind }));
  return [
    { line: ends, kind },
    ...dots,
    { text: whose + measure(between(from, to)), at: to, kind },
  ];
}

/** @type {(kind: string, points: Point[]) => boolean} */
const share = (kind, points) =>
  signal({ signal: kind, scene: floor()?.id, points: points.map(rounded) });

/** @type {Point[]} */
let toShare = [];
let isWaiting = false;
/** @type {Point | null} */
let firstEnd = null;

/** @param {Point} at */
const endAt = (at) => tokensAt(at, 0)[0]?.at ?? onFloor(snap(at, 0.5));

/**
 * @param {Point[]} points Two, or none.
 */
function showRuler(points) {
  const ends = points.map(endAt);
  sketch("ruler", rulerShapes(ends));
  // Measuring from a hidden foe must not show where it stands.
  const isSecret = ends.some((end) =>
    tokensAt(end, 0).some((one) => one.element.matches(".is-hidden")),
  );
  if (!toShare.length && (isSecret || !ends.length)) return;
  toShare = isSecret ? [] : ends;
  if (isWaiting) return;
  isWaiting = true;
  setTimeout(() => {
    isWaiting = false;
    share("ruler", toShare);
  }, SHARE_EVERY_MS);
}

/** @type {(from: Point, to: Point) => void} */
function finishRuler(from, to) {
  firstEnd = null;
  showRuler([from, to]);
  say(`That is ${measure(between(endAt(from), endAt(to)))}.`);
}

/** @type {Record<string, Omit<Tool, "name">>} */
export const TOOLS = {
  ruler: {
    tap(at, who) {
      const end = token(who)?.at ?? at;
      if (firstEnd) return finishRuler(firstEnd, end);
      firstEnd = end;
      sketch("ruler", [{ ring: endAt(end), pixels: 10, kind: "ruler over live" }]);
      say("Now the other end.");
    },
    drag: (from, to) => showRuler([from, to]),
    drop: finishRuler,
    cancel() {
      firstEnd = null;
      showRuler([]);
    },
  },
  ping: {
    tap(at) {
      takeTool("");
      showPing("", "You", onFloor(at));
      if (!share("ping", [onFloor(at)])) say("Nobody else saw that: this page is not live.");
    },
  },
};

/** @param {Signal} signal From another page. */
export function showSignal({ signal: kind, scene, points, seat, name }) {
  if (scene !== floor()?.id) return;
  if (kind === "ping") showPing(seat, name, points[0]);
  else sketchBriefly(`ruler-${seat}`, rulerShapes(points, `${name}: `), RULER_MS);
}
