// After `[[`, the pages, characters and scenes that could be meant are offered.
import { request } from "./requests.js";
import { insert } from "./text_area.js";

const OPEN_LINK = /\[\[([^[\]|\n]{0,60})$/;

/**
 * @param {HTMLTextAreaElement} area
 * @param {HTMLElement} choices
 * @param {string} address
 */
export function offerLinks(area, choices, address) {
  const openLink = () => OPEN_LINK.exec(area.value.slice(0, area.selectionEnd));

  area.addEventListener("input", async () => {
    const begun = openLink()?.[1];
    if (begun === undefined) return choices.replaceChildren();
    const response = await request(`${address}&q=${encodeURIComponent(begun)}`).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    if (begun !== openLink()?.[1]) return;
    choices.innerHTML = html;
    choices.scrollIntoView({ block: "nearest" });
  });

  choices.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("[data-link]");
    if (link) insert(area, link.getAttribute("data-link") ?? "", openLink()?.index);
  });
}
