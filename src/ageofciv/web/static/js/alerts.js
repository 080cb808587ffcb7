// "It is your turn": a chime, and a notification if the page is out of sight.

import { inputById, memory } from "./dom.js";

const CHIME_HZ = [659, 988];

/** @type {AudioContext | undefined} */
let audio;

const canNotify = () => isSecureContext && "Notification" in window;
const wantsSound = () => memory.get("sound") !== "false";
const wantsNotification = () =>
  memory.get("notify") === "true" && canNotify() && Notification.permission === "granted";

/** @param {string} title */
export function announceTurn(title) {
  if (wantsSound()) chime();
  if (wantsNotification() && (document.hidden || !document.hasFocus())) showNotification(title);
}

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  for (const [n, frequency] of CHIME_HZ.entries()) {
    const at = audio.currentTime + n * 0.13;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  }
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

/** Bring the menu's switches into step with the settings. */
export function showAlertSettings() {
  const [sound, notify] = [inputById("sound"), inputById("notify")];
  if (!sound || !notify) return;
  sound.checked = wantsSound();
  notify.checked = wantsNotification();
  notify.disabled = !canNotify() || Notification.permission === "denied";
  document.getElementById("cannot-notify")?.toggleAttribute("hidden", !notify.disabled);
}

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !["sound", "notify"].includes(target.id)) return;
  memory.set(target.id, target.checked);
  if (target.id === "sound" && target.checked) chime();
  if (target.id === "notify" && target.checked) {
    if ((await Notification.requestPermission()) === "granted") await registerWorker();
  }
  showAlertSettings();
});

// Safari lets a page make sound only if a tap has started its audio.
document.addEventListener("click", () => {
  if (document.getElementById("chat") && wantsSound()) audio ??= new AudioContext();
});
