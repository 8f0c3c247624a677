// The action bar: its folds, and the scripts for aiming, moving and warning.
import "./moves.js";
import "./warnings.js";

/** Only a seat that has a turn to take needs to aim. */
function loadAiming() {
  if (document.getElementById("bar-notice")) import("./aiming.js");
}
loadAiming();
document.addEventListener("table:changed", loadAiming);
for (const type of ["table:part", "htmx:afterSettle"]) {
  document.addEventListener(type, () => {
    if (document.querySelector("[data-power-aim], .power-panel")) import("./powers.js");
  });
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof Element && target.matches(".ways > .choice > input"))) return;
  // Arrow keys pick each choice that they pass, so only a tap closes the rest.
  if (!target.matches(":focus-visible")) document.querySelector(".more")?.removeAttribute("open");
});

// The fields under "change" are beside their fold and not in it, so that they can open upwards.
document.addEventListener("field:reveal", ({ target }) => {
  const form = target instanceof Element ? target.closest(".changes")?.closest("form") : null;
  form?.querySelector(".change")?.setAttribute("open", "");
});

document.addEventListener("table:done", () => {
  for (const fold of document.querySelectorAll(".change[open]")) fold.removeAttribute("open");
});
