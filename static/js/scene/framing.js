// What the camera looks at when nobody is steering it.
import {
  currentZoom,
  glide,
  layOut,
  look,
  measureRoom,
  panBy,
  stageRoom,
  toStage,
  zoomBy,
} from "./camera.js";
import {
  between,
  clamp,
  close,
  floor,
  frame,
  knownBox,
  minus,
  mover,
  part,
  plus,
  principal,
  stage,
  times,
  tokenSize,
  tokens,
} from "./floor.js";
import { nearestOn, walls } from "./walls.js";

/** @import { Point, Token } from "./floor.js" */
/** @import { Wall } from "./walls.js" */

const TOKEN_PIXELS = { least: 22, usable: 30, handy: 46, large: 64 };
const MARGIN = 40; // pixels round a token, for its name and its badge
const TOOL_ROW = 36; // pixels: less than its height, since a margin is kept besides
const NEAREST_FOES = 3;
const NEAREST_DOORS = 2;
const SMALL_STAGE = 520;
const WORTH_OVERLAPPING = 1.1;
const AHEAD = 0.35; // of the view, that is kept between an exploring hero and its edge
const ZOOM_STEP = 1.4;
const WORTH_REFITTING = 80; // pixels of height that have come clear
const AT_THE_DOOR = 2; // tokens' widths
const LINGER_MS = 1500; // on a blow or a blast, before the view goes to the next turn
const STANDING = ":not(.is-down, .is-dead, .is-last-seen)";

let framed = "";
let acting = "";
let explored = "";
/** @type {Map<string, string>} Where the heroes and this seat's own tokens stood. */
let stood = new Map();
/** The ids of the foes who were in sight, and of the doors that were shut. */
let [sighted, shut] = [new Set(), new Set()];
let lingering = 0;
let isSteered = false;
let isUntouched = false; // since the turn began, or its hero last moved
let fittedHeight = 0;

export function noteSteering() {
  isSteered = true;
}

/** The corners of the part of the stage that nothing lies over, in pixels. */
export function clearArea() {
  const box = stage.getBoundingClientRect();
  let [top, bottom] = [0, box.height];
  for (const cover of document.querySelectorAll("[data-over-scene], #felt")) {
    const over = cover.getBoundingClientRect();
    const isAcross = over.right > box.left + box.width / 3 && over.left < box.right - box.width / 3;
    if (!over.height || !isAcross) continue;
    if (over.top - box.top < box.bottom - over.bottom) top = Math.max(top, over.bottom - box.top);
    else bottom = Math.min(bottom, over.top - box.top);
  }
  // The tools are a row on a phone, and for the GM elsewhere a long column.
  const tools = part("scene-tools").getBoundingClientRect();
  const isRow = tools.width > box.width / 2;
  const left = !isRow && tools.height > box.height / 3 ? tools.right - box.left : 0;
  if (isRow) top = Math.max(top, TOOL_ROW);
  top = Math.min(top, box.height * 0.25);
  return { from: [left, top], to: [box.width, Math.max(bottom, top + box.height * 0.3)] };
}

/**
 * @param {Point[]} places
 * @param {number} margin
 */
function viewOf(places, margin) {
  const { from, to } = clearArea();
  const [least, most] = [Math.min, Math.max].map((end) =>
    [0, 1].map((axis) => end(...places.map((place) => place[axis]))),
  );
  const zooms = minus(to, from).map(
    (side, axis) => Math.max(side - 2 * margin, 1) / (most[axis] - least[axis]),
  );
  const [middle, pixels] = [plus(least, most), plus(from, to)].map((sum) => times(sum, 0.5));
  return { middle, pixels, zoom: Math.min(...zooms) };
}

/** Whether this seat has only the floor that the heroes know. */
const isExploring = () => Boolean(document.getElementById("scene-known")?.dataset.corners);

