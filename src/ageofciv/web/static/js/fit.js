// On a wide screen the whole table should be in view. Wordy cards make it scale down until it is.

const STEP = 0.02;
const SMALLEST = 0.8;
const ROUNDING_PX = devicePixelRatio % 1 ? 1 : 0;
const root = document.documentElement;

let scale = 1;

/** It never grows back in play, so that the table keeps still. */
export function fit() {
  if (!matchMedia("(width >= 64rem)").matches) return;
  while (document.body.offsetHeight > innerHeight + ROUNDING_PX && scale > SMALLEST) {
    scale -= STEP;
    root.style.setProperty("--fit", String(scale));
  }
}

function fitAfresh() {
  scale = 1;
  root.style.removeProperty("--fit");
  fit();
}

addEventListener("resize", fitAfresh);
document.fonts.addEventListener("loadingdone", fitAfresh);
fit();
