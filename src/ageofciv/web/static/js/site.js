// Runs what every page has: the theme switch, forms, links, and fresh lists.

// Times come first, so that what was typed in a form is restored over them.
import "./times.js";
import "./forms.js";
import { all, closest, inputById, memory } from "./dom.js";

const YEAR_SECONDS = 365 * 24 * 3600;
const COPIED_MS = 2_000;

document.getElementById("theme")?.addEventListener("click", () => {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  const path = new URL(document.baseURI).pathname.replace(/(.)\/$/, "$1");
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is absent on plain HTTP
  document.cookie = `ageofciv_theme=${root.dataset.theme}; path=${path}; max-age=${YEAR_SECONDS}; samesite=lax`;
});

document.addEventListener("click", async ({ target }) => {
  const button = closest(target, "[data-copy]");
  const field = inputById(button?.dataset.copy ?? "");
  if (!button || !field) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard API. If this fails too, the link stays selected.
    if (!document.execCommand("copy")) return;
  }
  button.classList.add("is-copied");
  setTimeout(() => button.classList.remove("is-copied"), COPIED_MS);
});

document.documentElement.classList.toggle("can-share", "share" in navigator);
document.addEventListener("click", ({ target }) => {
  const field = inputById(closest(target, "[data-share]")?.dataset.share ?? "");
  // The player closed the share sheet.
  if (field) navigator.share({ url: field.value }).catch(() => {});
});

if (memory.get("push") === "true") import("./alert-switch.js");

// The server cannot tell a proxy that keeps quiet about TLS from a browser that came without it.
document.getElementById("needs-https")?.toggleAttribute("hidden", location.protocol === "https:");

const secret = inputById("secret");
if (secret) secret.value = location.hash.slice(1);

// A search, the card being edited and a private link's secret all survive a change of language.
document.addEventListener("click", ({ target }) => {
  const link = closest(target, "a#language");
  if (!(link instanceof HTMLAnchorElement)) return;
  const query = new URLSearchParams(location.search);
  query.set("lang", link.hreflang);
  link.search = String(query);
  link.hash = location.hash;
});

const lists = all("[data-refresh]");
if (lists.length) {
  const ids = [...lists, ...all("#nav-games, #main-action")].map(({ id }) => id);
  const followed = () => all("a[data-follow]")[0]?.getAttribute("href");
  const update = async () => {
    if (!all("[data-refresh]").length) return;
    // Drawing again would part a question from its form.
    if (all("dialog[open]").length) return;
    const known = followed();
    await (await import("./refresh.js")).refresh(location.href, ids);
    // A link such as that to a live game, whose clock is running, is followed as soon as it appears.
    if (followed() && followed() !== known) all("a[data-follow]")[0]?.click();
  };
  const seconds = lists.map(({ dataset }) => Number(dataset.refresh)).filter(Boolean);
  setInterval(update, Math.min(...seconds) * 1000);
  document.addEventListener("visibilitychange", () => document.hidden || update());
}