function showWholeFloor() {
  const shown = floor();
  if (!shown) return;
  const { middle, pixels, zoom } = viewOf(knownBox(), isExploring() ? MARGIN / 2 : 4);
  look(middle, pixels, isExploring() ? Math.min(zoom, TOKEN_PIXELS.large / tokenSize) : zoom);
}

/** The floor may run on under the order and the action bar, so long as no token does. */
function showFloorLarge() {
  const [shown, places] = [floor(), tokens().map(({ at }) => at)];
  showWholeFloor();
  if (!shown || !places.length || isExploring() || document.body.matches(".building")) return;
  const filling = Math.min(...shown.size.map((side, axis) => stageRoom()[axis] / side));
  const zoom = Math.min(filling, viewOf(places, MARGIN).zoom);
  if (zoom < currentZoom() * WORTH_OVERLAPPING) return;
  look(times(shown.size, 0.5), times(stageRoom(), 0.5), zoom);
  for (const place of places) keepInView(place, MARGIN);
}

const doors = () => (isExploring() ? walls().filter(({ state }) => state) : []);
const shutDoors = () => doors().filter(({ state }) => state !== "open");

/**
 * Where it and its nearest foes stand, or else everyone.
 * @param {Token | undefined} own
 * @param {Token[]} [among] The foes to choose from, if not all.
 */
function actionPlaces(own, among) {
  const side = own?.element.matches(".foes") ? ".heroes" : ".foes";
  const foes = (among ?? tokens(side + STANDING)).map(({ at }) => at);
  const places = own
    ? [own.at, ...foes.sort((a, b) => between(a, own.at) - between(b, own.at))]
    : tokens().map(({ at }) => at);
  if (own) places.splice(1 + NEAREST_FOES);
  const isTooWide = () => viewOf(places, MARGIN).zoom * tokenSize < TOKEN_PIXELS.least;
  while (own && places.length > 2 && isTooWide()) places.pop();
  return places;
}

/**
 * The nearest shut doors that can share a view with this place.
 * @param {Point} at
 * @param {number} leastZoom
 */
function waysOn(at, leastZoom) {
  const places = shutDoors()
    .map((door) => nearestOn(door, at))
    .sort((a, b) => between(a, at) - between(b, at))
    .slice(0, NEAREST_DOORS);
  while (places.length && viewOf([at, ...places], MARGIN).zoom < leastZoom) places.pop();
  return places;
}

/**
 * This seat's token and its nearest foes, or everyone, at a size that a finger can use.
 * With no foe in sight, it shows the doors to make for.
 * @param {Token[]} [foes]
 */
function showAction(foes) {
  if (!floor() || !tokens().length) return showWholeFloor();
  const own = principal();
  const places = actionPlaces(own, foes);
  const [least, most] = [TOKEN_PIXELS.usable / tokenSize, TOKEN_PIXELS.handy / tokenSize];
  if (own && places.length === 1) places.push(...waysOn(own.at, least / 2));
  const { middle, pixels, zoom } = viewOf(places, MARGIN);
  // A foe in view is worth smaller faces: a tap has the same room either way.
  look(middle, pixels, clamp(zoom, own && places.length > 1 ? least / 2 : least, most));
  fillWithFloor(knownBox());
  if (own) for (const place of places.reverse()) keepInView(place, MARGIN);
}

/** @param {Point[]} box */
function fillWithFloor([least, most]) {
  const { from, to } = clearArea();
  const rim = isExploring() ? MARGIN : 0; // doors lie on the edge of what is known
  const corner = minus(toStage(least), [rim, rim]);
  panBy(
    times(minus(most, least), currentZoom()).map((side, axis) => {
      const spare = to[axis] - from[axis] - side - 2 * rim;
      const offset = corner[axis] - from[axis];
      return (spare > 0 ? spare / 2 : clamp(offset, spare, 0)) - offset;
    }),
  );
}

