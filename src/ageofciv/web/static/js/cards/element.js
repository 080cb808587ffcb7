// Defines <card-face>, which draws a card from its face, or a technology board from a list of them.

import { render } from "../table/core/lit.js";
import { drawBoard, drawCard } from "./drawing.js";

/** @import { Face } from "../table/types.js" */

class CardFace extends HTMLElement {
  static observedAttributes = ["data-face"];
  #drawing = document.createElement("div");

  constructor() {
    super();
    // Morphing the page puts back the server's text, which stands in for the drawing.
    new MutationObserver(() => this.#show()).observe(this, { childList: true });
  }

  attributeChangedCallback() {
    /** @type {Face | Face[]} */
    const face = JSON.parse(this.dataset.face ?? "");
    const drawn = Array.isArray(face)
      ? drawBoard(
          face,
          face.map((space) => drawCard(space, { space })),
        )
      : drawCard(face, { state: this.className });
    render(drawn, this.#drawing);
    this.#show();
  }

  #show() {
    if (this.#drawing.parentNode !== this) this.replaceChildren(this.#drawing);
  }
}

customElements.define("card-face", CardFace);
