// What is in the user's hand: the tool, a picked token or obstacle, and the stroke being aimed.
import { command } from "../commands.js";
import { toast } from "../refusals.js";
import { on } from "../widgets.js";
import { bringIntoView } from "./camera.js";
import { between, floor, measure, mover, obstacles, onFloor, panel, principal, token, tokens } from "./floor.js";
import { hintFor } from "./hints.js";
import * as overlay from "./overlay.js";
import { commandFor, draw, wordsFor } from "./strokes.js";
import { target, targeted } from "./targets.js";

const hint = document.getElementById("mat-hint");
const drawing = document.getElementById("mat-drawing");
const eraser = document.getElementById("mat-erase");

let tool = "";
let pickedToken = null;
let pickedObstacle = null;
let stroke = null;
let sent = null; // a stroke stays in sight until it is answered
let remark = "";

export const heldTool = () => tool;
export const heldStroke = () => stroke;

const heldObstacle = () => obstacles().find(({ id }) => id === pickedObstacle);
const covers = ({ from, to }, point) => point.every((value, axis) => value >= from[axis] && value <= to[axis]);

function show() {
  overlay.clear();
  if (!floor()) return;
  const [picked, obstacle] = [token(pickedToken), heldObstacle()];
  for (const one of targeted().map(token)) if (one) overlay.ring(one.at, "aimed");
  if (picked) overlay.ring(picked.at, "picked");
  if (obstacle) overlay.box(obstacle);
  if (eraser) Object.assign(eraser, { hidden: !obstacle, ariaLabel: `Remove ${obstacle?.label || "the obstacle"}` });
  if (sent ?? stroke) draw(sent ?? stroke);
  const words = remark || hintFor(tool, picked, obstacle);
  if (hint.textContent !== words) hint.textContent = words;
}

export function aim(aimed, words = "") {
  [stroke, remark] = [aimed && { ...aimed, to: onFloor(aimed.to) }, words];
  show();
}

export function letGo() {
  pickedToken = pickedObstacle = null;
  aim(null);
}

async function send(wanted) {
  const answer = await command(wanted);
  if (answer && !answer.ok) toast(answer.reason);
  return answer?.ok;
}

export async function finish() {
  if (!stroke || sent) return;
  if (stroke.kind === "ruler") return aim({ ...stroke, isDone: true }, `That is ${wordsFor(stroke)}.`);
  sent = stroke;
  letGo();
  const aimedAt = targeted();
  await send(commandFor(sent));
  // A move may bring a fresh form for the next action, and it was made to get at the same target.
  if (sent.kind === "move" && mover()?.id === sent.who && aimedAt.length === 1 && !targeted().includes(aimedAt[0])) target(aimedAt[0]);
  sent = null;
  show();
}

/** The stroke that a drag from here would be, if any. */
export function strokeFrom(one, point) {
  const from = onFloor(tool === "draw" ? point : one?.at ?? point);
  const obstacle = heldObstacle();
  if (obstacle && covers(obstacle, point)) return { kind: "shift", obstacle, from, to: from };
  if (tool === "ruler" || tool === "draw") return { kind: tool, from, to: from };
  const kind = !tool && one && one.id === mover()?.id ? "move" : one?.isPlaceable && "place";
  return kind ? { kind, who: one.id, from, to: from } : null;
}

/** The stroke that a tap on the bare floor would be, if any. */
export function strokeTo(point) {
  if (tool === "ruler") return stroke && !stroke.isDone ? { ...stroke, to: point } : null;
  if (tool === "draw" || between(point, onFloor(point))) return null;
  const acting = tool || mover()?.isBorrowed ? null : mover();
  const own = tokens("[data-mine]").filter(({ isPlaceable }) => isPlaceable);
  const one = token(pickedToken) ?? acting ?? (own.length === 1 ? own[0] : null);
  return one && { ...strokeFrom(one), to: point };
}

export function tapToken(one) {
  const from = principal();
  const away = from && from.id !== one.id ? `, ${measure(between(from.at, one.at))} from ${from.name}` : "";
  const wasPicked = pickedToken === one.id;
  letGo();
  if (!tool && target(one.id)) return aim(null, `Target: ${one.name}${away}.`);
  // While someone can move, a tap on the floor must mean that move and nothing else.
  if (one.isPlaceable && !wasPicked && (tool || !mover())) pickedToken = one.id;
  aim(null, pickedToken ? "" : `${one.name}${away}.`);
}

export function tapObstacle(point) {
  pickedObstacle = obstacles().findLast((obstacle) => covers(obstacle, point))?.id;
  aim(null);
}

export function takeTool(name) {
  panel.dataset.holding = tool = name;
  for (const button of panel.querySelectorAll("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  if (drawing) drawing.hidden = tool !== "draw";
  letGo();
}

let lastMover;

export function followTable() {
  if (!floor()) return takeTool("");
  const isNewTurn = mover()?.id !== lastMover && !tool;
  if (isNewTurn) pickedToken = null;
  if (isNewTurn && mover() && !stroke && !panel.matches(":active")) bringIntoView(mover().at);
  if (stroke?.who && !token(stroke.who)) stroke = null;
  if (!stroke) remark = "";
  lastMover = mover()?.id;
  show();
}

on("click", "[data-tool]", (button) => takeTool(button.dataset.tool === tool ? "" : button.dataset.tool));
on("click", "#mat-erase", () => {
  send({ do: "remove_obstacle", obstacle: pickedObstacle });
  letGo();
});
on("change", ".centre", () => aim(stroke));
document.addEventListener("mat:viewed", show);
document.addEventListener("toggle", show, true);
