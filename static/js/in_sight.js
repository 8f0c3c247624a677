// Whether a place that fetches its own content can be seen.

/**
 * The place may be empty and have no box, so the nearest thing round it that has one tells.
 * @param {Element} place
 */
export function isInSight(place) {
  let holder = place.parentElement;
  while (holder && getComputedStyle(holder).display === "contents") holder = holder.parentElement;
  return Boolean(holder?.getClientRects().length) && !place.closest("details:not([open])");
}
