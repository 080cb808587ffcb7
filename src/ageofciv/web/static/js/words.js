// Translates the scripts' messages. Every page has those of the cards, and the table adds its own.

/** @type {Record<string, string>} */
export const messages = JSON.parse(document.body.dataset.messages ?? "{}");

/**
 * @param {string} message The English text.
 * @param {Record<string, string | number>} values
 */
export function _(message, values = {}) {
  const text = messages[message] ?? message;
  return text.replace(/\{(\w+)\}/g, (_whole, name) => String(values[name]));
}