/**
 * The nearest point of the stage that is in plain view.
 * @param {Point} pixels
 * @param {number} margin
 */
export function withinView(pixels, margin) {
  const { from, to } = clearArea();
  return pixels.map((value, axis) => clamp(value, from[axis] + margin, to[axis] - margin));
}

/** @type {(place: Point, margin: number) => boolean} */
const isInView = (place, margin) => between(toStage(place), withinView(toStage(place), margin)) < 1;
/** @type {(place: Point, margin: number) => void} */
const keepInView = (place, margin) =>
  panBy(minus(withinView(toStage(place), margin), toStage(place)));

/**
 * Moves only if the place is out of view, and then no further than it must.
 * @param {Point} place
 */
export function bringIntoView(place, margin = MARGIN * 1.5) {
  if (!isInView(place, 12)) keepInView(place, margin);
}

/** @param {() => void} change */
const steering = (change) => () => {
  noteSteering();
  change();
  layOut();
};

/** @type {Record<string, () => void>} The views that a button or a key asks for. */
export const VIEWS = {
  in: steering(() => zoomBy(ZOOM_STEP)),
  out: steering(() => zoomBy(1 / ZOOM_STEP)),
  whole: steering(showWholeFloor),
  action: steering(showAction),
};

function clearHeight() {
  const { from, to } = clearArea();
  return to[1] - from[1];
}

const isSmall = () =>
  Math.min(stageRoom()[0], stageRoom()[1] * 1.5) < SMALL_STAGE &&
  !document.body.matches(".spectator");

function open() {
  [isSteered, fittedHeight] = [false, clearHeight()];
  const [own] = tokens("[data-mine]");
  const isTooVast = () => own && isExploring() && currentZoom() * tokenSize < TOKEN_PIXELS.least;
  if (!isSmall()) showFloorLarge();
  if (isSmall() || isTooVast()) showAction();
}

/**
 * New floor comes into the view, unless the user has chosen one. Their own hero stays well in it.
 * @param {Token | undefined} moved
 */
function followExploring(moved) {
  const isAllShown = knownBox().every((corner) => isInView(corner, 0));
  const holdsAll = !isSmall() && currentZoom() * tokenSize > TOKEN_PIXELS.least;
  if (!isSteered && !isAllShown && (holdsAll || !tokens("[data-mine]").length)) return open();
  if (!moved || (isAllShown && !isSteered)) return;
  const { from, to } = clearArea();
  keepInView(moved.at, Math.min(...minus(to, from)) * AHEAD);
}

/**
 * What lies behind a door that this seat's hero has opened.
 * @param {Token} own
 * @param {Wall} door
 */
function lookThrough(own, door) {
  const sill = nearestOn(door, own.at);
  const gap = between(sill, own.at);
  if (!gap || gap > AT_THE_DOOR * tokenSize + close) return;
  const { from, to } = clearArea();
  const depth = Math.min(...minus(to, from)) / 2 / currentZoom();
  keepInView(plus(sill, times(minus(sill, own.at), depth / gap)), MARGIN);
  keepInView(own.at, MARGIN);
}

/** The foes who have come into sight and the doors that have opened, since it was last asked. */
function takeDiscoveries() {
  const foes = tokens(`.foes${STANDING}`);
  const come = foes.filter(({ id }) => !sighted.has(id));
  const opened = doors().filter(({ id, state }) => state === "open" && shut.has(id));
  [sighted, shut] = [foes, shutDoors()].map((some) => new Set(some.map(({ id }) => id)));
  return { come, opened };
}

/**
 * Nobody should miss an ambush, even in a view that they have chosen.
 * @param {ReturnType<typeof takeDiscoveries>} discoveries
 */
function followDiscoveries({ come, opened }) {
  const own = tokens("[data-mine]");
  for (const door of opened) for (const one of own) lookThrough(one, door);
  if (own.length && !come.every(({ at }) => isInView(at, MARGIN / 2))) showAction(come);
}

