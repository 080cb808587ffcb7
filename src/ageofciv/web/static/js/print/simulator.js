// Makes deck sheets and a saved object for Tabletop Simulator, in the format that its knowledge
// base describes under "Save File Format" and "Custom Deck".

import { canvasOf, DOTS_A_MM, jpegOf } from "./images.js";

/** @import { Piece } from "./pieces.js" */
/** @typedef {(piece: Piece) => Promise<HTMLCanvasElement>} Draw with no bleed */
/** @typedef {{ name: string, input: Blob | string }} File */

const LONGEST_SIDE = 4096; // This limits a sheet, in pixels.
const MOST = { columns: 10, rows: 7 };
const FEWEST = 2; // A sheet has at least this many columns, and as many rows.
const PRIME = 2 ** 44 - 17;

/**
 * Name an image by its contents, because the game caches each by its address.
 * @param {string} stem
 * @param {HTMLCanvasElement} canvas
 */
async function imageFile(stem, canvas) {
  const input = await jpegOf(canvas);
  // The browser's own digests are missing where the site has no HTTPS, as on a home network.
  const bytes = new Uint8Array(await input.arrayBuffer());
  const hash = bytes.reduce((sum, byte) => (sum * 257 + byte) % PRIME, 0);
  return { name: `${stem}-${hash.toString(16)}.jpg`, input };
}

/** @param {string} folder A web address, or a folder on the player's computer. */
function addressOf(folder) {
  const path = folder.trim().replace(/^"|"$/g, "").replaceAll("\\", "/").replace(/\/*$/, "/");
  return /^(https?|file):/i.test(path) ? path : `file:///${path.replace(/^\//, "")}`;
}

/**
 * @param {number} x
 * @param {number} scale
 */
const transform = (x, scale) => ({
  ...{ posX: x, posY: 1, posZ: 0, rotX: 0, rotY: 180, rotZ: 0 },
  ...{ scaleX: scale, scaleY: 1, scaleZ: scale },
});

/**
 * Make one deck for each kind of piece.
 * @param {{ back: Piece, fronts: Piece[] }[]} kinds
 * @param {Draw} draw
 * @param {{ name: string, stem: string, folder: string, cardHeight: number }} about
 * @returns {Promise<File[]>}
 */
export async function simulatorFiles(kinds, draw, { name, stem, folder, cardHeight }) {
  /** @type {File[]} */
  const files = [];
  const objects = [];
  let [number, x] = [0, 0];
  for (const { back, fronts } of kinds) {
    const { width, height } = back.size;
    const dots = Math.min(DOTS_A_MM, LONGEST_SIDE / FEWEST / Math.max(width, height));
    const cell = { width: Math.floor(width * dots), height: Math.floor(height * dots) };
    const across = Math.min(Math.floor(LONGEST_SIDE / cell.width), MOST.columns);
    const down = Math.min(Math.floor(LONGEST_SIDE / cell.height), MOST.rows);
    const backFile = await imageFile(`${stem}-${back.kind}-back`, await draw(back));
    // The game gives every card one height, and a card's 88 mm are about 3 of its units.
    const Transform = transform(x + (1.5 * width) / cardHeight, height / cardHeight);
    x += (3 * width) / cardHeight + 0.6;
    const cards = [];
    for (let first = 0; first < fronts.length; first += across * down) {
      const some = fronts.slice(first, first + across * down);
      const NumWidth = Math.max(Math.min(some.length, across), FEWEST);
      const NumHeight = Math.max(Math.ceil(some.length / NumWidth), FEWEST);
      const sheet = canvasOf(NumWidth * cell.width, NumHeight * cell.height);
      for (const [n, piece] of some.entries()) {
        const [left, top] = [(n % NumWidth) * cell.width, Math.floor(n / NumWidth) * cell.height];
        sheet.getContext("2d")?.drawImage(await draw(piece), left, top, cell.width, cell.height);
      }
      const faces = await imageFile(`${stem}-${back.kind}`, sheet);
      const [FaceURL, BackURL] = [faces, backFile].map((file) => addressOf(folder) + file.name);
      number += 1;
      // With BackIsHidden, the sheet's last place is an ordinary card.
      const custom = {
        FaceURL,
        BackURL,
        NumWidth,
        NumHeight,
        BackIsHidden: true,
        UniqueBack: false,
      };
      for (const [n, piece] of some.entries()) {
        const card = { Name: "Card", Transform, Nickname: piece.name, CardID: 100 * number + n };
        cards.push(...Array(piece.copies).fill({ ...card, CustomDeck: { [number]: custom } }));
      }
      files.push(faces);
    }
    files.push(backFile);
    const deck = {
      ...{ Name: "DeckCustom", Transform, Nickname: back.name, ContainedObjects: cards },
      DeckIDs: cards.map((card) => card.CardID),
      CustomDeck: Object.assign({}, ...cards.map((card) => card.CustomDeck)),
    };
    objects.push(cards.length > 1 ? deck : cards[0]); // A deck must have at least two cards.
  }
  const saved = JSON.stringify({ SaveName: name, ObjectStates: objects }, null, 2);
  return [{ name: `${stem}.json`, input: saved }, ...files];
}
