/** The view of the board: its centre, its zoom and its rotation. */

const CLOSEST = 1.2;

/** The closest that it goes by itself, at which a square is a comfortable target. */

import { clamp } from "../lib/geometry.js";

const COMFORTABLE = 0.52;
/** From here on the names of squares can be read, and a board that fits is shown whole. */
const LEGIBLE = 0.3;
const MARGIN = 130;

export class Camera {
  /** @type {Point} */ centre = [0, 0];
  scale = 0.2;
  degrees = 0;
  /** @type {Point[]} */ corners = [];
  /** @type {Point[] | null} What it keeps in view, until the player moves it. */ subject = [];

  /** @param {SVGSVGElement} frame @param {SVGGElement} world */
  constructor(frame, world) {
    this.frame = frame;
    this.world = world;
    new ResizeObserver(() => (this.subject ? this.show(this.subject) : this.apply())).observe(frame);
  }

  /** Frame some points, or with none the whole board. @param {Point[]} points */
  show(points) {
    this.subject = points;
    const whole = this.#fit(this.corners, 0);
    const part = points.length ? this.#fit(points, MARGIN) : whole;
    this.scale = whole.scale > LEGIBLE ? whole.scale : Math.max(whole.scale, Math.min(part.scale, COMFORTABLE));
    // Show as much of the board as possible, rather than the void beside it.
    const { width, height } = this.frame.getBoundingClientRect();
    const view = this.degrees % 180 ? [height, width] : [width, height];
    this.centre = /** @type {Point} */ (
      part.centre.map((wanted, axis) => {
        const slack = Math.max(0, (whole.size[axis] - view[axis] / this.scale) / 2);
        return clamp(wanted, whole.centre[axis] - slack, whole.centre[axis] + slack);
      })
    );
    this.apply();
  }

  /** @param {Point[]} points @param {number} margin */
  #fit(points, margin) {
    const { width, height } = this.frame.getBoundingClientRect();
    const spans = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
    const size = spans.map(([low, high]) => high - low + 2 * margin);
    const [across, down] = this.degrees % 180 ? [size[1], size[0]] : size;
    const scale = Math.min(width / across, height / down, CLOSEST) || 0.2;
    return { centre: spans.map(([low, high]) => (low + high) / 2 || 0), size, scale };
  }

  /** Zoom and turn, so that the board's point `held` ends up under `screen`. @param {Point} held @param {Point} screen */
  drag(held, screen, zoom = 1, turn = 0) {
    this.subject = null;
    this.scale = Math.min(CLOSEST, Math.max(this.#fit(this.corners, 0).scale / 2, this.scale * zoom));
    this.degrees += turn;
    const under = this.toBoard(screen);
    this.centre = /** @type {Point} */ (
      this.centre.map((now, axis) =>
        clamp(now + held[axis] - under[axis], this.corners[0][axis], this.corners[1][axis]),
      )
    );
    this.apply();
  }

  /** Turn to the nearest quarter turn, and then `quarters` more. */
  snapRotation(quarters = 0) {
    this.degrees = (Math.round(this.degrees / 90) + quarters) * 90;
    if (this.subject) this.show(this.subject);
    else this.apply();
  }

  /** @param {Point} screen @returns {Point} */
  toBoard([x, y]) {
    const box = this.frame.getBoundingClientRect();
    const offset = new DOMPoint(x - box.x - box.width / 2, y - box.y - box.height / 2);
    const turned = offset.matrixTransform(new DOMMatrix().rotate(-this.degrees).scale(1 / this.scale));
    return [this.centre[0] + turned.x, this.centre[1] + turned.y];
  }

  apply() {
    const { width, height } = this.frame.getBoundingClientRect();
    const [x, y] = this.centre;
    const view = `translate(${width / 2} ${height / 2}) rotate(${this.degrees}) scale(${this.scale})`;
    this.world.setAttribute("transform", `${view} translate(${-x} ${-y})`);
    this.frame.classList.toggle("near", this.scale > LEGIBLE);
    document.documentElement.style.setProperty("--turn", `${this.degrees}deg`);
  }
}
