/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLElement[]}
 */
export function all(selector, root = document) {
  return [...root.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);
}

/** Return the last open dialog. The browser keeps this list, so it searches nothing. */
export const openDialog = () =>
  [...document.getElementsByTagName("dialog")].findLast((each) => each.open);

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
export function closest(target, selector) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
export function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {string} id */
export function inputById(id) {
  const element = document.getElementById(id);
  return element instanceof HTMLInputElement ? element : null;
}

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Keeps this browser's settings and bookmarks. Where storage is blocked, they are forgotten. */
export const memory = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(`ageofciv.${key}`);
    } catch {
      return null;
    }
  },
  /**
   * @param {string} key
   * @param {string | number | boolean} value
   */
  set(key, value) {
    try {
      localStorage.setItem(`ageofciv.${key}`, String(value));
    } catch {}
  },
};
