/** The editor's drawings of a photo: as it was taken, and straightened under the grid. */

import { handles } from "../board/drawing.js";
import { svg } from "../lib/dom.js";
import { clockwise, projection } from "./photo.js";

/** A photo that fills a box once it has had some quarter turns. @param {string} href @param {number} turns @param {Point} box */
function image(href, turns, [across, down]) {
  const [width, height] = turns % 2 ? [down, across] : [across, down];
  const transform = `translate(${across / 2} ${down / 2}) rotate(${90 * turns}) translate(${-width / 2} ${-height / 2})`;
  return href && svg("image", { class: "photo", href, width, height, transform, preserveAspectRatio: "none" });
}

/** @param {DraftBoard} board @param {(across: number, down: number) => number[]} place Takes fractions of each side. */
function gridLines({ columns, rows }, place) {
  const lines = [
    ...Array.from({ length: columns + 1 }, (_, x) => `M${place(x / columns, 0)}L${place(x / columns, 1)}`),
    ...Array.from({ length: rows + 1 }, (_, y) => `M${place(0, y / rows)}L${place(1, y / rows)}`),
  ];
  return lines.join("");
}

/** Once it has four corners the grid shows on it, so that a wrong count is seen at once. @param {Draft} draft @param {string} photo */
export function asTaken({ board, corners, size, takenTurns }, photo) {
  const round = clockwise(corners.length ? corners : [[0, 0]]);
  const lines = corners.length === 4 ? gridLines(board, projection(round)) : "";
  return [
    image(photo, takenTurns, size),
    !/NaN|Inf/.test(lines) && svg("path", { class: "counted", d: lines }),
    svg("polygon", { class: "handle outline", points: round.join(" ") }),
    ...handles(corners, Math.max(...size) / 50),
  ];
}

/** @param {Draft} draft @param {string} photo */
export function backdrop({ board, flatTurns }, photo) {
  const [width, height] = [board.columns * 100, board.rows * 100];
  const lines = gridLines(board, (across, down) => [across * width, down * height]);
  return [image(photo, flatTurns, [width, height]), svg("path", { class: "cells", d: lines })];
}
