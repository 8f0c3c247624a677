// Moves, shots, blows and falls, seen where they happen. The table has already changed: these only
// catch the eye, and nothing waits for them.
import { pixelsAcross, toLayer } from "./camera.js";
import { between, floor, lengthOf, minus, times, token, tokenSize } from "./floor.js";
import { sketch } from "./sketch.js";
import { travelled } from "./tokens.js";

/** @import { Point, Token } from "./floor.js" */

const STAGGER_MS = 90;
const MOST_STAGGERED = 8;

let drawn = 0;

/** @param {Point} by */
const shifted = (by) => `translate(${by[0]}px, ${by[1]}px)`;

/**
 * @param {Parameters<typeof sketch>[1][number]} shape
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 * @param {number} delay
 */
export function flash(shape, keyframes, duration, delay) {
  drawn += 1;
  const name = `effect-${drawn}`;
  sketch(name, [{ ...shape, kind: `${shape.kind} effect over` }])[0].animate(keyframes, {
    duration,
    delay,
  });
  setTimeout(sketch, duration + delay, name, []);
}

/**
 * @param {[who: string, target: string, hit: boolean]} attack
 * @param {number} index
 * @param {[string, string, boolean][]} all
 */
function showAttack([who, target, hit], index, all) {
  const [one, other] = [token(who), token(target)];
  if (!one || !other || other.element.matches(".is-last-seen")) return;
  const delay = Math.min(index, MOST_STAGGERED) * STAGGER_MS;
  const way = minus(other.at, one.at);
  const isPlaced = !one.element.matches(".is-last-seen");
  if (isPlaced && between(one.at, other.at) <= tokenSize * (one.size + other.size) * 0.75) {
    const transform = ["none", shifted(toLayer(times(way, 0.45))), "none"];
    one.element.animate({ transform }, { duration: 260, delay });
  } else if (isPlaced) {
    flash({ line: [one.at, other.at], kind: "shot" }, { opacity: [1, 1, 0] }, 450, delay);
  }
  const across = pixelsAcross(other);
  if (hit)
    flash({ ring: other.at, pixels: across + 14, kind: "hit" }, { opacity: [1, 0] }, 600, delay);
  // One word for each target, or a volley's last miss would cover its hits.
  if (all.slice(index + 1).some((attack) => attack[1] === target)) return;
  const hits = all.filter((attack) => attack[1] === target && attack[2]).length;
  const word = {
    text: ["Miss", "Hit"][hits] ?? `${hits} hits`,
    at: other.at,
    lift: across / 2,
    kind: hits ? "hit" : "",
  };
  flash(word, { opacity: [1, 1, 0], translate: ["0 0", "0 -14px"] }, 1100, delay);
}

/** @param {Token | undefined} one */
const fadeIn = (one) => one?.element.animate([{ opacity: 0, offset: 0 }], 300);

/**
 * Among walls only this seat's own way is known, so anyone else simply turns up.
 * @param {Token} one
 * @param {Point} from
 */
function travel(one, from) {
  const sent = travelled.get(one.id);
  travelled.delete(one.id);
  const isSent = sent && between(sent[0], from) + between(sent[sent.length - 1], one.at) < 0.1;
  if (!isSent && floor()?.isWalled) return fadeIn(one);
  const way = isSent ? sent : [from, one.at];
  const steps = way.map((point, index) => ({
    transform: shifted(toLayer(minus(point, one.at))),
    offset: lengthOf(way.slice(0, index + 1)) / lengthOf(way),
  }));
  one.element.animate(steps, { duration: Math.min(110 * way.length, 600), easing: "ease-out" });
}

/**
 * @param {Token[]} before The tokens as they were before the push.
 * @param {string[]} fallen
 * @param {string[]} come Who have just come into sight.
 * @param {string} attacks As JSON.
 */
export function showEffects(before, fallen, come, attacks) {
  for (const was of before) {
    const one = token(was.id);
    if (one && between(was.at, one.at) > 0) travel(one, was.at);
  }
  for (const who of come) fadeIn(token(who));
  for (const who of fallen) {
    token(who)
      ?.element.querySelector("img")
      ?.animate({ rotate: ["0deg", "105deg", "90deg"] }, 500);
  }
  JSON.parse(attacks).forEach(showAttack);
}
