// This browser's push subscription for this table, kept in step with the server's copy.
import { reasonOf } from "../refusals.js";
import { route } from "../routes.js";

const PATIENCE_MS = 20_000;
// The address that outlasts an upgrade. Its scope holds no page, so it slows none, and is one
// table's own, so that each table has a subscription to itself.
const WORKER = new URL("../../../js/push/worker.js", import.meta.url);
const SCOPE = new URL(`${document.body.dataset.campaign}/`, WORKER);

/** Its message is fit to show. */
export class Failure extends Error {}

/** @param {Record<string, string>} [form] Without one, it is a GET. */
async function ask(form) {
  const response = await fetch(route("push"), {
    ...(form && { method: "POST", body: new URLSearchParams(form) }),
    headers: { "X-CSRFToken": document.body.dataset.csrf ?? "", "HX-Request": "true" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Failure("The table cannot be reached just now. Try again in a moment.");
  });
  if (!response.ok) throw new Failure(await reasonOf(response));
  return response;
}

/** `serviceWorker.ready` would wait for ever, as it is only for a page within the scope. */
async function activeRegistration() {
  const registration = await navigator.serviceWorker.register(WORKER, { scope: SCOPE.href });
  const worker = registration.installing ?? registration.waiting;
  while (worker && !registration.active && worker.state !== "redundant") {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

/** @param {string} key The server's, in URL-safe Base64. */
async function subscriptionFor(key) {
  const { pushManager } = await activeRegistration();
  const text = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (old && oldKey.join() === applicationServerKey.join()) return old;
  await old?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** Safe to repeat: it mends whatever the browser or the server has dropped. */
export async function subscribe() {
  const { key } = await (await ask()).json();
  // A browser that cannot reach its push service may never answer.
  /** @type {Promise<never>} */
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  const subscription = await Promise.race([subscriptionFor(key), tooLate]);
  await ask({ endpoint: subscription.endpoint, ...subscription.toJSON().keys });
}

const registered = () => navigator.serviceWorker.getRegistration(SCOPE);

export async function unsubscribe() {
  const registration = await registered();
  const subscription = await registration?.pushManager.getSubscription();
  await subscription?.unsubscribe();
  await registration?.unregister();
  // If this is lost, the push service tells the server at the next push.
  if (subscription) await ask({ endpoint: subscription.endpoint, off: "1" }).catch(() => {});
}

export async function clearNotices() {
  for (const notice of (await (await registered())?.getNotifications()) ?? []) notice.close();
}
