// Draws a picture of a player's game to share, with their civilizations in order, and their score.
// Others have yet to play a shared deal, so its picture has the points of each round instead.

import { byId } from "../../dom.js";
import { _, face } from "../core/faces.js";
import { onAction } from "../core/input.js";
import { empireOf, playerOf } from "../core/state.js";
import { change, store } from "../core/store.js";
import { currentView } from "../core/view.js";

/** @import { State } from "../types.js" */

export const SIZE = { width: 1200, height: 630 };
const CARD = { width: 340, height: 300, top: 140, gap: 40 };
const BAR = { width: 100, height: 240, gap: 24 };

/**
 * @param {State} s
 * @param {number} seat
 */
export function storyOf(s, seat) {
  const { points } = playerOf(s, seat);
  if (s.table.has_shared_deal) return _("{points} points. Can you beat that?", { points });
  const civs = empireOf(s, seat)
    .civs.map((id) => face(id).name)
    .join(" → ");
  return _("{civs}, {points} points", { civs, points });
}

const canvas = () => /** @type {HTMLCanvasElement} */ (byId("picture"));

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} gains
 */
function drawBars(pen, gains) {
  const [step, foot] = [BAR.width + BAR.gap, CARD.top + CARD.height];
  const left = (SIZE.width - gains.length * step + BAR.gap) / 2;
  Object.assign(pen, { font: "700 36px sans-serif", fillStyle: "#d9b25a", textAlign: "center" });
  for (const [n, gain] of gains.entries()) {
    const height = 4 + (BAR.height * Math.max(gain, 0)) / Math.max(...gains, 1);
    pen.fillRect(left + n * step, foot - height, BAR.width, height);
    pen.fillText(String(gain), left + n * step + BAR.width / 2, foot - height - 12);
  }
}

async function paint() {
  const { s, me } = currentView();
  const civs = s.table.has_shared_deal ? [] : empireOf(s, me).civs.map(face);
  const images = civs.map(({ picture }) => Object.assign(new Image(), { src: picture }));
  await Promise.allSettled(images.map((image) => image.decode()));
  const pen = store.dialog?.kind === "picture" && canvas().getContext("2d");
  if (!pen) return;
  const serif = getComputedStyle(document.body).getPropertyValue("--serif");
  /** @type {(text: string, y: number, size: number, colour: string) => void} */
  const write = (text, y, size, colour) => {
    Object.assign(pen, { font: `700 ${size}px ${serif}`, fillStyle: colour, textAlign: "center" });
    pen.fillText(text, SIZE.width / 2, y, SIZE.width - 80);
  };
  const felt = pen.createRadialGradient(600, 280, 100, 600, 280, 750);
  felt.addColorStop(0, "#24453f");
  felt.addColorStop(1, "#0d1b1a");
  pen.fillStyle = felt;
  pen.fillRect(0, 0, SIZE.width, SIZE.height);
  Object.assign(pen, { strokeStyle: "#d9b25a", lineWidth: 4 });
  pen.strokeRect(16, 16, SIZE.width - 32, SIZE.height - 32);
  const left = (SIZE.width - civs.length * (CARD.width + CARD.gap) + CARD.gap) / 2;
  for (const [n, image] of images.entries()) {
    const x = left + n * (CARD.width + CARD.gap);
    const width = (CARD.height * image.naturalWidth) / image.naturalHeight;
    const box = new Path2D();
    box.rect(x, CARD.top, CARD.width, CARD.height);
    pen.save();
    pen.clip(box);
    if (width) pen.drawImage(image, x + (CARD.width - width) / 2, CARD.top, width, CARD.height);
    pen.restore();
    pen.stroke(box);
  }
  const gains = s.result?.by_round.map(({ points }) => points[me] ?? 0) ?? [];
  if (s.table.has_shared_deal) drawBars(pen, gains);
  write("Age of Civilization", 98, 58, "#e8c672");
  write(storyOf(s, me), 520, 56, "#fbf3dd");
  write(`ageofciv · ${_("Unofficial, with card values of our own")}`, 582, 26, "#b9c7bd");
}

async function share() {
  const { s, me } = currentView();
  const blob = await new Promise((resolve) => canvas().toBlob(resolve));
  const files = [new File([blob], "ageofciv.png", { type: "image/png" })];
  if (navigator.canShare?.({ files }))
    return navigator.share({ files, text: storyOf(s, me) }).catch(() => null);
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: "ageofciv.png" }).click();
}

onAction({
  picture: () => {
    change({ dialog: { kind: "picture" } });
    return paint();
  },
  "share-picture": share,
});
