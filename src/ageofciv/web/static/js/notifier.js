// A service worker with one job: a tap on a notification brings up its table.

const worker = /** @type {any} */ (self);

/** @param {Notification} notification */
async function bringUp(notification) {
  notification.close();
  /** @type {{url: string, focus: () => void}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url === notification.data);
  return tab ? tab.focus() : worker.clients.openWindow(notification.data);
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.waitUntil(bringUp(event.notification));
});
