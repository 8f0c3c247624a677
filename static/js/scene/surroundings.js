// The list of those in sight and of the doors, nearest first: all that a tap on the scene reaches.
import { bearing } from "./bearings.js";
import { stageRoom, toFloor } from "./camera.js";
import { canUseDoors, doors, middleOf, useDoor } from "./doors.js";
import { between, isGm, part, principal, times, tokens } from "./floor.js";
import { bringIntoView, clearArea } from "./framing.js";
import { pick } from "./play.js";
import { choice, closeChooser, faceOf } from "./popups.js";
import { odds } from "./tokens.js";

/** @import { Point } from "./floor.js" */
/** @import { Wall } from "./walls.js" */

const MOST_DOORS = 20;

const opener = part("scene-around");
const chooser = part("scene-chooser");

/**
 * @param {string} name
 * @param {string} detail
 * @param {Point} at
 * @param {() => unknown} use
 */
function row(name, detail, at, use) {
  const button = choice("", () => {
    bringIntoView(at);
    use();
  });
  const words = button.appendChild(document.createElement("span"));
  words.append(`${name} `, Object.assign(document.createElement("small"), { textContent: detail }));
  return button;
}

/** @param {Wall} door */
function nameOf({ kind, state }) {
  const name = kind === "secret" ? "secret door" : "door";
  if (isGm) return `${state[0].toUpperCase()}${state.slice(1)} ${name}`;
  return state === "open" ? "Close the door" : "Open the door";
}

/** @param {boolean} byKeyboard */
export function toggleList(byKeyboard) {
  if (opener.ariaExpanded === "true") return closeChooser();
  const own = principal() ?? tokens(".heroes")[0];
  const from = own?.at ?? toFloor(times(stageRoom(), 0.5));
  const people = tokens(":not(.heroes, .is-last-seen, .is-unseen, .is-hidden, .is-dead)")
    .filter(({ id }) => id !== own?.id)
    .sort((one, other) => between(from, one.at) - between(from, other.at))
    .map((one) => {
      const use = () => {
        if (byKeyboard) one.element.focus({ preventScroll: true });
        pick(one, { stack: [one.id], byKeyboard });
      };
      const detail = [bearing(from, one.at), odds.get(one.id)].filter(Boolean).join(", ");
      const button = row(one.name, detail, one.at, use);
      button.prepend(faceOf(one.element));
      return button;
    });
  const ways = (canUseDoors() ? doors() : [])
    .sort((one, other) => between(from, middleOf(one)) - between(from, middleOf(other)))
    .slice(0, MOST_DOORS)
    .map((door) => {
      const use = () => useDoor(door, { wantsMenu: true, byKeyboard });
      return row(nameOf(door), bearing(from, middleOf(door)), middleOf(door), use);
    });
  const title = document.createElement("small");
  title.textContent = own ? `From ${own.name}` : "From the middle of the view";
  if (!people.length && !ways.length) title.textContent = "Nobody else, and no door.";
  chooser.replaceChildren(title, ...people, ...ways);
  const { offsetTop, offsetHeight, offsetWidth } = part("scene-tools");
  const corner =
    offsetWidth < offsetHeight ? [offsetWidth + 12, offsetTop] : [6, offsetTop + offsetHeight + 4];
  corner[1] = Math.max(corner[1], clearArea().from[1] + 4); // below the order of play
  const room = clearArea().to[1] - corner[1] - 8;
  Object.assign(chooser.style, {
    left: `${corner[0]}px`,
    top: `${corner[1]}px`,
    maxHeight: `${room}px`,
  });
  chooser.hidden = false;
  opener.ariaExpanded = "true";
  chooser.querySelector("button")?.focus({ preventScroll: true });
}
