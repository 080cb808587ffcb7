export { guard } from "../../../vendor/lit-html/directives/guard.js";
export { keyed } from "../../../vendor/lit-html/directives/keyed.js";
export { live } from "../../../vendor/lit-html/directives/live.js";
export { unsafeHTML } from "../../../vendor/lit-html/directives/unsafe-html.js";
export { html, nothing, render, svg } from "../../../vendor/lit-html/lit-html.js";
