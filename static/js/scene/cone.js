// The outline of a cone.

/** @import { Point } from "./floor.js" */

const STEPS = 8;

/**
 * @param {Point} tip
 * @param {Point} towards
 * @param {number} length
 * @param {number} degrees
 * @returns {Point[]} From the tip, round the far edge and back.
 */
export function coneOutline(tip, towards, length, degrees) {
  const bearing = Math.atan2(towards[1] - tip[1], towards[0] - tip[0]);
  const edge = Array.from({ length: STEPS + 1 }, (_, step) => {
    const angle = bearing + ((step / STEPS - 0.5) * degrees * Math.PI) / 180;
    return [tip[0] + length * Math.cos(angle), tip[1] + length * Math.sin(angle)];
  });
  return [tip, ...edge, tip];
}
