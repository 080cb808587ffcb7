// The print page lays out the chosen pieces whenever an option changes, then prints or exports them.

import { downloadZip } from "../../vendor/client-zip.js";
import { all, byId, closest, inputById, memory } from "../dom.js";
import { canvasOf, DOTS_A_MM, painter, pngOf } from "./images.js";
import { leavesOf } from "./leaves.js";
import { backOf, fitText, piecesOf } from "./pieces.js";
import { simulatorFiles } from "./simulator.js";

/** @import { Piece } from "./pieces.js" */
/** @import { File } from "./simulator.js" */

const form = /** @type {HTMLFormElement} */ (byId("options"));
const { key = "", pack = "", name = "" } = form.dataset;
const choices = /** @type {HTMLInputElement[]} */ (all('[name="piece"]'));
const settings = /** @type {HTMLInputElement[]} */ (all(".settings :is(select, input)"));
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const MAX_NAMED = 30;

/** @param {string} id */
const isTicked = (id) => Boolean(inputById(id)?.checked);
/** @param {string} id */
const valueIn = (id) => /** @type {HTMLInputElement} */ (byId(id)).value;
/** @param {HTMLInputElement} field */
const property = (field) => (field.type === "checkbox" ? "checked" : "value");
/** @returns {Record<string, string>} Each piece's stamp when this browser last printed it. */
const printed = () => JSON.parse(memory.get(`printed.${key}`) ?? "{}");

/** @type {Piece[]} */
let pieces = [];

function style() {
  const [width = 63, height = 88] = valueIn("size").split("x").map(Number);
  const texts = { sentences: isTicked("sentences"), notes: isTicked("notes") };
  return { card: { width, height }, bleed: Number(valueIn("bleed")), ...texts };
}

async function layOut() {
  delete document.body.dataset.fitted;
  const chosen = choices.filter((each) => each.checked).map((each) => each.value);
  pieces = piecesOf(new Set(chosen), style());
  const leaves = leavesOf(pieces, style(), { marks: isTicked("marks"), backs: isTicked("backs") });
  byId("leaves").replaceChildren(...leaves);
  const count = byId("count").dataset.text ?? "";
  byId("count").textContent = count
    .replace("{n}", `${chosen.length}`)
    .replace("{pages}", `${leaves.length}`);
  for (const button of all("#print, #images, #decks"))
    button.toggleAttribute("disabled", !chosen.length);
  all('[data-choose="changed"]')[0]?.toggleAttribute("hidden", !Object.keys(printed()).length);
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  // A later change has replaced these pieces.
  if (!leaves.every((leaf) => leaf.isConnected)) return;
  for (const [id, names] of Object.entries(fitText(byId("leaves")))) {
    byId(id).hidden = !names.length;
    const listed = [...names.slice(0, MAX_NAMED), ...(names.length > MAX_NAMED ? ["…"] : [])];
    all("b", byId(id))[0]?.replaceChildren(listed.join(", "));
  }
  document.body.dataset.fitted = "true";
}

const chosenStamps = () =>
  Object.fromEntries(
    choices.filter((each) => each.checked).map((each) => [each.value, each.dataset.stamp]),
  );

/** @param {object} stamps */
function notePrinted(stamps) {
  memory.set(`printed.${key}`, JSON.stringify({ ...printed(), ...stamps }));
  all('[data-choose="changed"]')[0]?.removeAttribute("hidden");
}

/** Group the pieces by kind, each with its back. */
function kinds() {
  const firsts = pieces.filter((piece, n) => piece.kind !== pieces[n - 1]?.kind);
  return firsts.map((first) => ({
    back: backOf(first, style()),
    fronts: pieces.filter((piece) => piece.kind === first.kind),
  }));
}

/**
 * @param {string} file
 * @param {(draw: (piece: Piece) => Promise<HTMLCanvasElement>) => Promise<File[]>} filesFrom
 */
async function download(file, filesFrom) {
  form.inert = true; // The pieces must stay as they are meanwhile.
  Object.assign(progress, { hidden: false, value: 0, max: pieces.length + kinds().length });
  byId("problem").hidden = true;
  try {
    const paint = await painter();
    const files = await filesFrom((piece) => {
      progress.value += 1;
      return paint(piece, style().bleed);
    });
    const href = URL.createObjectURL(await downloadZip(files).blob());
    Object.assign(document.createElement("a"), { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    notePrinted(chosenStamps());
  } catch {
    Object.assign(byId("problem"), { hidden: false, textContent: byId("problem").dataset.failed });
  }
  form.inert = false;
  progress.hidden = true;
}

byId("images").addEventListener("click", () =>
  download(`${pack}-images.zip`, async (draw) => {
    const files = [];
    for (const { back, fronts } of kinds()) {
      files.push({ name: `backs/${back.kind}.png`, input: await pngOf(await draw(back)) });
      for (const piece of fronts) {
        const file = `${piece.kind}/${piece.id.replace(".", "")}.png`;
        files.push({ name: file, input: await pngOf(await draw(piece)) });
      }
    }
    return files;
  }),
);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { card, bleed } = style();
  const stem = `${pack}-${document.documentElement.lang}`;
  download(`${pack}-tabletop-simulator.zip`, (draw) => {
    /** @param {Piece} piece */
    const trimmed = async (piece) => {
      const canvas = canvasOf(piece.size.width * DOTS_A_MM, piece.size.height * DOTS_A_MM);
      const shift = -Math.round(bleed * DOTS_A_MM);
      canvas.getContext("2d")?.drawImage(await draw(piece), shift, shift);
      return canvas;
    };
    const about = { name, stem, folder: valueIn("folder"), cardHeight: card.height };
    return simulatorFiles(kinds(), trimmed, about);
  });
});

byId("print").addEventListener("click", async () => {
  await Promise.allSettled([...document.images].map((picture) => picture.decode()));
  print();
});

// No browser says whether its print dialog was cancelled, so the page asks.
addEventListener("afterprint", () => {
  const stamps = chosenStamps();
  byId("was-printed").hidden = false;
  byId("was-printed").scrollIntoView({ block: "nearest" });
  byId("was-printed").onclick = ({ target }) => {
    const answer = closest(target, "button");
    if (answer?.id === "printed-yes") notePrinted(stamps);
    if (answer) byId("was-printed").hidden = true;
  };
});

form.addEventListener("click", ({ target }) => {
  const which = closest(target, "[data-choose]")?.dataset.choose;
  if (!which) return;
  const before = printed();
  /** @param {HTMLInputElement} each */
  const isPrinted = (each) => before[each.value] === each.dataset.stamp;
  // Someone who has printed only their own cards does not want all the built-in ones now.
  const builtIn = choices.filter((each) => !("own" in each.dataset) && each.value !== ".key");
  const wantsAll = !builtIn.length || builtIn.some(isPrinted);
  for (const each of choices) {
    const own = "own" in each.dataset;
    const changed = !isPrinted(each) && (own || wantsAll || each.value in before);
    each.checked = { all: true, own, changed }[which] ?? false;
  }
  if (which === "none") byId("choosing").setAttribute("open", "");
  layOut();
});

form.addEventListener("change", ({ target }) => {
  const values = settings.map((field) => [field.id, field[property(field)]]);
  memory.set("printing", JSON.stringify(Object.fromEntries(values)));
  if (target !== byId("folder")) layOut();
});

const kept = JSON.parse(memory.get("printing") ?? "{}");
for (const field of settings.filter(({ id }) => id in kept))
  Object.assign(field, { [property(field)]: kept[field.id] });
layOut();
