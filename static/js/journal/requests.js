// The journal's own requests, which are no commands.

/**
 * With a body, it is a POST. The table then refuses in plain text.
 * @param {string} address
 * @param {{ body?: BodyInit, seconds?: number }} [options]
 */
export function request(address, { body, seconds = 15 } = {}) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf ?? "", "HX-Request": "true" };
  const signal = AbortSignal.timeout(seconds * 1000);
  return fetch(address, { method: body ? "POST" : "GET", headers, body, signal });
}
