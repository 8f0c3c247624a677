// Entrance: where the heroes arrive on their first visit.
import { floor, listen, onFloor, snap } from "../scene/floor.js";
import { heldTool, registerTool } from "../scene/tools.js";
import { formOf, hint, putAway, send } from "./panel.js";

const remove = () => send({ do: "set_scene", entrance: null });
const form = formOf("entrance", remove);

function show() {
  if (heldTool().name !== "entrance") return;
  if (floor()?.entrance) {
    form.hidden = false;
    return hint("The heroes arrive here on their first visit. Tap elsewhere to move it.");
  }
  putAway(form);
  hint("Tap where the heroes arrive. Only you see the mark.");
}

listen("table:changed", show);

registerTool({
  name: "entrance",
  take: show,
  leave: () => putAway(form),
  tap: (at) => send({ do: "set_scene", entrance: onFloor(snap(at, 0.5)) }),
  erase: remove,
});
