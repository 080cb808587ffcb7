// Manages this browser's subscription to alerts by Web Push.

import { memory } from "./dom.js";

/** The server refused the subscription. The message says why. */
export class PushRefusal extends Error {}

const changes = new EventTarget();
/** @param {() => unknown} listener */
export const onPushChange = (listener) => changes.addEventListener("change", listener);
const isWanted = () => memory.get("push") === "true";
let hasStopped = false;

export const canNotify = () =>
  isSecureContext && "Notification" in window && Notification.permission !== "denied";

/** @returns {"on" | "off" | "stopped" | "home-screen" | "blocked"} */
export function pushState() {
  // Only Apple's browsers have `standalone`, and on a phone or tablet only its apps get alerts.
  const isInTab = "standalone" in navigator && !navigator.standalone;
  if (isSecureContext && isInTab && navigator.maxTouchPoints > 0) return "home-screen";
  const isPossible = canNotify() && "PushManager" in window;
  if (!isWanted()) return isPossible ? "off" : "blocked";
  return isPossible && Notification.permission === "granted" && !hasStopped ? "on" : "stopped";
}

/**
 * @param {string} method
 * @param {PushSubscription} [subscription]
 */
async function ask(method, subscription) {
  const headers = { "Content-Type": "application/json" };
  const url = `me/alerts?lang=${document.documentElement.lang}`;
  const body = subscription && JSON.stringify(subscription);
  const answer = await (await fetch(url, { method, headers, body })).json();
  if (answer.error) throw new PushRefusal(answer.error, { cause: answer.code });
  return answer;
}

export async function registration() {
  await navigator.serviceWorker.register("notifier.js");
  return navigator.serviceWorker.ready;
}

/**
 * @param {PushManager} pushManager
 * @param {string} key
 */
const subscribe = (pushManager, key) =>
  pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });

/** Turn alerts on. Call this straight from a tap, or Safari will not ask for permission. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted" || !("PushManager" in window)) return;
  const [{ key }, { pushManager }] = await Promise.all([ask("GET"), registration()]);
  // The old one may be dead, or for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  await ask("POST", await subscribe(pushManager, key));
  memory.set("push", true);
  hasStopped = false;
}

export async function turnOff() {
  await ask("DELETE");
  memory.set("push", false);
  await (await (await registration()).pushManager.getSubscription())?.unsubscribe();
}

/** Renew a subscription that the browser has lost or changed, and say whether alerts can arrive. */
async function renew() {
  const [known, worker] = await Promise.all([ask("GET"), registration()]);
  if (!known.endpoint) return false; // This device has been signed out, or has lost its cookie.
  const { pushManager } = worker;
  // iOS ends subscriptions without telling the service worker, and may want a tap for a new one.
  const own =
    (await pushManager.getSubscription()) ??
    (await subscribe(pushManager, known.key).catch(() => null));
  if (!own || (known.stopped && own.endpoint === known.endpoint)) return false;
  if (own.endpoint !== known.endpoint || known.language !== document.documentElement.lang)
    await ask("POST", own);
  for (const shown of await worker.getNotifications())
    if (shown.data === location.origin + location.pathname) shown.close();
  return true;
}

async function check() {
  if (isWanted() && canNotify() && Notification.permission === "granted")
    try {
      hasStopped = !(await renew());
    } catch (error) {
      // After any other error, such as being offline, the next check will tell.
      hasStopped ||= error instanceof PushRefusal && error.cause === "refused";
    }
  changes.dispatchEvent(new Event("change"));
}

check();
// An app on the Home Screen comes back to its page without loading it again.
document.addEventListener("visibilitychange", () => document.hidden || check());
