// Holds what the editor's page came with: the form's description, the card, and the messages.

import { byId } from "../dom.js";
import { messages } from "../words.js";

/** @import { EditorForm, Stored } from "../table/wire.js" */

/** @type {{ form: EditorForm, stored: Stored, messages: Record<string, string> }} */
const start = JSON.parse(byId("editor-start").textContent ?? "");
Object.assign(messages, start.messages);

export const { form, stored } = start;
export { _ } from "../words.js";
