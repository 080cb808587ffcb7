// Changes a card's data, going by the form's description alone. The data is changed in place.

import { form } from "./start.js";

/** @import { Group, Shape } from "../table/wire.js" */
/** @typedef {Record<string, any>} Data A number in it is any text that was typed. */
/** @typedef {{ shape: Shape, data: Data, path: string, outer?: [Part, string] }} Part */

/** @type {(shape: Shape) => Group} */
export const groupOf = (shape) => /** @type {Group} */ (form.groups[shape.group ?? ""]);
/** @type {(shape: Shape, key: string) => Shape} */
export const fieldOf = (shape, key) => /** @type {Shape} */ (groupOf(shape).fields[key]);
/** @type {(ability: Data) => string} */
export const kindOf = (ability) => Object.keys(form.kinds).find((key) => key in ability) ?? "";
/** @type {(kind: string) => Shape} */
export const shapeOf = (kind) => /** @type {Shape} */ (form.kinds[kind]);
/** @type {(shape: Shape, data: Data) => string[]} */
export const formOf = (shape, data) => shape.forms?.find(([key = ""]) => key in data) ?? [];
/** @type {(shape: Shape, data: Data) => string[]} */
export const neededKeys = (shape, data) => [...(shape.needed ?? []), ...formOf(shape, data)];
/** @type {(shape: Shape) => any} */
export const startOf = (shape) => structuredClone(shape.start);
/** @type {(shape: Shape) => string} */
const meaning = (shape) => shape.group ?? JSON.stringify(shape);

/**
 * Write a value as a pack has it. An empty field means what its placeholder says.
 * @type {(shape: Shape, value: any) => any}
 */
export function plain(shape, value) {
  const { widget, item } = shape;
  if (item) return value.map((/** @type {any} */ each) => plain(item, each));
  if (widget === "ability") return plain(shapeOf(kindOf(value)), value);
  if (widget === "number" && /^-?\d{1,9}$/.test(value)) return Number(value);
  if (typeof value === "string") return value.trim();
  if (Array.isArray(value) || typeof value !== "object") return value;
  const pairs = Object.entries(value).flatMap(([key, held]) => {
    const inner = (shape.group && fieldOf(shape, key)) || { widget: "text", label: "" };
    const made = plain(inner, held);
    const isEmpty = inner.widget === "text" && key !== "name" && JSON.stringify(made) === "{}";
    if (made !== "" && !isEmpty) return [[key, made]];
    return neededKeys(shape, value).includes(key) ? [[key, inner.default]] : [];
  });
  return Object.fromEntries(pairs.sort(([a], [b]) => a.localeCompare(b)));
}

/**
 * Tell whether the verbs' ties allow a key here.
 * @type {(part: Part, key: string, isHeld: boolean) => boolean}
 */
export function fits({ shape, data, outer }, key, isHeld) {
  /** @type {(path: string) => any[]} */
  const at = (path) => [path.split(".").reduce((held, step) => held?.[step], data) ?? []].flat();
  const isKept = groupOf(shape).ties.every(([rule, own, others, among]) => {
    if (own !== key) return !(rule === "clashes" && others.includes(key) && at(own).length);
    const isMet = others.flatMap(at).some((value) => !among.length || among.includes(value));
    return rule === "held" ? isHeld : isMet === (rule === "needs");
  });
  return isKept && (!outer || fits(outer[0], `${outer[1]}.${key}`, isHeld));
}

/**
 * List the keys that mean the same in each item of a list of alternatives, such as `one_of`.
 * @type {(shape: Shape, key: string) => string[]}
 */
function sharedKeys(shape, key) {
  const { item, least = 0 } = fieldOf(shape, key);
  return Object.entries(item?.group && least > 1 ? groupOf(item).fields : {})
    .filter(
      ([name, inner]) => !inner.item && meaning(inner) === meaning(fieldOf(shape, name) ?? item),
    )
    .map(([name]) => name);
}

/**
 * Return the data as it would be with one more key, or one more item in that key's list.
 * @type {(shape: Shape, data: Data, key: string) => Data}
 */
export function withAdded(shape, data, key) {
  const field = fieldOf(shape, key);
  if (field.item && key in data) {
    const unused = field.item.options?.find(([value]) => !data[key].includes(value))?.[0];
    return { ...data, [key]: [...data[key], unused ?? startOf(field.item)] };
  }
  const added = { ...data, [key]: startOf(field) };
  // What it gives now becomes the first alternative, and its conditions stay on the whole.
  for (const name of sharedKeys(shape, key).filter((each) => each in data)) {
    added[key][0] = { ...added[key][0], [name]: data[name] };
    delete added[name];
  }
  // The description's items are one object until they are told apart.
  return field.item ? JSON.parse(JSON.stringify(added)) : added;
}

/** @type {(data: Data, wanted: Data) => void} */
export function become(data, wanted) {
  for (const key of Object.keys(data)) if (!(key in wanted)) delete data[key];
  Object.assign(data, wanted);
}

/** @type {(part: Part, key: string, nth: number) => void} */
export function dropItem({ shape, data }, key, nth) {
  data[key].splice(nth, 1);
  const [last, shared] = [data[key][0], sharedKeys(shape, key)];
  // One alternative is no choice, so it moves out if all that it holds has a place.
  const movesOut =
    data[key].length === 1 && shared.length && Object.keys(last).every((k) => shared.includes(k));
  if (movesOut) Object.assign(data, last);
  if (movesOut || !last) delete data[key];
}

/**
 * Give a group another of its forms. Each value moves to a new key that takes its type.
 * @type {(part: Part, head: string) => void}
 */
export function changeForm({ shape, data }, head) {
  const old = new Map(formOf(shape, data).map((key) => [fieldOf(shape, key).widget, data[key]]));
  for (const key of formOf(shape, data)) delete data[key];
  for (const key of formOf(shape, { [head]: true }))
    data[key] = old.get(fieldOf(shape, key).widget) ?? startOf(fieldOf(shape, key));
}

/** What each ability held as other kinds, in case it is changed back. @type {WeakMap<Data, Data>} */
const spares = new WeakMap();

/** @type {(ability: Data, kind: string) => void} */
export function changeKind(ability, kind) {
  const [old, shape, spare] = [shapeOf(kindOf(ability)), shapeOf(kind), spares.get(ability) ?? {}];
  for (const [key, field] of Object.entries(groupOf(old).fields))
    spare[key + meaning(field)] = ability[key];
  const kept = Object.entries(groupOf(shape).fields)
    .map(([key, field]) => [key, spare[key + meaning(field)]])
    .filter(([, value]) => value !== undefined);
  const part = { shape, data: Object.fromEntries(kept), path: "" };
  const start = Object.entries(startOf(shape)).filter(([key]) => fits(part, key, true));
  become(ability, { ...Object.fromEntries(start), ...part.data });
  spares.set(ability, spare);
}
