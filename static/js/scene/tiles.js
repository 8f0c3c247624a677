// The picture under fog, which comes in tiles. An old tile stays until its successor can be shown.
import { stageRoom, toFloor } from "./camera.js";
import { between, floor, numbers, times } from "./floor.js";

const RETRY_MS = 3000;

/**
 * @param {HTMLElement} holder
 * @param {string} place
 * @param {DOMStringMap} tile
 * @param {number[]} size Of the floor.
 */
async function load(holder, place, { tile: src, box }, size) {
  const image = Object.assign(new Image(), { fetchPriority: "low", src, alt: "" });
  Object.assign(image.dataset, { place, src, box });
  const [left, top, width, height] = numbers(box).map((at, n) => `${(at / size[n % 2]) * 100}%`);
  // A pixel of overlap hides the seams.
  Object.assign(image.style, {
    left,
    top,
    width: `calc(${width} + 1px)`,
    height: `calc(${height} + 1px)`,
  });
  holder.append(image);
  try {
    await image.decode();
  } catch {
    if (image.isConnected) setTimeout(showTiles, RETRY_MS);
    return image.remove();
  }
  if (!image.isConnected) return;
  for (const other of holder.querySelectorAll("img")) {
    if (other === image) break;
    if (other.dataset.place === place) other.remove();
  }
}

/** Resolves once the new ones are in. */
export function showTiles() {
  const [holder, shown] = [document.getElementById("scene-tiles"), floor()];
  if (!holder || !shown) return Promise.resolve([]);
  const drawn = `${shown.id} ${shown.size}`;
  if (holder.dataset.drawn !== drawn) holder.replaceChildren();
  holder.dataset.drawn = drawn;
  const wanted = /** @type {SVGElement[]} */ ([...document.querySelectorAll("[data-tile]")]);
  const places = new Set(wanted.map(({ id }) => id));
  /** @type {Map<string | undefined, string>} The newest picture of each place. */
  const held = new Map();
  for (const image of holder.querySelectorAll("img")) {
    const { place = "", src, box } = image.dataset;
    if (places.has(place)) held.set(place, `${src} ${box}`);
    else image.remove();
  }
  const fresh = wanted.filter(
    ({ id, dataset }) => held.get(id) !== `${dataset.tile} ${dataset.box}`,
  );
  const middle = toFloor(times(stageRoom(), 0.5));
  /** @param {SVGElement} tile */
  const gap = ({ dataset }) => {
    const [x, y, width, height] = numbers(dataset.box);
    return between(middle, [x + width / 2, y + height / 2]);
  };
  fresh.sort((one, other) => gap(one) - gap(other));
  return Promise.all(fresh.map(({ id, dataset }) => load(holder, id, dataset, shown.size)));
}
