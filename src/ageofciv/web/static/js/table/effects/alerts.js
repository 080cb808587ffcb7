// Announces the player's turn with a chime, and with a notification if the page is out of sight.

import { memory } from "../../dom.js";
import {
  canNotify,
  onPushChange,
  PushRefusal,
  pushState,
  registration,
  turnOff,
  turnOn,
} from "../../push.js";
import { _ } from "../core/faces.js";
import { onAction } from "../core/input.js";
import { change, store } from "../core/store.js";
import { sound } from "./sounds.js";

/** Where Web Push fails, an open page can still notify. */
export const wantsNotification = () =>
  pushState() === "on" ||
  (memory.get("notify") === "true" && canNotify() && Notification.permission === "granted");

/** @param {string} title */
export function announceTurn(title) {
  sound("turn");
  const isPushed = document.hidden && pushState() === "on";
  if (wantsNotification() && !isPushed && (document.hidden || !document.hasFocus()))
    showNotification(title);
}

/** @param {string} title */
async function showNotification(title) {
  const options = { tag: location.pathname, lang: document.documentElement.lang };
  try {
    const notification = new Notification(title, options);
    notification.onclick = () => focus();
    addEventListener("focus", () => notification.close(), { once: true });
  } catch {
    // Android shows notifications only through a service worker.
    const data = location.origin + location.pathname;
    await (await registration()).showNotification(title, { ...options, data });
  }
}

/** @param {boolean} isWanted */
async function setAlerts(isWanted) {
  memory.set("notify", isWanted);
  try {
    await (isWanted ? turnOn() : ["on", "stopped"].includes(pushState()) && turnOff());
    if (isWanted && !canNotify()) {
      const why = _(
        "This browser does not allow notifications here. They need HTTPS and your permission.",
      );
      change({ problem: why });
    }
  } catch (error) {
    const why = _("Alerts could not be turned on or off. Check your connection, and try again.");
    change({ problem: error instanceof PushRefusal ? error.message : why });
  }
  change();
}

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.id !== "notify") return;
  await setAlerts(target.checked);
  target.checked = wantsNotification();
});

onAction({
  "alerts-on": () => setAlerts(true),
  "alerts-off": () => setAlerts(false),
  dismiss: (name) => {
    memory.set(`dismissed.${name}`, true);
    change({ dismissed: name });
  },
});
onPushChange(() => store.real.table && change());
