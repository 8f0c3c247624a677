// Scale: drag along something, or tap its two ends, and say how long it is.
import { pixelsToUnits } from "../scene/camera.js";
import { between, floor, frame, measure, onFloor } from "../scene/floor.js";
import { registerTool, takeTool } from "../scene/tools.js";
import { draw, field, formOf, hint, putAway, send } from "./panel.js";

/** @import { Point } from "../scene/floor.js" */

const SHORTEST_PIXELS = 12;

/** @type {HTMLFormElement} */
const form = formOf("scale", setScale, () => field(form, "length").value.trim() !== "");
/** @type {Point | null} */
let firstEnd = null;
let share = 0; // of the floor's width, which holds even if another tab sets the scale meanwhile

function start() {
  firstEnd = null;
  putAway(form);
  hint("Drag along something whose length you know: a door, a wagon, a scale bar.");
}

/** @type {(from: Point, to: Point) => void} */
function drawLine(from, to) {
  const ends = [from, to].map(onFloor);
  const rings = ends.map((ring) => ({ ring, pixels: 10, kind: "over live" }));
  draw([{ line: ends, kind: "over live" }, ...rings]);
}

/** @type {(from: Point, to: Point) => void} */
function ask(from, to) {
  const span = between(onFloor(from), onFloor(to));
  start();
  if (span < pixelsToUnits(SHORTEST_PIXELS)) {
    return hint("That is too short to measure by. Drag along something longer, or zoom in.");
  }
  drawLine(from, to);
  share = span / (floor()?.size[0] ?? span);
  hint(
    `It measures ${measure(span)} now. Type its real length, in ${frame.dataset.units} or with a unit.`,
  );
  form.hidden = false;
  field(form, "length").focus();
}

async function setScale() {
  if (!(await send({ do: "rescale_scene", share, length: field(form, "length").value }, form)))
    return;
  form.reset();
  takeTool("");
  hint("The scale is set, and everything kept its spot. If the picture has squares, Grid is next.");
}

registerTool({
  name: "scale",
  take: start,
  cancel: start,
  leave: () => putAway(form),
  tap(at) {
    if (firstEnd) return ask(firstEnd, at);
    start();
    firstEnd = at;
    drawLine(at, at);
    hint("Now tap its other end.");
  },
  drag: drawLine,
  drop: ask,
});
