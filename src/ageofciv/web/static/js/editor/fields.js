// Draws a field of any shape. A field's name is its path in the card, such as `main.0.gain.coins`.

import { icon } from "../cards/drawing.js";
import { html, live, nothing } from "../table/core/lit.js";
import * as changes from "./changes.js";
import { edited, editor } from "./saving.js";
import { _, form } from "./start.js";

/** @import { Shape } from "../table/wire.js" */
/** @import { Data, Part } from "./changes.js" */
/** @typedef {{ shape: Shape, path: string, value: any, set: (value: any) => void, isBare?: boolean }} Field */

const TYPING_MS = 300;

/** A fault of a text counts for both its languages. @type {(path: string) => boolean} */
const isFaulty = (path) =>
  editor.faults.some((fault) => [path, path.replace(/\.(en|ja)$/, "")].includes(fault.path));
/** @type {(it: Field, control: unknown) => unknown} */
const labelled = ({ shape, isBare }, control) =>
  html`<label class="${shape.widget}-field">
    <span class=${isBare ? "unseen" : ""}>${shape.icon ? icon(shape.icon) : nothing}${shape.label}</span>${control}
  </label>`;

/** @type {(it: Field) => (event: InputEvent & { target: HTMLInputElement }) => void} */
const onInput = (it) => (event) => {
  const { type, value, checked } = event.target;
  it.set(type === "checkbox" ? checked : value);
  // A half-converted word is kept, but not saved. Safari has `isComposing` only from 16.4.
  const isComposing = event.inputType === "insertCompositionText";
  edited(isComposing ? undefined : type.startsWith("text") ? TYPING_MS : 0);
};

/** Numbers are text fields too, because type="number" would refuse full-width digits. */
export function typed(/** @type {Field} */ it, lang = "en", isLong = false) {
  const { path, shape } = it;
  const value = live(String(it.value ?? ""));
  const control = isLong
    ? html`<textarea id=${path} name=${path} lang=${lang} rows="3" aria-invalid=${isFaulty(path)}
        .value=${value} @input=${onInput(it)} @compositionend=${onInput(it)}></textarea>`
    : html`<input type="text" id=${path} name=${path} lang=${lang} autocomplete="off"
        placeholder=${shape.default ?? nothing} aria-invalid=${isFaulty(path)}
        .value=${value} @input=${onInput(it)} @compositionend=${onInput(it)} />`;
  return labelled(it, control);
}

/** @param {Field} it */
function menu(it) {
  const [chosen, known] = [String(it.value ?? it.shape.default ?? ""), it.shape.options ?? []];
  const options = known.some(([value]) => value === chosen) ? known : [[chosen, chosen], ...known];
  const control = html`<select id=${it.path} name=${it.path} aria-invalid=${isFaulty(it.path)} @input=${onInput(it)}>
    ${options.map(
      ([value, label]) =>
        html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
    )}
  </select>`;
  return labelled(it, control);
}

/** @param {Field} it */
export function control(it) {
  const { widget, label } = it.shape;
  if (widget === "tick")
    return html`<label class="choice">
      <input type="checkbox" name=${it.path} .checked=${live(Boolean(it.value))} @input=${onInput(it)} />${label}
    </label>`;
  return widget === "chip" ? label : widget === "menu" ? menu(it) : typed(it);
}

/** @type {(part: Part, key: string) => Field} */
export const fieldAt = ({ shape, data, path }, key) => ({
  shape: changes.fieldOf(shape, key),
  path: path ? `${path}.${key}` : key,
  value: data[key],
  set: (value) => Object.assign(data, { [key]: value }),
});

/**
 * Make a button's handler. The second half of a double click would hit what the first has put there.
 * @type {(change: () => void) => (event: MouseEvent & { currentTarget: HTMLElement }) => void}
 */
export const press = (change) => (event) => {
  if (event.detail > 1) return;
  const [name, path] = ["name", "value"].map((key) => event.currentTarget.getAttribute(key) ?? "");
  event.currentTarget.closest(".adder")?.removeAttribute("open");
  change();
  edited(0);
  // The focus goes to the field that was added, or else to the menu nearest to what was dropped.
  const boxes = document.querySelectorAll(`[data-path="${path}"], [data-list="${path}"]`);
  const added = name === "add" && [...boxes].at(-1)?.querySelector("select, [type=text], button");
  const adders = path
    ?.split(".")
    .map((_step, n, steps) => `add-${steps.slice(0, n + 1).join(".")}`);
  const next = added || adders?.map((id) => document.getElementById(id)).findLast(Boolean);
  if (next instanceof HTMLElement) next.focus();
  if (next instanceof HTMLInputElement) next.select();
};

