// Warns the player that their time is nearly up. On a phone it moves no control, since they must hurry.

import { _ } from "../core/faces.js";
import { html, nothing } from "../core/lit.js";
import { store } from "../core/store.js";

export const timeWarning = () =>
  store.isTimeShort
    ? html`<p class="status is-alert time-warning" role="alert">
        ${_("Your time is nearly up. When it runs out, a bot plays for you.")}
      </p>`
    : nothing;
