// The mat. The server draws the floor and judges every move; these modules look at it and point.
import "./mat/keyboard.js";
import "./mat/pointer.js";
import "./mat/upload.js";
import { find, fit, followFloor, zoomBy } from "./mat/camera.js";
import { spaceCaptions } from "./mat/captions.js";
import { panel, tokens } from "./mat/floor.js";
import { followTable } from "./mat/hand.js";
import { showMarks } from "./marks.js";
import { on } from "./widgets.js";

function enlarge(button) {
  button.setAttribute("aria-pressed", panel.classList.toggle("large"));
  const log = document.getElementById("log");
  log.scrollTop = log.scrollHeight;
}

const BUTTONS = {
  in: () => zoomBy(1.4),
  out: () => zoomBy(1 / 1.4),
  fit,
  find,
  enlarge,
};
on("click", "[data-mat]", (button) => BUTTONS[button.dataset.mat](button));

function sayWhose({ element }) {
  const label = element.getAttribute("aria-label").replace(/, yours$/, "");
  element.setAttribute("aria-label", element.matches("[data-mine]") ? `${label}, yours` : label);
}

function follow() {
  followFloor();
  followTable();
  spaceCaptions();
  tokens().forEach(sayWhose);
}

document.addEventListener("table:changed", follow);
document.addEventListener("table:part", follow);
document.addEventListener("mat:viewed", spaceCaptions);
showMarks();
follow();
