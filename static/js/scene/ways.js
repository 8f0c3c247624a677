// Asking the server for a move's way round walls. Only it knows the rules, and what is fair to tell.
import { frame, listen } from "./floor.js";

/** @import { Point } from "./floor.js" */
/** @typedef {{points: Point[], problem: string}} Way It has no points if there is none. */
/** @typedef {{who?: string}} Command */

const REST_MS = 120; // between questions, for a hand that keeps moving
const PATIENCE_MS = 4000;

/** @type {{question: string, who?: string, way: Way | null} | null} */
let latest = null;
/** @type {{wanted: Command, redraw: () => void} | null} */
let waiting = null;
let isBusy = false;
let changes = 0;

/** @param {string} who */
export const latestWay = (who) => (latest?.who === who ? latest.way : null);

/**
 * @param {string} body
 * @returns {Promise<Way | null>} Null if the server cannot be reached.
 */
async function request(body) {
  try {
    const response = await fetch(frame.dataset.preview ?? "", {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": document.body.dataset.csrf ?? "",
      },
      body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return JSON.parse(page.querySelector("[data-way]")?.getAttribute("data-way") ?? "null");
  } catch {
    return null;
  }
}

/** @param {Command} wanted */
export async function findWay(wanted) {
  const [question, asked] = [JSON.stringify(wanted), changes];
  if (latest?.question === question && latest.way) return latest.way;
  const way = await request(question);
  if (asked === changes) latest = { question, who: wanted.who, way };
  return way;
}

/**
 * One question at a time, and of those that come meanwhile only the last.
 * @param {Command} wanted
 * @param {() => void} redraw
 */
export async function followWay(wanted, redraw) {
  waiting = { wanted, redraw };
  if (isBusy) return;
  isBusy = true;
  while (waiting && JSON.stringify(waiting.wanted) !== latest?.question) {
    const next = waiting;
    waiting = null;
    await findWay(next.wanted);
    next.redraw();
    await new Promise((done) => setTimeout(done, REST_MS));
  }
  isBusy = false;
}

// A door or a move may have changed the way. The old one is drawn until the new one comes.
listen("table:changing", () => {
  changes += 1;
  if (latest) latest.question = "";
});

/** For when the hand has let go, so that the next move does not start with this one's corners. */
export function forgetWay() {
  latest = null;
}
