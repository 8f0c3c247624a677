// Where something is, in words.
import { between, measure, minus } from "./floor.js";

/** @import { Point } from "./floor.js" */

const COMPASS = "east south-east south south-west west north-west north north-east".split(" ");

/**
 * As "6 yards north", with the top of the scene for north.
 * @param {Point} from
 * @param {Point} to
 */
export function bearing(from, to) {
  const [x, y] = minus(to, from);
  const eighth = Math.round(Math.atan2(y, x) / (Math.PI / 4));
  const whole = Math.ceil(Number(between(from, to).toFixed(2))); // upward, as the action bar counts
  return `${measure(whole)} ${COMPASS.at(eighth)}`;
}
