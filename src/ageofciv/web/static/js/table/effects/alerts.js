// "It is your turn": a chime, and a notification if the page is out of sight.

import { memory } from "../../dom.js";
import { change } from "../core/store.js";
import { sound } from "./sounds.js";

export const canNotify = () =>
  isSecureContext && "Notification" in window && Notification.permission !== "denied";
export const wantsNotification = () =>
  memory.get("notify") === "true" && canNotify() && Notification.permission === "granted";

/** @param {string} title */
export function announceTurn(title) {
  sound("turn");
  if (wantsNotification() && (document.hidden || !document.hasFocus())) showNotification(title);
}

/** @param {string} title */
async function showNotification(title) {
  const options = { tag: location.pathname, lang: document.documentElement.lang };
  try {
    const notification = new Notification(title, options);
    notification.onclick = () => focus();
    addEventListener("focus", () => notification.close(), { once: true });
  } catch {
    // Android shows them only through a service worker.
    const worker = await registerWorker();
    await worker?.showNotification(title, { ...options, data: location.href });
  }
}

const registerWorker = () => navigator.serviceWorker?.register("static/js/notifier.js");

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.id !== "notify") return;
  memory.set("notify", target.checked);
  if (target.checked && (await Notification.requestPermission()) === "granted")
    await registerWorker();
  target.checked = wantsNotification();
  change();
});
