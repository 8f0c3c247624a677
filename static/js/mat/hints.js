// The line under the mat, which says what a tap or a drag would do now.
import { measure, mover, tokens } from "./floor.js";
import { canTarget } from "./targets.js";

const TOOLS = {
  ruler: "Drag, or tap two points, to measure.",
  draw: "Drag to draw an obstacle. Tap one to move or remove it.",
  place: "Placing is free: drag any token, or tap it and then a spot. No move is spent.",
};

export function hintFor(tool, picked, obstacle) {
  if (obstacle) return `Drag ${obstacle.label || "the obstacle"} to move it.`;
  if (picked) return `Tap a spot to place ${picked.name} there, freely.`;
  if (tool) return TOOLS[tool];
  const [acting, placeable] = [mover(), tokens().filter(({ isPlaceable }) => isPlaceable)];
  const hints = [];
  if (acting?.isBorrowed) hints.push(`Dragging ${acting.name} spends their move.`);
  else if (acting) hints.push(`Tap or drag to move up to ${measure(acting.reach)}.`);
  if (canTarget()) hints.push("Tap a token to target it.");
  if (acting && placeable.some(({ id }) => id !== acting.id)) hints.push("Others drag freely.");
  else if (!acting && placeable.length) hints.push(`Drag ${placeable.length > 1 ? "a token" : placeable[0].name} to place it freely.`);
  return hints.join(" ") || "Tap a token to see how far away it is.";
}
