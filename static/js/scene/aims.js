// What the action bar asks to have shown: who aims at whom, and a group's plan.
import { pixelsAcross, toLayer } from "./camera.js";
import { between, listen, token } from "./floor.js";
import { sketch } from "./sketch.js";
import { nameTokens, odds, overlaps, widthOf } from "./tokens.js";

/** @import { Point, Token } from "./floor.js" */
/** @import { Shape } from "./sketch.js" */
/** @import { Patch } from "./tokens.js" */
/** @typedef {{who: string, chance?: string, distance?: string, cover?: string, whyNot?: string}} Badge */
/** @typedef {{from?: string, chosen?: string[], badges?: Badge[]}} Aims */
/** @typedef {{who: string, to?: Point | null, way?: Point[], target?: string | null}} Step */

const LINE = 14; // pixels

/** @type {Aims | null} */
let aims = null;
/** @type {Step[]} */
let plan = [];

/** @type {(one: Token) => Shape} */
const sights = (one) => ({ ring: one.at, pixels: pixelsAcross(one) + 16, kind: "aim" });

/**
 * The chosen come first, and then the nearest. One with no room is cut to its chance, or left out.
 * @param {Token} from
 * @param {string[]} chosen
 * @param {Badge[]} badges
 */
function badgeShapes(from, chosen, badges) {
  /** @param {Token} one */
  const rank = (one) => (chosen.includes(one.id) ? -1 : between(one.at, from.at));
  const onFloor = badges.flatMap((badge) => {
    const one = token(badge.who);
    return one ? [{ ...badge, one }] : [];
  });
  /** @type {Patch[]} */
  const taken = [];
  return onFloor
    .sort((a, b) => rank(a.one) - rank(b.one))
    .flatMap(({ one, chance, distance, cover = "", whyNot }) => {
      const [[x, y], lift] = [toLayer(one.at), pixelsAcross(one) / 2];
      const [shelter, giver] = whyNot ? [] : cover.split(": ");
      const named = giver && chosen.includes(one.id) ? [`${shelter}:`, giver] : [shelter];
      const lengths = [[whyNot || chance, distance, ...named], [chance, shelter], [chance]];
      for (const words of whyNot ? [lengths[0], [whyNot]] : lengths) {
        const lines = /** @type {string[]} */ (words.filter(Boolean));
        const size = [Math.max(...lines.map(widthOf)) + 8, lines.length * LINE];
        const patch = { middle: [x, y - lift - size[1] / 2], size };
        if (!lines.length || taken.some((other) => overlaps(patch, other))) continue;
        taken.push(patch);
        const kind = `odds ${chosen.includes(one.id) ? "chosen" : ""} ${whyNot ? "barred" : ""}`;
        return [{ text: lines.join("\n"), at: one.at, lift, kind }];
      }
      return [];
    });
}

function drawAims() {
  const { chosen = [], badges = [] } = aims ?? {};
  const from = token(aims?.from);
  const targets = chosen.flatMap((who) => token(who) ?? []);
  const lines = from ? targets.map((one) => ({ line: [from.at, one.at], kind: "aim" })) : [];
  sketch("aims", [...lines, ...targets.map(sights)]);
  sketch("odds", from ? badgeShapes(from, chosen, badges) : []);
}

function drawPlan() {
  /** @type {Shape[]} */
  const shapes = [];
  for (const { who, to, way, target } of plan) {
    const [one, foe] = [token(who), token(target)];
    const points = way?.length ? way : one && to && [one.at, to];
    if (points && points.length > 2) shapes.push({ line: points.slice(0, -1), kind: "way" });
    if (points) shapes.push({ line: points.slice(-2), kind: "way arrow" });
    if (one && foe) shapes.push({ line: [to ?? one.at, foe.at], kind: "aim thin" });
  }
  const targets = new Set(plan.flatMap(({ target }) => token(target) ?? []));
  sketch("plan", [...shapes, ...[...targets].map(sights)]);
}

/** @param {Aims | null} wanted */
export function showAims(wanted) {
  aims = wanted;
  odds.clear();
  for (const { who, chance, cover, whyNot } of wanted?.badges ?? []) {
    const terms = whyNot ? [whyNot] : [chance && `${chance} to hit`, cover];
    odds.set(who, terms.filter(Boolean).join(", "));
  }
  nameTokens();
  drawAims();
}

/** @param {Step[] | null} steps */
export function showPlan(steps) {
  plan = steps ?? [];
  drawPlan();
}

listen("scene:drawn", () => {
  drawAims();
  drawPlan();
});
