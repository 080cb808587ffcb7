// Trying out the next turn while others think. The moves live here; the server only shows them.

import { Refusal } from "./connection.js";
import { notify } from "./notices.js";

/** @import { Connection } from "./connection.js" */
/** @import { Update } from "./types.js" */

export class TryOut {
  isOn = false;
  /** What was tried. It outlasts the try-out, to be played for real. @type {string[]} */
  moves = [];
  /** Requests are counted, so that an old answer never replaces a newer one. */
  #asked = 0;

  /**
   * @param {Connection} connection
   * @param {(update: Update | null) => void} draw null for the real game
   */
  constructor(connection, draw) {
    this.connection = connection;
    this.draw = draw;
  }

  /** Also with no new move, since the real game can change what is possible. */
  async show(moves = this.moves) {
    const asked = ++this.#asked;
    this.isOn = true;
    this.moves = moves;
    try {
      const answer = await this.connection.ask(this.connection.url("try-out"), { moves });
      if (asked !== this.#asked) return;
      if (!answer) return this.stop();
      this.moves = answer.tried;
      if (answer.dropped) notify("problem", [answer.dropped]);
      this.draw(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked === this.#asked) this.stop();
    }
  }

  stop() {
    this.#asked += 1;
    this.isOn = false;
    this.draw(null);
  }
}
