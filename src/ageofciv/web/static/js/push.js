// This browser's subscription to alerts by Web Push.

import { memory } from "./dom.js";

/** The server said no, and this is why. */
export class PushRefusal extends Error {}

export const canNotify = () =>
  isSecureContext && "Notification" in window && Notification.permission !== "denied";

/** @returns {"on" | "off" | "home-screen" | "blocked"} */
export function pushState() {
  // Only Apple's browsers have `standalone`, and on a phone or tablet only its apps get alerts.
  const isInTab = "standalone" in navigator && !navigator.standalone;
  if (isSecureContext && isInTab && navigator.maxTouchPoints > 0) return "home-screen";
  if (!canNotify() || !("PushManager" in window)) return "blocked";
  return memory.get("push") === "true" && Notification.permission === "granted" ? "on" : "off";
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
  if (answer.error) throw new PushRefusal(answer.error);
  return answer;
}

export async function registration() {
  await navigator.serviceWorker.register("notifier.js");
  return navigator.serviceWorker.ready;
}

/** Call it straight from a tap, or Safari will not ask for permission. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted" || !("PushManager" in window)) return;
  const [{ key }, { pushManager }] = await Promise.all([ask("GET"), registration()]);
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be for another key
  await ask(
    "POST",
    await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }),
  );
  memory.set("push", true);
}

export async function turnOff() {
  await ask("DELETE");
  memory.set("push", false);
  await (await (await registration()).pushManager.getSubscription())?.unsubscribe();
}

async function reconcile() {
  if (pushState() !== "on") return;
  const [known, worker] = await Promise.all([ask("GET"), registration()]);
  const own = await worker.pushManager.getSubscription();
  const isSame =
    known.endpoint === own?.endpoint && known.language === document.documentElement.lang;
  if (!own || !known.endpoint) memory.set("push", false);
  else if (!isSame) await ask("POST", own);
  for (const shown of await worker.getNotifications())
    if (shown.data === location.origin + location.pathname) shown.close();
}

/** Each page checks that the server still has the subscription, and in this language. */
export const reconciled = reconcile().catch(() => {}); // offline: the next page does it