function followActor() {
  const [actor] = tokens("[aria-current]:not(.is-last-seen)");
  if (actor) bringIntoView(actor.at);
}

/** The blow that ended the last turn is seen out first, except by whoever has this one. */
function followNewTurn() {
  clearTimeout(lingering);
  const { attacks, blasts } = part("scene-attacks").dataset;
  if (!(attacks || blasts) || mover() || tokens("[data-mine][aria-current]").length) {
    return followActor();
  }
  lingering = setTimeout(() => isUntouched && glide(followActor), LINGER_MS);
}

/** On their own turn a player has foes to tap, unless they have chosen another view. */
function followOwnTurn() {
  const [own] = tokens("[data-mine][aria-current]");
  if (!own || isSteered || !isUntouched) return;
  if (!actionPlaces(own).every((place) => isInView(place, MARGIN * 0.75))) showAction();
}

/** @param {boolean} isInHand Whether a gesture is under way, which nothing may disturb. */
export function followTable(isInHand) {
  const shown = floor();
  const name = shown ? `${shown.id} ${shown.size} ${isExploring()}` : "";
  const actor = tokens("[aria-current]")[0];
  const [isNewScene, isNewTurn] = [name !== framed, (actor?.id ?? "") !== acting];
  [framed, acting] = [name, actor?.id ?? ""];
  const followed = tokens(":is(.heroes, [data-mine])");
  const movers = followed.filter(({ id, at }) => stood.get(id) !== `${at}`);
  const moved = movers.find(({ element }) => element.matches("[data-mine]"));
  const isGrown = `${knownBox()}` !== explored;
  [explored, stood] = [`${knownBox()}`, new Map(followed.map(({ id, at }) => [id, `${at}`]))];
  const discoveries = takeDiscoveries();
  if (isNewTurn || moved) isUntouched = true;
  if (isNewScene) isSteered = false;
  if (isNewScene) measureRoom();
  if (!shown || !stageRoom()[0]) return;
  if (isNewScene && stage.clientWidth) return open();
  layOut();
  if (isInHand || !stage.clientWidth) return;
  glide(() => {
    if (isExploring() && (moved || isGrown)) followExploring(moved);
    // The floor may run on under the tools and the bars, but no hero is left there.
    const isWholeView = !isSteered && !isExploring() && !isSmall();
    if (isWholeView && movers.some(({ at }) => !isInView(at, 0))) open();
    if (isExploring()) followDiscoveries(discoveries);
    if (isNewTurn) followNewTurn();
    if (isNewTurn || moved) followOwnTurn();
  });
}

// The bar grows as its form arrives. Once the user has begun, the view holds still.
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => {
    isUntouched = false;
  });
}

// The hint and the docked menu stand under the order of play, where that lies over the scene.
new ResizeObserver(() => {
  frame.style.setProperty("--clear-top", `${clearArea().from[1]}px`);
}).observe(document.getElementById("felt") ?? stage);

// A view that was fitted round a tall bar takes the room that the bar gives back.
const barWatcher = new ResizeObserver(() => {
  const isAtRest = !isSteered && !stage.matches(":active, [data-steered]") && stage.clientWidth;
  if (!isAtRest || !floor()) return;
  if (clearHeight() > fittedHeight + WORTH_REFITTING) open();
  followOwnTurn();
});
for (const bar of document.querySelectorAll(".centre[data-over-scene]")) barWatcher.observe(bar);

let wasHidden = false;

new ResizeObserver(() => {
  const [width, isBack] = [stageRoom()[0], wasHidden];
  wasHidden = !stage.clientWidth;
  const isResized = measureRoom();
  if (wasHidden || !floor()) return;
  // A change of height alone is the order of play coming or going, or a phone's keyboard.
  if (!isSteered && (isBack || stageRoom()[0] !== width)) open();
  else if (isResized) layOut();
}).observe(stage);
