// A printed piece has a fixed size, so long text is made smaller until it fits.

import { all, byId } from "./dom.js";

const SMALLEST_PX = 3;

// Not every browser fetches a lazy picture in order to print it.
const pictures = [...document.images].map((picture) => {
  picture.loading = "eager";
  return picture.decode();
});
const isReady = Promise.allSettled([document.fonts.ready, ...pictures]);

byId("print").addEventListener("click", () => isReady.then(() => print()));

await document.fonts.ready;
for (const piece of all("[data-fit]")) {
  const boxes = [piece, ...all(".card, section", piece)];
  let size = Number.parseFloat(getComputedStyle(piece).fontSize);
  while (size > SMALLEST_PX && boxes.some((box) => box.scrollHeight > box.clientHeight + 1)) {
    size *= 0.93;
    piece.style.fontSize = `${size}px`;
  }
}
document.body.dataset.fitted = "true";
