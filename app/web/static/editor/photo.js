/** Shrinking, turning and straightening a photo of a board. */

import { middleOf } from "../lib/geometry.js";

const LONGEST = 1400;

/** @param {number} width @param {number} height */
function blankCanvas(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/** A JPEG data URL, small enough to keep in a draft. @param {Blob} file */
export async function shrinkPhoto(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.round(side * scale));
  const context = blankCanvas(width, height);
  context.drawImage(picture, 0, 0, width, height);
  return { url: context.canvas.toDataURL("image/jpeg", 0.85), width, height };
}

/** A photo after some quarter turns clockwise. With none, it is the same address. @param {string} url @param {number} turns */
export async function turnPhoto(url, turns) {
  if (!url || !turns) return url;
  const picture = Object.assign(new Image(), { src: url });
  await picture.decode();
  const { width, height } = picture;
  const context = turns % 2 ? blankCanvas(height, width) : blankCanvas(width, height);
  context.translate(context.canvas.width / 2, context.canvas.height / 2);
  context.rotate((turns * Math.PI) / 2);
  context.drawImage(picture, -width / 2, -height / 2);
  return context.canvas.toDataURL("image/jpeg", 0.9);
}

/** Four points given in any order, clockwise from the top left. @param {Point[]} points */
export function clockwise(points) {
  const [x, y] = middleOf(points);
  const round = [...points].sort((a, b) => Math.atan2(a[1] - y, a[0] - x) - Math.atan2(b[1] - y, b[0] - x));
  const first = round.indexOf(round.reduce((best, next) => (next[0] + next[1] < best[0] + best[1] ? next : best)));
  return [...round.slice(first), ...round.slice(0, first)];
}

/** The projective map from the unit square to four corners. @param {Point[]} corners */
export function projection([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sx * (y3 - y2) - (x3 - x2) * sy) / determinant;
  const k = ((x1 - x2) * sy - sx * (y1 - y2)) / determinant;
  return (/** @type {number} */ u, /** @type {number} */ v) => {
    const depth = g * u + k * v + 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + k * x3) * v + x0) / depth,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + k * y3) * v + y0) / depth,
    ];
  };
}

/** @param {string} url @param {Point[]} corners @param {number} columns @param {number} rows */
export async function straightenPhoto(url, corners, columns, rows) {
  const picture = Object.assign(new Image(), { src: url });
  await picture.decode();
  const source = blankCanvas(picture.width, picture.height);
  source.drawImage(picture, 0, 0);
  const from = new Uint32Array(source.getImageData(0, 0, picture.width, picture.height).data.buffer);
  const square = Math.floor(LONGEST / Math.max(columns, rows));
  const flat = new ImageData(columns * square, rows * square);
  const to = new Uint32Array(flat.data.buffer);
  const project = projection(clockwise(corners));
  for (let index = 0; index < to.length; index++) {
    const [column, line] = [index % flat.width, Math.floor(index / flat.width)];
    const [x, y] = project((column + 0.5) / flat.width, (line + 0.5) / flat.height);
    if (x >= 0 && x < picture.width) to[index] = from[Math.floor(y) * picture.width + Math.floor(x)] ?? 0;
  }
  const result = blankCanvas(flat.width, flat.height);
  result.putImageData(flat, 0, 0);
  return result.canvas.toDataURL("image/jpeg", 0.8);
}

/** @param {string} url A data URL. */
export const bytesOf = (url) => new Blob([Uint8Array.from(atob(url.split(",")[1]), (char) => char.charCodeAt(0))]);
