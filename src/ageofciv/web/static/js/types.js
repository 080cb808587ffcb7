/**
 * A legal move, and the pieces that are clicked to play it: a slot first, then its target.
 * @typedef {object} Choice
 * @property {string} move
 * @property {string[]} pieces
 * @property {string} label
 * @property {boolean} confirm
 * @property {string} preview HTML
 */

/**
 * @typedef {object} Update
 * @property {number} version
 * @property {string} [html] absent from a heartbeat, and from the update that the page came with
 * @property {string} title
 * @property {number} round
 * @property {string[]} news
 * @property {Choice[]} choices
 * @property {Record<string, string>} refusals
 */

export {};
