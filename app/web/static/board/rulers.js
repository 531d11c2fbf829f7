/** The names of the columns and rows, or the inches, along the top and the left of the board however it is moved. */

import { h, replace } from "../lib/dom.js";

/** Inches between a free table's lines. */
const INCHES = 4;
/** In pixels: the least between two names, and between a name and the ruler's end. */
const PITCH = 20;
const END = 8;

/** For each of a board's two axes, its names with their places along it. @param {Board} board @returns {[string, number][][]} */
function marksOf({ free, shared, locations }) {
  if (free)
    return free.size.map((side) =>
      Array.from({ length: side / free.inch / INCHES + 1 }, (_, n) => [String(n * INCHES), n * INCHES * free.inch]),
    );
  const squares = shared ? [] : Object.entries(locations);
  return [/^\D+/, /\d+$/].map((part, axis) =>
    [...new Map(squares.map(([name, { xy }]) => [name.match(part)?.[0] ?? "", xy[axis]]))].sort((a, b) => a[1] - b[1]),
  );
}

export class Rulers {
  elements = ["across", "down"].map((way) => h("div", { class: `ruler ${way}`, "aria-hidden": "true" }));
  /** @type {[string, number][][]} */ #marks = [[], []];
  /** @type {Set<string>} The names that the orders on show mention. They are never left out. */ #wanted = new Set();

  /** @param {Board} board */
  set board(board) {
    this.#marks = marksOf(board);
  }

  /** @param {string[]} locations */
  set wanted(locations) {
    this.#wanted = new Set(locations.flatMap((name) => name.match(/^([A-Z]+)(\d+)$/)?.slice(1) ?? []));
  }

  /** @param {import("./camera.js").Camera} camera */
  draw(camera) {
    const { width, height } = camera.frame.getBoundingClientRect();
    const isSideways = Math.abs(Math.round(camera.degrees / 90)) % 2;
    for (const [way, length] of [width, height].entries()) {
      const axis = way ^ isSideways;
      const marks = this.#marks[axis].map(([name, along]) => {
        const at = camera.inFrame(axis ? [camera.centre[0], along] : [along, camera.centre[1]])[way];
        return { name, at, isWanted: this.#wanted.has(name) };
      });
      const pitch = marks.some(({ name }) => name.length > 1) && !way ? PITCH : PITCH - 7;
      /** @type {typeof marks} */ const shown = [];
      for (const mark of marks.sort((a, b) => Number(b.isWanted) - Number(a.isWanted)))
        if (shown.every(({ at }) => Math.abs(at - mark.at) >= pitch)) shown.push(mark);
      const inView = shown.filter(({ at }) => at >= END && at <= length - END);
      const names = inView.map(({ name, at, isWanted }) => {
        const element = h("span", { class: isWanted && "wanted" }, name);
        element.style[way ? "top" : "left"] = `${at}px`;
        return element;
      });
      replace(this.elements[way], ...names);
    }
  }
}
