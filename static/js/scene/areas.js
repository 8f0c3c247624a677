// A power that is being aimed: its range, its shape, and a mark on each one whom it catches.
import { pixelsAcross, stageRoom, toLayer, toStage } from "./camera.js";
import { coneOutline } from "./cone.js";
import { listen, token } from "./floor.js";
import { sketch } from "./sketch.js";
import { overlaps, widthOf } from "./tokens.js";

/** @import { Point } from "./floor.js" */
/** @import { Shape } from "./sketch.js" */
/** @import { Patch } from "./tokens.js" */
/**
 * @typedef {object} PowerAim
 * @property {string} who Its user.
 * @property {string} shape
 * @property {number | null} size
 * @property {number | null} range
 * @property {number} degrees
 * @property {boolean} isFriendly
 */
/** @typedef {{who: string, odds: string, isFriend: boolean}} Caught */

const LINE = 14; // pixels

/** @type {{aim: PowerAim, place: Point | null, caught: Caught[]} | null} */
let shown = null;

/**
 * @param {PowerAim} aim
 * @param {Point} from
 * @param {Point | null} place
 * @param {Caught[]} caught
 * @returns {Shape[]}
 */
function areaShapes({ shape, size, range, degrees, isFriendly }, from, place, caught) {
  const kind = `area live ${isFriendly ? "friendly" : ""}`;
  /** @type {Shape[]} */
  const shapes = range ? [{ ring: from, radius: range, kind: "aim-range" }] : [];
  if (shape === "cone" && place && size) {
    shapes.push({ line: coneOutline(from, place, size, degrees), kind });
  } else if (shape === "burst" && size && (place || range === 0)) {
    shapes.push({ ring: place ?? from, radius: size, kind });
    if (place) shapes.push({ line: [from, place], kind: "aim throw live" });
  } else if (shape === "one") {
    const target = token(caught[0]?.who);
    if (target) shapes.push({ line: [from, target.at], kind: "aim" });
  }
  return shapes;
}

/**
 * Friends come first. A label with no room is cut to its chance, or left out.
 * @param {Caught[]} caught
 */
function marks(caught) {
  /** @type {Patch[]} */
  const taken = [];
  /** @type {Shape[]} */
  const shapes = [];
  for (const { who, odds, isFriend } of [...caught].sort((a, b) => +b.isFriend - +a.isFriend)) {
    const one = token(who);
    if (!one) continue;
    const [[x, y], lift] = [toLayer(one.at), pixelsAcross(one) / 2];
    shapes.push({ ring: one.at, pixels: 2 * lift + 16, kind: isFriend ? "hit" : "aim" });
    const [across, brief] = [toStage(one.at)[0], odds.split(" ")[0]];
    const room = 2 * Math.min(across, stageRoom()[0] - across);
    for (const words of [odds, brief]) {
      const text = isFriend ? `Careful! ${words}`.trim() : words;
      const patch = { middle: [x, y - lift - LINE / 2], size: [widthOf(text) + 12, LINE] };
      if (words !== brief && patch.size[0] > room) continue;
      if (!text || taken.some((other) => overlaps(patch, other))) continue;
      taken.push(patch);
      shapes.push({ text, at: one.at, lift, kind: isFriend ? "hit" : "odds chosen" });
      break;
    }
  }
  return shapes;
}

function draw() {
  const from = token(shown?.aim.who);
  sketch("area", shown && from ? areaShapes(shown.aim, from.at, shown.place, shown.caught) : []);
  sketch("caught", shown ? marks(shown.caught) : []);
}

/** @param {typeof shown} wanted */
export function showArea(wanted) {
  shown = wanted;
  draw();
}

listen("scene:drawn", draw);