/** @type {(path: string, label: string, drop?: () => void, picture?: string) => unknown} */
export const dropButton = (path, label, drop, picture = "close") =>
  drop
    ? html`<button type="button" class="plain drop" name="drop" value=${path}
        aria-label=${_("Remove: {label}", { label })} @click=${press(drop)}>${icon(picture)}</button>`
    : nothing;

/** @type {(it: Field, outer?: [Part, string], drop?: () => void) => unknown} */
function inAbility(it, outer, drop) {
  const { shape, path, isBare } = it;
  const [faulty, list] = [
    isFaulty(path) ? "is-faulty" : "",
    path.match(/(.*)\.\d+$/)?.[1] ?? nothing,
  ];
  const button = dropButton(path, shape.label, drop);
  if (shape.widget !== "group")
    return html`<div class="field ${shape.widget === "chip" ? `chip ${faulty}` : ""}"
      data-path=${path} data-list=${list}>${control(it)}${button}</div>`;
  return html`<div class="fields group ${isBare ? "is-bare" : ""} ${faulty}" role="group"
    aria-label=${shape.label} data-path=${path} data-list=${list}>
    ${isBare ? nothing : html`<b>${shape.label}</b>`}${contents({ shape, data: it.value, path, outer })}${button}
  </div>`;
}

/** @type {(part: Part, key: string) => unknown[]} */
function items(part, key) {
  const { shape, path, value = [] } = fieldAt(part, key);
  const item = /** @type {Shape} */ (shape.item);
  const canDrop = value.length > 1 || !part.shape.needed?.includes(key);
  return value.map((/** @type {any} */ held, /** @type {number} */ n) => {
    const label = value.length > 1 ? _("{label} {n}", { label: item.label, n: n + 1 }) : item.label;
    const it = {
      shape: { ...item, label },
      path: `${path}.${n}`,
      value: held,
      isBare: !item.group,
    };
    const drop = canDrop ? () => changes.dropItem(part, key, n) : undefined;
    return inAbility({ ...it, set: (chosen) => value.splice(n, 1, chosen) }, undefined, drop);
  });
}

/**
 * Draw the keys that a part has or usually has, and offer those that fit.
 * @type {(part: Part, kind?: string) => unknown}
 */
function contents(part, kind) {
  const { shape, data, path } = part;
  const [{ fields, usual, adder }, [chosen]] = [
    changes.groupOf(shape),
    changes.formOf(shape, data),
  ];
  const [head, forms] = [kind ?? chosen, shape.forms ?? []];
  const fixed = [...changes.neededKeys(shape, data), ...usual];
  const drawn = Object.entries(fields).map(([key, field]) => {
    if (field.item) return items(part, key);
    if (!(key in data || fixed.includes(key)) || (key === head && field.widget === "chip"))
      return nothing;
    const isFixed = fixed.includes(key) || (kind && key in changes.startOf(shape));
    const it = {
      ...fieldAt(part, key),
      isBare: key === head && (!kind || field.label === shape.label),
    };
    return inAbility(it, [part, key], isFixed ? undefined : () => delete data[key]);
  });
  const additions = Object.entries(fields).flatMap(([key, { item, label, least, most = 0 }]) => {
    const isFull = item ? data[key]?.length >= most : key in data || fixed.includes(key);
    if (isFull || forms.flat().includes(key)) return [];
    const added = changes.withAdded(shape, data, key);
    if (!changes.fits({ ...part, data: added }, key, !form.unheld.includes(editor.draft.section)))
      return [];
    return html`<button type="button" name="add" value="${path}.${key}"
      @click=${press(() => changes.become(data, changes.withAdded(shape, data, key)))}
      >${item && (key in data || least === 1) ? item.label : label}</button>`;
  });
  /** @type {[string, string][]} */
  const options = forms.map(([key = ""]) => [key, changes.fieldOf(shape, key).label]);
  const set = (/** @type {string} */ key) => changes.changeForm(part, key);
  const type = {
    shape: { ...shape, options },
    path: `${path}.type`,
    value: chosen,
    set,
    isBare: true,
  };
  return html`${chosen ? menu(type) : nothing}${drawn}${
    additions.length
      ? html`<details class="adder"><summary id="add-${path}">${adder}</summary><div>${additions}</div></details>`
      : nothing
  }`;
}

/** @type {(shape: Shape, data: Data, path: string) => unknown} */
export function ability(shape, data, path) {
  const kind = changes.kindOf(data);
  const set = (/** @type {string} */ chosen) => changes.changeKind(data, chosen);
  const type = {
    shape: { ...shape, label: _("Kind of ability") },
    path: `${path}.type`,
    value: kind,
    set,
  };
  return html`${menu(type)}${contents({ shape: changes.shapeOf(kind), data, path }, kind)}`;
}
