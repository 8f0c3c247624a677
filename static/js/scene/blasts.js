// A power, seen briefly where it lands. Nothing waits for it.
import { pixelsAcross } from "./camera.js";
import { coneOutline } from "./cone.js";
import { flash } from "./effects.js";
import { token } from "./floor.js";

/** @import { Point } from "./floor.js" */
/**
 * As `Blast` in combat/screens/shared/scene_attacks.py.
 * @typedef {[shape: string, works: boolean, user: string | null, caught: string[],
 *   size: number, place: Point | null, meantFor: Point | null, degrees: number]} Blast
 */

const FADE = { opacity: [1, 1, 0] };
const FLIGHT_MS = 180;

/** @param {Blast} blast */
function showBlast([shape, works, user, caught, size, place, meantFor, degrees]) {
  const from = token(user);
  const marked = shape === "self" ? [user] : caught;
  const struck = marked.flatMap((who) => token(who) ?? []);
  if (!works) {
    if (from) flash({ text: "Fails", at: from.at, lift: pixelsAcross(from) / 2 }, FADE, 1100, 0);
    return;
  }
  if (place && shape === "cone" && from) {
    flash({ line: coneOutline(from.at, place, size, degrees), kind: "area blast" }, FADE, 900, 0);
  } else if (place) {
    if (from) flash({ line: [from.at, meantFor ?? place], kind: "shot thin" }, FADE, 600, 0);
    flash({ ring: place, radius: size, kind: "area blast" }, FADE, 900, FLIGHT_MS);
    if (meantFor) {
      flash({ line: [meantFor, place], kind: "hit arrow" }, FADE, 1100, FLIGHT_MS);
      flash({ text: "Off the mark", at: place, lift: 8, kind: "hit" }, FADE, 1400, FLIGHT_MS);
    }
  }
  for (const one of struck) {
    const isBolt = from && from !== one && shape !== "burst" && shape !== "cone";
    if (isBolt) flash({ line: [from.at, one.at], kind: "shot" }, FADE, 600, 0);
    flash({ ring: one.at, pixels: pixelsAcross(one) + 14, kind: "aim" }, FADE, 800, FLIGHT_MS);
  }
}

/** @param {string} blasts As JSON. */
export function showBlasts(blasts) {
  JSON.parse(blasts).forEach(showBlast);
}
