// The store holds all that the page knows. Each change draws the table again, before the next frame.

/** @import { AnswerSheet, Choice, Dialog, Line, Cutscene, Press, Sight, State } from "../types.js" */

export const store = {
  /** This is the state as the server last confirmed it. */
  real: /** @type {State} */ ({}),
  /** A try-out is shown in place of the real game. @type {State | null} */
  tried: null,
  /** A move or an undo is pending while it is drawn but not yet stored. @type {State | null} */
  pending: null,
  /** Whether the server is taking so long over the pending move that the page says so. */
  isSlow: false,
  /**
   * Holds the player's last move, with the position before it.
   * @type {{choice: Choice, s: State} | null}
   */
  played: null,
  /** Holds the moves that are left of a hint or a try-out. @type {string[]} */
  plan: [],
  /** Lists the titles of the tutorial's notes that have been read. @type {string[]} */
  notesRead: [],
  /** Whether the last press was not the one that the tutorial asks for. */
  isAstray: false,
  /** @type {{stops: number[]} | null} */
  replay: null,
  /** @type {{html?: string, done?: number, turns?: number, error?: string} | null} */
  review: null,
  /** A puzzle’s answer is empty while it is awaited. @type {{sheet?: AnswerSheet, error?: string} | null} */
  answer: null,

  /** Names the panel that the player chose. When it is empty, the panel follows the game. */
  tab: "",
  /** Names the seat whose empire the player is looking at. @type {number | null} */
  visited: null,
  /**
   * The selected piece waits for a partner or a button. The next field names the piece under the
   * mouse.
   */
  selected: "",
  pointed: "",
  /** Lists the pieces, or "undo", that were pressed while a move was pending. @type {string[]} */
  queued: [],
  /** Names the target that the selected slot cannot take. */
  refusedTarget: "",
  /**
   * Says why each piece cannot be pressed, once the server has been asked.
   * @type {Record<string, string> | null}
   */
  refusals: null,
  /** @type {Dialog | null} */
  dialog: null,
  /** @type {Cutscene | null} */
  cutscene: null,
  /** Lists the lines of final scoring that are still to be counted. @type {Line[] | null} */
  uncounted: null,
  /** @type {[before: number, after: number] | null} */
  ratingChange: null,
  /** @type {import("../wire.js").SoloChange | null} */
  soloChange: null,
  /** @type {import("../types.js").DealSummary | null} */
  standing: null,
  /**
   * Gives the range of moves that were played while the player was not looking.
   * @type {[number, number] | null}
   */
  missed: null,

  /**
   * A `problem` is a refusal, shown until the next press or turn. The server's `trouble` is shown
   * until it passes.
   */
  problem: "",
  trouble: "",
  isOffline: false,
  /** Lists the colours of the players who are connected to no server. @type {number[]} */
  disconnected: [],
  /** Whether the player's own time is nearly up. */
  isTimeShort: false,
  /** Whether the table has been deleted, so that there is nothing more to ask for. */
  isGone: false,
  /** Names the command that awaits its answer. */
  busy: "",
  /** Holds the chat that is not yet stored. @type {{text: string, request: string}[]} */
  outbox: [],
  /** Holds the chat that is being typed. */
  draft: "",
  lastRead: 0,
  lastName: "",
  isInApp: false,
  /** Names the offer that was last closed, which matters where the browser stores nothing. */
  dismissed: "",
  /**
   * @type {{game: string | null, games: number, rematch: string, may_claim?: boolean,
   *   club_game?: string | null, season_end?: string}}
   */
  elsewhere: { game: null, games: 0, rematch: "" },
  /** Whether the next drawing answers the player's own input, whose effects they expect. */
  isAsked: false,
  /** @type {(Press & {turn: string, sight: Sight}) | null} */
  lastPress: null,
  /**
   * Lists the latest drawings that the player did not ask for, timed by `performance.now()`.
   * @type {{at: number, before: Sight, after: Sight}[]}
   */
  shifts: [],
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

/** Return the tutorial's first unread note. The step's move waits until there is none. */
export const noteNow = () =>
  shown()
    .lesson?.passages.slice(0, -1)
    .find(({ title }) => !store.notesRead.includes(title));

export const passageNow = () => noteNow() ?? shown().lesson?.passages.at(-1);

export const choicesNow = () => (store.pending || noteNow() ? [] : (shown().choices ?? []));

/** These fields belong to one position, and so are reset at the next. */
export const UNSELECTED = { selected: "", refusedTarget: "", refusals: null };
