// For a screen reader: where those who come into sight are, new doors, and who has gone from sight.
// The log's own line says that they have come.
import { bearing } from "./bearings.js";
import { floor, plus, times, tokens } from "./floor.js";
import { announce } from "./tools.js";
import { walls } from "./walls.js";

const MOST_NAMED = 6;

/** @type {{view: string, people: Map<string, string>, doors: number[][]} | null} */
let before = null;

/**
 * @param {string} heading
 * @param {string[]} things
 */
function sentence(heading, things) {
  const more = things.length > MOST_NAMED ? [`${things.length - MOST_NAMED} more`] : [];
  return things.length ? `${heading}${[...things.slice(0, MOST_NAMED), ...more].join("; ")}.` : "";
}

/**
 * More of a door may come into sight, and then it has another id.
 * @param {number[]} one
 * @param {number[]} other
 */
const shareAnEnd = (one, other) =>
  [0, 2].some((end) => one[end] === other[end] && one[end + 1] === other[end + 1]);

export function noticeSightings() {
  const [shown, was] = [floor(), before];
  const people = tokens(":not(.heroes, .is-last-seen, .is-unseen, .is-hidden)");
  const doors = shown?.isWhole ? [] : walls().filter(({ state }) => state);
  before = {
    view: `${shown?.id} ${shown?.isWhole}`,
    people: new Map(people.map(({ id, name }) => [id, name])),
    doors: doors.map(({ from, to }) => [...from, ...to]),
  };
  if (was?.view !== before.view || shown?.fog === "off") return;
  const own = tokens("[data-mine]")[0];
  const come = (own ? people : [])
    .filter(({ id }) => !was.people.has(id))
    .map(({ name, at }) => `${name} is ${bearing(own.at, at)}`);
  const found = doors
    .filter(({ from, to }) => !was.doors.some((old) => shareAnEnd(old, [...from, ...to])))
    .map(({ from, to }) => times(plus(from, to), 0.5))
    .map((at) => (own ? `a door, ${bearing(own.at, at)}` : "a door"));
  const gone = tokens(".is-last-seen, .is-unseen").flatMap(({ id }) => was.people.get(id) ?? []);
  const said = [sentence("", come), sentence("You see ", found), sentence("Out of sight: ", gone)];
  if (said.some(Boolean)) announce(said.filter(Boolean).join(" "));
}
