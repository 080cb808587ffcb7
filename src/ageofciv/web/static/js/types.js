/**
 * A legal move, and the pieces that are clicked to play it: a slot first, then its target.
 * @typedef {object} Choice
 * @property {string} move
 * @property {string[]} pieces
 * @property {string} label
 * @property {boolean} confirm
 * @property {string} warning
 * @property {string} hint
 * @property {string} outcome HTML: a list item for each amount that changes
 * @property {string[]} reasons
 */

/**
 * @typedef {object} Update
 * @property {number} version of the position
 * @property {number} revision of the whole table, chat and seats included
 * @property {string} html
 * @property {string} title
 * @property {number} round 0 before the start
 * @property {boolean} is_my_turn
 * @property {number | null} clock seconds left in this turn
 * @property {number} moves how many have been played
 * @property {number | null} own_moves how many there were after the player's last; 0 if away
 * @property {string[]} news
 * @property {Choice[]} choices
 * @property {Record<string, string>} refusals
 */

export {};
