// The server names its routes in the page, so that no script holds a path.

/**
 * @param {string} name
 * @returns {string} The route's address, relative to the table's page.
 */
export function route(name) {
  return JSON.parse(document.body.dataset.routes ?? "{}")[name];
}
