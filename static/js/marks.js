// "Acting" and "yours" are sent once, and set here on every element that stands for a combatant.

export function showMarks() {
  const { acting, yours = "" } = document.getElementById("marks")?.dataset ?? {};
  const own = new Set(yours.split(" "));
  for (const element of document.querySelectorAll("[data-who]")) {
    const who = element.getAttribute("data-who") ?? "";
    element.toggleAttribute("data-mine", own.has(who));
    if (who === acting) element.setAttribute("aria-current", "true");
    else element.removeAttribute("aria-current");
  }
}
