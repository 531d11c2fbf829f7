/** The words on a board that is being edited. They keep their size on screen, and never overlap. */

import { label } from "../board/drawing.js";
import { replace, svg } from "../lib/dom.js";
import { clamp } from "../lib/geometry.js";

/** The size of the letters and the height of a line, in pixels. */
const [SIZE, LINE] = [11.5, 15];
const RULER = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @typedef {{ x: number, y: number, width: number, height: number }} Box Its middle and its size, in pixels. */

const collide = (/** @type {Box} */ a, /** @type {Box} */ b) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height - 0.1;

export class Captions {
  element = svg("g", { class: "captions" });
  /** @type {Caption[]} */ #captions = [];
  #view = "";

  /** @param {import("../board/camera.js").Camera} camera */
  constructor(camera) {
    this.camera = camera;
    const moved = () => this.#view === `${camera.scale} ${camera.degrees}` || this.#layOut();
    new MutationObserver(moved).observe(camera.world, { attributes: true });
  }

  /** Those that come first get room first. One that finds none waits for a closer view. @param {Caption[]} captions */
  show(captions) {
    this.#captions = captions;
    this.#layOut();
  }

  #layOut() {
    const { scale, degrees, corners, frame } = this.camera;
    this.#view = `${scale} ${degrees}`;
    RULER.font = `700 ${SIZE}px ${getComputedStyle(frame).fontFamily || "sans-serif"}`;
    const toScreen = new DOMMatrix().rotate(degrees).scale(scale);
    const onScreen = (/** @type {Point} */ [x, y]) => toScreen.transformPoint({ x, y });
    const ends = corners.map(onScreen);
    /** A middle that keeps something of this size on the drawing. @param {"x" | "y"} axis @param {number} at @param {number} size */
    const inside = (axis, at, size) =>
      clamp(
        at,
        Math.min(...ends.map((end) => end[axis])) + size / 2,
        Math.max(...ends.map((end) => end[axis])) - size / 2,
      );
    /** @type {Box[]} */ const taken = [];
    const drawn = this.#captions.flatMap(({ text, near, style, lines: drops = [0, 1, -1] }) => {
      const lines = text.match(/\S.{0,10}(?!\S)|\S+/g) ?? [];
      const width = Math.max(...lines.map((line) => RULER.measureText(line).width)) + 4;
      const height = lines.length * LINE;
      const spots = near.map(onScreen);
      const box = drops
        .flatMap((drop) =>
          spots.map(({ x, y }) => ({
            x: inside("x", x, width),
            y: inside("y", y + drop * LINE, height),
            width,
            height,
          })),
        )
        .find((tried) => !taken.some((other) => collide(tried, other)));
      if (!box || !text) return [];
      taken.push(box);
      const { x, y } = toScreen.inverse().transformPoint({ x: box.x, y: box.y });
      return lines.map((line, row) => label([x, y], line, style, ((row + 0.5) * LINE - height / 2) / scale));
    });
    this.element.style.setProperty("--letters", `${SIZE / scale}px`);
    replace(this.element, ...drawn);
  }
}
