// The fog, painted on a small canvas that is stretched over the floor. It hides nothing: what lies
// under it was never sent. It is painted once for each change, so a pan or a drag costs nothing.
import { close, floor, frame, part, tokens } from "./floor.js";
import { showTiles } from "./tiles.js";

const PIXELS_TO_CLOSE = 20;
const MOST_PIXELS = 1536; // across the canvas
const SOFTNESS = 4; // pixels of the canvas
const FADE_MS = 450;
const TILE_PATIENCE_MS = 300;
/** How dark the unknown floor is, and the known floor that is not in sight. */
const DARKNESS = { players: { unknown: 1, known: 0.55 }, gm: { unknown: 0.6, known: 0.32 } };

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let painted = "";

/** @param {string} layer */
const outlineOf = (layer) =>
  [...document.querySelectorAll(`#${layer} path`)].map((path) => path.getAttribute("d")).join("");

/**
 * Not every browser can blur on a canvas, but all can cast a shadow. So the shape is drawn off the
 * edge, and its shadow falls where it belongs.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} scale
 * @param {string} outline
 * @param {number} share Of the darkness, that is lifted.
 */
function lift(pen, scale, outline, share) {
  const away = pen.canvas.width + 4 * SOFTNESS;
  pen.setTransform(scale[0], 0, 0, scale[1], -away, 0);
  Object.assign(pen, {
    shadowOffsetX: away,
    shadowBlur: SOFTNESS,
    shadowColor: `rgb(0 0 0 / ${share})`,
  });
  pen.fill(new Path2D(outline));
}

/**
 * @param {number[]} size
 * @param {{known: string, bright: string, isWhole: boolean}} light
 */
function paint(size, { known, bright, isWhole }) {
  const fineness = Math.min(PIXELS_TO_CLOSE / close, MOST_PIXELS / Math.max(...size));
  const [width, height] = size.map((side) => Math.ceil(side * fineness));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [darkness, scale] = [
    DARKNESS[isWhole ? "gm" : "players"],
    [width / size[0], height / size[1]],
  ];
  pen.fillStyle = getComputedStyle(frame).getPropertyValue("--fog");
  pen.globalAlpha = darkness.unknown;
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { globalAlpha: 1, globalCompositeOperation: "destination-out" });
  lift(pen, scale, known, 1 - darkness.known / darkness.unknown);
  lift(pen, scale, bright, 1);
  return canvas;
}

/**
 * The two add up to one all the way, so the floor that has not changed does not flicker.
 * @param {HTMLElement} holder
 * @param {HTMLCanvasElement} canvas
 */
function fadeTo(holder, canvas) {
  const old = /** @type {Element} */ (holder.lastElementChild);
  holder.replaceChildren(old, canvas);
  canvas.animate({ opacity: [0, 1] }, FADE_MS);
  old.animate({ opacity: [1, 0] }, { duration: FADE_MS, fill: "forwards" }).onfinish = () =>
    old.remove();
}

/**
 * Fog by hand does not lift round the heroes, so a black screen needs explaining.
 * @param {string} known
 * @param {boolean} isGm
 */
function wordsForTheLost(known, isGm) {
  const [pen, lit] = [document.createElement("canvas").getContext("2d"), new Path2D(known)];
  const lost = tokens(isGm ? ".heroes" : ".heroes[data-mine]").filter(
    ({ at }) => !pen?.isPointInPath(lit, at[0], at[1]),
  );
  if (!isGm) return lost.length || !known ? "The GM has not revealed this floor yet." : "";
  const who = lost.length > 1 ? `${lost.length} heroes are` : `${lost[0]?.name} is`;
  return lost.length ? `${who} in the dark. Reveal some floor with Fog.` : "";
}

export async function showFog() {
  const [holder, shown] = [document.getElementById("scene-fog"), floor()];
  frame.toggleAttribute("data-dark", Boolean(holder && !shown?.isWhole));
  const known = outlineOf("known");
  const note = shown?.fog === "manual" ? wordsForTheLost(known, shown.isWhole) : "";
  part("scene-hint").dataset.fogNote = note;
  if (!holder || !shown) return;
  const arrived = showTiles();
  const bright = shown.fog === "manual" ? known : outlineOf("bright");
  const view = `${shown.id} ${shown.size} ${shown.isWhole}`;
  const wanted = `${view} ${known} ${bright}`;
  if (wanted === painted && holder.firstChild) return;
  painted = wanted;
  const canvas = paint(shown.size, { known, bright, isWhole: shown.isWhole });
  if (holder.dataset.view !== view || stillness.matches || document.hidden) {
    holder.dataset.view = view;
    return holder.replaceChildren(canvas);
  }
  await Promise.race([arrived, new Promise((done) => setTimeout(done, TILE_PATIENCE_MS))]);
  if (painted === wanted) fadeTo(holder, canvas);
}
