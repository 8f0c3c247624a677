// The service worker. It shows a push, and opens the table at a tap. It handles no requests.

/** TypeScript cannot have a worker's types and a page's in one project. @type {any} */
const worker = self;

/** @typedef {{ url: string, focused: boolean, focus(): Promise<unknown> }} Tab */

/**
 * @param {string} path The table's page.
 * @returns {Promise<Tab[]>}
 */
async function tabsAt(path) {
  /** @type {Tab[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter((tab) => new URL(tab.url).pathname === path);
}

/**
 * Every push must be shown, or Safari ends the subscription. One that finds the table in use is
 * shown without a sound and taken down.
 * @param {{ title: string, body: string, url: string }} notice
 */
async function show({ title, body, url }) {
  const isLooking = (await tabsAt(url)).some((tab) => tab.focused);
  await worker.registration.showNotification(title, {
    body,
    data: url,
    icon: "../../icons/192.png",
    tag: url, // it replaces this table's last one
    renotify: !isLooking,
    silent: isLooking,
  });
  if (isLooking) for (const shown of await worker.registration.getNotifications()) shown.close();
}

/** @param {Notification} notification */
async function openTable(notification) {
  notification.close();
  const [tab] = await tabsAt(notification.data);
  await (tab ? tab.focus() : worker.clients.openWindow(notification.data));
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (/** @type {any} */ event) =>
  event.waitUntil(show(event.data.json())),
);
worker.addEventListener("notificationclick", (/** @type {any} */ event) =>
  event.waitUntil(openTable(event.notification)),
);
