// Draws the form of a card, or of the pack's own settings.

import { html, live, nothing } from "../table/core/lit.js";
import { groupOf, shapeOf, startOf } from "./changes.js";
import { ability, control, dropButton, fieldAt, press, typed } from "./fields.js";
import { edited, editor, hasUnsaved } from "./saving.js";
import { _, form, stored } from "./start.js";

/** @import { Shape } from "../table/wire.js" */
/** @import { Data, Part } from "./changes.js" */

/** What the server last said of each ability or region. @type {WeakMap<Data, string>} */
const remarks = new WeakMap();

/** @type {(part: Part, key: string, labels: string[], isLong?: boolean) => unknown} */
function inBothLanguages(part, key, labels, isLong) {
  const { shape, path, value = {}, set } = fieldAt(part, key);
  return ["en", "ja"].map((code, n) => {
    const write = (/** @type {string} */ text) =>
      set(path === "name" ? renamed(value, code, text) : { ...value, [code]: text });
    const own = { shape: { ...shape, label: labels[n] ?? "" }, path: `${path}.${code}` };
    return typed({ ...own, value: value[code], set: write }, code, isLong);
  });
}

/**
 * A built-in card that is renamed in one language loses its old name in the other, until it is named back.
 * @type {(name: Data, code: string, text: string) => Data}
 */
function renamed(name, code, text) {
  const [old, other] = [stored.built_in_name, code === "en" ? "ja" : "en"];
  if (text.trim() === old[code]) return { [code]: text, [other]: name[other] || old[other] };
  const isUntouched = name[code]?.trim() === old[code] && name[other] === old[other];
  return { [code]: text, [other]: isUntouched ? "" : (name[other] ?? "") };
}

/** @type {(part: Part) => unknown} */
const names = (part) => inBothLanguages(part, "name", [_("English name"), _("Japanese name")]);

/** @type {(card: Part) => unknown} */
function arrows(card) {
  const { shape, value = [], set } = fieldAt(card, "from");
  const below = form.rows[card.data.row - 2]?.filter(([id]) => id !== stored.card);
  const ticks = below?.map(([id, label]) => {
    const others = value.filter((/** @type {string} */ each) => each !== id);
    const tick = (/** @type {boolean} */ isOn) => set(isOn ? [...others, id] : others);
    return control({
      shape: { widget: "tick", label },
      path: "from",
      value: value.includes(id),
      set: tick,
    });
  });
  return below
    ? html`<fieldset class="fields"><legend>${shape.label}</legend>${ticks}</fieldset>`
    : nothing;
}

/** A technology that changes its row keeps no arrow from the old one. @type {(card: Part, key: string) => unknown} */
function simpleField(card, key) {
  const it = fieldAt(card, key);
  const setRow = (/** @type {string} */ row) => Object.assign(card.data, { row, from: [] });
  return control(key === "row" ? { ...it, set: setRow } : it);
}

/** @type {(taken: Data[]) => Data} */
function newRegion(taken) {
  let n = 1;
  while (taken.some(({ id }) => id === `region-${n}`)) n += 1;
  return { id: `region-${n}`, name: { [document.documentElement.lang]: _("New region") } };
}

/** @type {(card: Part, key: string) => unknown} */
function list(card, key) {
  const { shape, set } = fieldAt(card, key);
  const [item, all] = [
    /** @type {Shape} */ (shape.item),
    /** @type {Data[]} */ (card.data[key] ?? []),
  ];
  const firstKind = item.options?.[0]?.[0];
  const rows = all.map((data, n) => {
    const [path, label] = [`${key}.${n}`, _("{label} {n}", { label: item.label, n: n + 1 })];
    if (!hasUnsaved()) remarks.set(data, editor.stored.remarks[key]?.[n] ?? "");
    const isFaulty = editor.faults.some((fault) => fault.path === path);
    return html`<div class="fields ability ${firstKind ? "" : "wide"} ${isFaulty ? "is-faulty" : ""}"
      role="group" aria-label=${label} data-list=${key}>
      ${firstKind ? ability(item, data, path) : names({ shape: item, data, path })}
      ${dropButton(path, label, () => all.splice(n, 1), "bin")}
      <p class="reads">${remarks.get(data)}</p>
    </div>`;
  });
  const add = () => set([...all, firstKind ? startOf(shapeOf(firstKind)) : newRegion(all)]);
  const about = _(
    "A civilization can come from one of these or from a usual region. " +
      "If you remove one, its civilizations have no region.",
  );
  return html`<fieldset id="list-${key}" class="list">
    <legend>${shape.label}</legend>
    ${firstKind ? nothing : html`<p class="small">${about}</p>`}${rows}
    <button type="button" id="add-${key}" class="button" name="add" value=${key} @click=${press(add)}
      ?disabled=${all.length >= (shape.most ?? 0)}>${firstKind ? _("Add an ability") : _("Add a region")}</button>
  </fieldset>`;
}

/** @type {(card: Part) => unknown} */
function wordsAndLooks(card) {
  const emblems = form.emblems.map((name, n) => {
    const choose = () => {
      card.data.emblem = name;
      edited(0);
    };
    return html`<label>
      <input type="radio" name="emblem" value=${name} aria-label=${_("Emblem {n}", { n: n + 1 })}
        .checked=${live(name === card.data.emblem)} @input=${choose} />
      <svg class="emblem" aria-hidden="true"><use href="static/art/emblems.svg#${name}"></use></svg>
    </label>`;
  });
  const about = _(
    "For what the abilities cannot say. It is shown and printed, but the game does not enforce it.",
  );
  return html`<details id="free-text" ?open=${Boolean(card.data.text)}>
      <summary>${fieldAt(card, "text").shape.label}</summary>
      <p class="small">${about}</p>
      <div class="fields wide">${inBothLanguages(card, "text", [_("English text"), _("Japanese text")], true)}</div>
    </details>
    <details id="looks">
      <summary>${_("Emblem and note")}</summary>
      <div class="fields wide">${inBothLanguages(card, "note", [_("English note"), _("Japanese note")])}</div>
      <div class="emblems">${emblems}</div>
    </details>`;
}

export function cardForm() {
  const { section, values } = editor.draft;
  if (!section) return nothing;
  /** @type {Part} */
  const card = { shape: { widget: "group", label: "", group: section }, data: values, path: "" };
  const { fields } = groupOf(card.shape);
  const keys = (/** @type {string[]} */ ...widgets) =>
    Object.keys(fields).filter((key) => widgets.includes(fields[key]?.widget ?? ""));
  return html`<div class="fields wide">${names(card)}${control(fieldAt(card, "id"))}</div>
    <div class="fields">${keys("menu", "tick", "number").map((key) => simpleField(card, key))}</div>
    ${fields.from ? arrows(card) : nothing}${keys("list").map((key) => list(card, key))}
    ${fields.text ? wordsAndLooks(card) : nothing}`;
}
