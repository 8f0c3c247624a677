// Narrowing a long list of scenes by name.

/**
 * Without case or accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

function filter() {
  const box = document.getElementById("scene-filter");
  const [field, status] = [box?.querySelector("input"), box?.querySelector("[role=status]")];
  if (!field || !status) return;
  const words = plain(field.value).split(/\s+/);
  /** @type {NodeListOf<HTMLElement>} */
  const cards = document.querySelectorAll("[data-scene-name]");
  for (const card of cards) {
    const name = plain(card.dataset.sceneName ?? "");
    card.hidden = !words.every((word) => name.includes(word));
  }
  const found = [...cards].filter((card) => !card.hidden).length;
  const count = found === cards.length ? "" : `${found || "None"} of ${cards.length}`;
  if (status.textContent !== count) status.textContent = count;
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.closest("#scene-filter")) filter();
});
document.addEventListener("table:dialog", filter);
