// Reading what the server drew. A push may replace any of it, so only ids are ever held on to.
export const panel = document.getElementById("mat-panel");
export const stage = document.getElementById("mat-stage");
export const tokenSize = Number(panel.dataset.token);

export const between = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const measure = (length) => `${Number.isInteger(length) && length !== 1 ? length : length.toFixed(1)} ${panel.dataset.units}`;

export function floor() {
  const facts = document.getElementById("mat-floor")?.dataset;
  return facts && { size: [Number(facts.width), Number(facts.height)], square: Number(facts.square) };
}

export const onFloor = (point) => floor().size.map((side, axis) => clamp(point[axis], 0, side));

const placeOf = (element) => element.getAttribute("transform").slice("translate(".length, -1).split(" ").map(Number);

export function tokenOf(element) {
  if (!element?.matches(".token")) return null;
  const { name, who: id } = element.dataset;
  const placeable = ` ${document.getElementById("mat-placeable").dataset.combatants} `;
  return { element, name, id, at: placeOf(element), isPlaceable: placeable.includes(` ${id} `) };
}

export const token = (id) => (id ? tokenOf(document.getElementById(`token-${id}`)) : null);
export const tokens = (which = "") => [...stage.querySelectorAll(`.token${which}`)].map(tokenOf);

/** Whoever this seat may move now. One that is borrowed belongs to a player, and this is the GM. */
export function mover() {
  const reach = document.getElementById("mat-reach");
  return reach && { ...token(reach.dataset.mover), reach: Number(reach.getAttribute("r")), isBorrowed: "borrowed" in reach.dataset };
}

/** The token that this seat most likely cares about. */
export const principal = () => mover() ?? tokens("[data-mine]")[0] ?? tokens("[aria-current]")[0];

export function obstacles() {
  return [...stage.querySelectorAll("[data-obstacle]")].map((element) => {
    const from = placeOf(element);
    const to = ["width", "height"].map((side, axis) => from[axis] + Number(element.firstElementChild.getAttribute(side)));
    return { id: Number(element.dataset.obstacle), label: element.textContent.trim(), shape: element.firstElementChild.className.baseVal, from, to };
  });
}
