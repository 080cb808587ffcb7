// Turns a piece into an image. The browser draws the same markup with the same styles, inside an SVG.
// Libraries that copy computed styles instead draw the cards wrongly: see docs/architecture.md.

/** @import { Piece } from "./pieces.js" */

const PX_A_MM = 96 / 25.4;
export const DOTS_A_MM = 300 / 25.4;
const SPRITE = "static/art/icons.svg";
// A PNG's header is followed by this chunk, with its checksum: 11,811 dots a metre, each way.
const PNG_HEADER_BYTES = 33;
const RESOLUTION = Uint8Array.from(atob("AAAACXBIWXMAAC4jAAAuIwF4pT92"), (letter) =>
  letter.charCodeAt(0),
);

/** @param {string} url */
async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/**
 * An SVG that is used as an image can load nothing, so it must hold all that it shows.
 * @param {string} url
 * @returns {Promise<string>}
 */
async function asData(url) {
  const [reader, blob] = [new FileReader(), await (await fetched(url)).blob()];
  return new Promise((resolve, reject) => {
    Object.assign(reader, { onload: () => resolve(String(reader.result)), onerror: reject });
    reader.readAsDataURL(blob);
  });
}

/** @param {CSSStyleSheet} sheet */
async function withFonts({ href }) {
  let text = href ? await (await fetched(href)).text() : "";
  for (const [path] of text.matchAll(/[^"]+\.woff2/g))
    text = text.replace(path, await asData(new URL(path, href ?? "").href));
  return text;
}

/** Returns a function that draws a piece at 300 dots an inch, with its bleed. */
export async function painter() {
  const style = document.createElement("style");
  style.textContent = (await Promise.all([...document.styleSheets].map(withFonts))).join("");
  const xml = new XMLSerializer();
  const sprite = await (await fetched(SPRITE)).text();
  const shared = `${xml.serializeToString(style)}<defs>${sprite.replaceAll('id="', 'id="icon-')}</defs>`;

  /**
   * @param {Piece} piece
   * @param {number} bleed
   */
  return async ({ node, size }, bleed) => {
    const copy = /** @type {HTMLElement} */ (node.cloneNode(true));
    copy.classList.add("always-light");
    // WebKit does not scale a foreignObject by a viewBox, so the piece itself is enlarged.
    const zoom = DOTS_A_MM / PX_A_MM;
    Object.assign(copy.style, { position: "relative", left: "0", top: "0", zoom });
    copy.lang = document.documentElement.lang;
    for (const picture of copy.querySelectorAll("img")) {
      picture.src = await asData(picture.src);
      picture.decoding = "sync";
    }
    // XML cannot hold a control character, and a name can.
    const markup = xml
      .serializeToString(copy)
      .replaceAll(`${SPRITE}#`, "#icon-")
      .replace(/\p{Cc}/gu, " ");
    const [width, height] = [size.width + 2 * bleed, size.height + 2 * bleed];
    const canvas = canvasOf(width * DOTS_A_MM, height * DOTS_A_MM);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${canvas.width}" height="${canvas.height}">
      ${shared}<foreignObject width="100%" height="100%">${markup}</foreignObject>
    </svg>`;
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    return canvas;
  };
}

/**
 * @param {number} width
 * @param {number} height
 */
export function canvasOf(width, height) {
  const size = { width: Math.round(width), height: Math.round(height) };
  return Object.assign(document.createElement("canvas"), size);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @returns {Promise<Blob>}
 */
const encoded = (canvas, type) =>
  new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error(type))), type, 0.92),
  );

/** @param {HTMLCanvasElement} canvas */
export const jpegOf = (canvas) => encoded(canvas, "image/jpeg");

/**
 * A canvas's own PNG does not say how large it is on paper.
 * @param {HTMLCanvasElement} canvas
 */
export async function pngOf(canvas) {
  const png = await encoded(canvas, "image/png");
  return new Blob([png.slice(0, PNG_HEADER_BYTES), RESOLUTION, png.slice(PNG_HEADER_BYTES)]);
}
