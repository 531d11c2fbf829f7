/** The view of the board: its centre, its zoom and its rotation. */

import { clamp } from "../lib/geometry.js";

const CLOSEST = 1.2;
/** The closest that it goes by itself, at which a square is a comfortable target. */
const COMFORTABLE = 0.48;
/** From here on two letters fit on a token, and a board that fits is shown whole. */
const LEGIBLE = 0.28;
const MARGIN = 110;

export class Camera {
  /** @type {Point} */ centre = [0, 0];
  #size = [0, 0];
  scale = 0.2;
  degrees = 0;
  /** How large the board's locations are, next to a square. It need not go as close to larger ones. */
  roominess = 1;
  /** @type {Point[]} */ corners = [];
  /** @type {Point[] | null} What it keeps in view, until the player moves it. */ subject = [];
  /** Called whenever the view has changed. */
  moved = () => {};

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
    const close = Math.max(whole.scale, Math.min(part.scale, COMFORTABLE / this.roominess));
    this.scale = whole.scale > LEGIBLE / this.roominess ? whole.scale : close;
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

  /** Frame some points, but hold still if they are all in view and can be read. @param {Point[]} points */
  keepInView(points) {
    const { width, height } = this.frame.getBoundingClientRect();
    const edge = 50 * this.scale;
    const isInView = (/** @type {Point} */ [x, y]) => Math.min(x, y, width - x, height - y) >= edge;
    const needed = Math.min(LEGIBLE / this.roominess, this.#fit(points, MARGIN).scale);
    const isSettled = width > 0 && this.scale >= 0.95 * needed && points.map((xy) => this.inFrame(xy)).every(isInView);
    if (!isSettled && (points.length || !width)) this.show(points);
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

  /** The board's point that is at a point of the screen. @param {Point} screen */
  toBoard([x, y]) {
    const box = this.frame.getBoundingClientRect();
    return this.fromFrame([x - box.x, y - box.y]);
  }

  /** A point of the board, in pixels from the frame's corner. @param {Point} point @returns {Point} */
  inFrame(point) {
    const { x, y } = new DOMPoint(...point).matrixTransform(this.#matrix());
    return [x, y];
  }

  /** @param {Point} pixels @returns {Point} */
  fromFrame(pixels) {
    const { x, y } = new DOMPoint(...pixels).matrixTransform(this.#matrix().inverse());
    return [x, y];
  }

  #matrix() {
    const centred = new DOMMatrix().translate(this.#size[0] / 2, this.#size[1] / 2);
    return centred.rotate(this.degrees).scale(this.scale).translate(-this.centre[0], -this.centre[1]);
  }

  apply() {
    const { width, height } = this.frame.getBoundingClientRect();
    this.#size = [width, height];
    this.world.setAttribute("transform", String(this.#matrix()));
    this.frame.classList.toggle("near", this.scale > LEGIBLE / this.roominess);
    this.frame.classList.toggle("close", this.scale >= COMFORTABLE);
    this.frame.style.setProperty("--px", String(1 / this.scale));
    document.documentElement.style.setProperty("--turn", `${this.degrees}deg`);
    this.moved();
  }
}
