// This service worker shows alerts, and a tap on one brings up its table.

const worker = /** @type {any} */ (self);

/** @param {string} path */
const urlOf = (path) => new URL(path, worker.registration.scope).href;

/** @param {{title: string, body: string, lang: string, path: string}} alert */
function show({ title, body, lang, path }) {
  const icon = urlOf("static/art/app-192.png");
  // A table's newer alert takes the place of its older one.
  const options = { body, lang, icon, tag: path, renotify: true, data: urlOf(path) };
  return worker.registration.showNotification(title, options);
}

/** @param {Notification} notification */
async function bringUp(notification) {
  notification.close();
  /** @type {{url: string, focus: () => void}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => each.url.split("?")[0] === notification.data);
  return tab ? tab.focus() : worker.clients.openWindow(notification.data);
}

/** Subscribe again after the push service has ended the subscription. */
async function subscribeAgain() {
  const { key, language } = await (await fetch(urlOf("me/alerts"))).json();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const body = JSON.stringify(await worker.registration.pushManager.subscribe(options));
  const headers = { "Content-Type": "application/json" };
  await fetch(urlOf(`me/alerts?lang=${language ?? ""}`), { method: "POST", headers, body });
}

/** @type {Record<string, (event: any) => Promise<unknown>>} */
const HANDLERS = {
  install: () => worker.skipWaiting(),
  push: (event) => show(event.data.json()),
  notificationclick: (event) => bringUp(event.notification),
  pushsubscriptionchange: subscribeAgain,
};
for (const [name, handle] of Object.entries(HANDLERS))
  worker.addEventListener(name, (/** @type {any} */ event) => event.waitUntil(handle(event)));
