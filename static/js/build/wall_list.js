// The walls as a list, a page at a time, nearest to the middle of the view first.
import { toFloor } from "../scene/camera.js";
import { between, clamp, measure, minus, onFloor, part, plus, times } from "../scene/floor.js";
import { bringIntoView, clearArea } from "../scene/framing.js";
import { nearestOn, walls } from "../scene/walls.js";

/** @import { Point } from "../scene/floor.js" */
/** @import { Wall } from "../scene/walls.js" */

const PAGE = 25;

const [kinds, rows, filter] = /** @type {HTMLSelectElement[]} */ (
  ["wall-kind", "wall-list", "wall-filter"].map(part)
);
const NAMES = Object.fromEntries([...kinds.options].map(({ value, text }) => [value, text]));

/** @param {Wall} wall */
export const inWords = ({ kind, state }) => [NAMES[kind], state].filter(Boolean).join(", ");
/** @param {Wall} wall */
const middleOf = ({ from, to }) => times(plus(from, to), 0.5);

/** @param {Wall} wall */
function row(wall) {
  const [wide, high] = minus(wall.to, wall.from).map(Math.abs);
  const lie = (high < wide / 10 && "across") || (wide < high / 10 && "down") || "aslant";
  const middle = middleOf(wall);
  const place = middle.map((value) => Math.round(value * 10) / 10).join(", ");
  const beyond = between(middle, onFloor(middle)) ? ", beyond the edge" : "";
  return `${inWords(wall)}: ${measure(between(wall.from, wall.to))} ${lie} at ${place}${beyond}`;
}

export class WallList {
  isOpen = false;
  #page = 0;
  /** @type {Point} Kept while the list is open, so that its order does not change under a key. */
  #middle = [0, 0];
  /** @type {Set<string>} */
  #picked = new Set();

  /** @param {(ids: string[]) => void} pick */
  constructor(pick) {
    rows.addEventListener("change", () => {
      const ids = [...rows.selectedOptions].map(({ value }) => value);
      pick(ids);
      const last = walls().find(({ id }) => id === ids.at(-1));
      if (last) bringIntoView(onFloor(middleOf(last)));
    });
    filter.addEventListener("change", () => this.#turnTo(0));
    part("wall-nearer").addEventListener("click", () => this.#turnTo(this.#page - 1));
    part("wall-further").addEventListener("click", () => this.#turnTo(this.#page + 1));
  }

  toggle() {
    const { from, to } = clearArea();
    [this.isOpen, this.#page, this.#middle] = [
      !this.isOpen,
      0,
      toFloor(times(plus(from, to), 0.5)),
    ];
    part("wall-list-opener").ariaExpanded = `${this.isOpen}`;
    part("wall-listing").hidden = !this.isOpen;
    if (this.isOpen) rows.focus();
  }

  focus() {
    (this.isOpen ? rows : part("wall-list-opener")).focus();
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    this.show(this.#picked);
  }

  /** @param {Set<string>} picked */
  show(picked) {
    this.#picked = picked;
    if (!this.isOpen) return;
    const found = walls()
      .filter(({ kind }) => !filter.value || kind === filter.value)
      .map((wall) => ({ wall, gap: between(this.#middle, nearestOn(wall, this.#middle)) }))
      .sort((one, other) => one.gap - other.gap);
    this.#page = clamp(this.#page, 0, Math.max(Math.ceil(found.length / PAGE) - 1, 0));
    const first = this.#page * PAGE;
    const shown = found.slice(first, first + PAGE);
    // Options are reused, so that the keyboard keeps its place among them.
    rows.length = shown.length;
    for (const [index, { wall }] of shown.entries()) {
      const now = { value: wall.id, text: row(wall), selected: picked.has(wall.id) };
      const changed = Object.entries(now).filter(
        ([key, value]) => Reflect.get(rows[index], key) !== value,
      );
      Object.assign(rows[index], Object.fromEntries(changed));
    }
    const count = found.length ? `${first + 1}–${first + shown.length} of ${found.length}` : "None";
    if (part("wall-count").textContent !== count) part("wall-count").textContent = count;
  }
}
