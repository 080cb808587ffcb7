// All that the page knows. Each change draws the table again, before the next frame.

/** @import { Choice, Dialog, Line, Moment, State } from "../types.js" */

export const store = {
  /** As the server last confirmed it. */
  real: /** @type {State} */ ({}),
  /** A try-out, on show in place of the real game. @type {State | null} */
  tried: null,
  /** A move or an undo that is drawn, but not yet stored. @type {State | null} */
  pending: null,
  /** Whether the server is taking long enough over it to say so. */
  isSlow: false,
  /** The player's last move, with the position before it. @type {{choice: Choice, s: State} | null} */
  played: null,
  /** The moves that are left of a hint or a try-out. @type {string[]} */
  plan: [],
  /** @type {{stops: number[]} | null} */
  replay: null,
  /** @type {{html?: string, done?: number, turns?: number, error?: string} | null} */
  review: null,

  /** The panel that the player chose. When it is empty, the panel follows the game. */
  tab: "",
  /** The seat whose empire the player is looking at. @type {number | null} */
  visited: null,
  /** Pieces: pressed and waiting for a partner or a button; under the mouse. */
  selected: "",
  pointed: "",
  /** What was pressed while a move was pending: pieces, or "undo". @type {string[]} */
  queued: [],
  /** The target that the selected slot cannot take. */
  refusedTarget: "",
  /** By piece, once they have been asked for. @type {Record<string, string> | null} */
  refusals: null,
  /** @type {Dialog | null} */
  dialog: null,
  /** @type {Moment | null} */
  moment: null,
  /** The lines of final scoring that are still to be counted. @type {Line[] | null} */
  uncounted: null,
  /** @type {[before: number, after: number] | null} */
  ratingChange: null,
  /** The moves that were played while the player was not looking. @type {[number, number] | null} */
  missed: null,

  /** A refusal, until the next press; trouble at the server, until it passes. */
  problem: "",
  trouble: "",
  isOffline: false,
  /** Whether the table has been deleted, so that there is nothing more to ask for. */
  isGone: false,
  /** The command that awaits its answer. */
  busy: "",
  /** Chat that is not yet stored. @type {{text: string, request: string}[]} */
  outbox: [],
  /** Chat that is being typed. */
  draft: "",
  lastRead: 0,
  lastName: "",
  isInApp: false,
  /** The offer that was last closed, which matters where the browser stores nothing. */
  dismissed: "",
  /** @type {{game: string | null, games: number, rematch: string, club_game?: string | null}} */
  elsewhere: { game: null, games: 0, rematch: "" },
  /** @type {{x: number, y: number, at: number, key: string} | null} */
  lastPress: null,
  /** When the buttons last changed under the player's finger, by `performance.now()`. */
  changedAt: -Infinity,
  turnArrivedAt: -Infinity,
};

/** @type {(() => void)[]} */
const listeners = [];
let isDue = false;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/** @param {Partial<typeof store>} values */
export function change(values = {}) {
  Object.assign(store, values);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const listener of listeners) listener();
  });
}

export const shown = () => store.pending ?? store.tried ?? store.real;

export const choicesNow = () => (store.pending ? [] : (shown().choices ?? []));

/** What belongs to one position, and so is forgotten at the next. */
export const UNSELECTED = { selected: "", refusedTarget: "", refusals: null };
