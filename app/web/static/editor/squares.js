/** The names of squares, as in a spreadsheet. */

/** @param {number} x @returns {string} */
export const columnName = (x) =>
  (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));

export const squareName = (/** @type {number} */ x, /** @type {number} */ y) => `${columnName(x)}${y + 1}`;

/** @param {string} name @returns {Point} */
export function squareXY(name) {
  const letters = name.replace(/\d/g, "");
  return [
    [...letters].reduce((x, letter) => x * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    Number(name.slice(letters.length)) - 1,
  ];
}
