// Posting to the address of a form about powers.
import { refusalOf, UNREACHABLE } from "../refusals.js";

/** @typedef {{ text: string } | { reason: string, field?: string, isUnanswered?: true }} Answer */

/**
 * @param {HTMLFormElement} form
 * @param {object} body
 * @returns {Promise<Answer>}
 */
export async function post(form, body) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf ?? "", "HX-Request": "true" };
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    return response.ok ? { text: await response.text() } : await refusalOf(response);
  } catch {
    return { reason: UNREACHABLE, isUnanswered: true };
  }
}
