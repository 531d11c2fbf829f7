/** The figures on the board, with the labels that must keep clear of them. They are laid out again at each zoom. */

import { replace, svg } from "../lib/dom.js";
import { distance, middleOf } from "../lib/geometry.js";
import { whereIs } from "./locations.js";
import { fanOut, Room } from "./spacing.js";
import { token, tokenStyle } from "./tokens.js";

/** A token's radius in board units, and its least in pixels where it may be drawn larger than it is. */
const RADIUS = 37;
const SMALLEST = 11;
const LETTER = 7;
const WALK_MS = 600;

export class Figures {
  element = svg("g");
  labels = svg("g");
  /** @type {Drawn[]} Figures that wait together share a token. */ drawn = [];
  /** @type {Map<string, SVGGElement>} */ #tokens = new Map();
  #leaders = svg("g");
  #held = "";

  /** @param {import("./camera.js").Camera} camera */
  constructor(camera) {
    this.camera = camera;
    this.element.append(this.#leaders);
  }

  /** @param {Board} board @param {Scene} scene @param {Overlay} overlay */
  draw(board, scene, overlay) {
    const { camera } = this;
    const together = (/** @type {Figure} */ figure) =>
      figure.at ? [figure] : scene.figures.filter((other) => !other.at && distance(other.xy, figure.xy) === 0);
    const leads = (/** @type {Figure[]} */ group) => group.find(({ id }) => id === overlay.selected) ?? group[0];
    const mayGrow = Boolean(board.shared || board.free);
    const discs = scene.figures
      .filter((figure) => leads(together(figure)) === figure)
      .map((figure) => {
        const r = RADIUS * (figure.scale ?? 1) * camera.scale;
        return { figure, xy: camera.inFrame(figure.xy), r: mayGrow ? Math.max(SMALLEST, r) : r };
      });
    const solid = discs.filter(({ figure }) => !figure.template);
    if (mayGrow) fanOut(solid);
    this.drawn = discs.map(({ figure, xy, r }) => ({ figure, xy: camera.fromFrame(xy), r }));

    for (const [id, element] of this.#tokens) {
      if (this.drawn.some(({ figure }) => figure.id === id)) continue;
      element.remove();
      this.#tokens.delete(id);
    }
    for (const { figure, xy, r } of this.drawn) {
      const element = this.#tokens.get(figure.id) ?? svg("g", { "data-figure": figure.id });
      element.setAttribute("class", tokenStyle(figure) + (figure.id === overlay.selected ? " selected" : ""));
      if (figure.id !== this.#held) element.style.transform = place(xy);
      const angle = board.facings[figure.facing];
      replace(element, svg("g", { class: "pixels" }, ...token(figure, r, angle, together(figure).length)));
      if (!this.#tokens.has(figure.id)) this.element[figure.template ? "prepend" : "append"](element);
      this.#tokens.set(figure.id, element);
    }
    const isAstray = (/** @type {Drawn} */ { figure, xy, r }) =>
      distance(xy, figure.xy) * camera.scale > (board.free ? r / 2 : 1.5 * r);
    replace(this.#leaders, ...this.drawn.filter(isAstray).map(leader));
    replace(this.labels, ...this.#labels(board, overlay, new Room(solid)));
  }

  /** The orders' numbers, the odds, the states, and as many of the terrain's heights and names as fit. @param {Board} board @param {Overlay} overlay @param {Room} room */
  #labels(board, { passages = [], tags = {} }, room) {
    /** @param {string} style @param {string} text @param {Point} xy @param {number} reach */
    const label = (style, text, xy, reach) => {
      /** @type {Point} */ const size = [Math.max(18, LETTER * text.length + 12), 18];
      const offset = room.take(this.camera.inFrame(xy), size, reach);
      if (!offset) return null;
      const box = { x: -size[0] / 2, y: -size[1] / 2, width: size[0], height: size[1], rx: 9 };
      const words = svg("g", { transform: `translate(${offset})` }, svg("rect", box), svg("text", {}, text));
      const pinned = svg("g", { class: "upright pixels" }, words);
      return svg("g", { class: `label ${style}`, transform: `translate(${xy})` }, pinned);
    };
    // Where figures share a location, a number at its middle would seem to be on one that stayed there.
    const start = (/** @type {string[]} */ [from, to = from]) =>
      middleOf([whereIs(board, from), whereIs(board, board.shared ? to : from)]);
    const told = passages.map(({ text }) => text).join();
    const landmarks = Object.entries(board.free?.landmarks ?? {});
    landmarks.sort((a, b) => Number(told.includes(b[0])) - Number(told.includes(a[0])));
    return [
      ...passages.map(({ number, route }) => Boolean(number) && label("step", String(number), start(route), 80)),
      ...this.drawn.map(({ figure, xy, r }) => tags[figure.id] && label("tag", tags[figure.id], xy, r + 32)),
      ...this.drawn.map(({ figure, xy, r }) => stateOf(figure) && label("state", stateOf(figure), xy, r + 24)),
      ...(board.free?.notes ?? []).map(([text, xy]) => label("note", text, xy, 16)),
      ...landmarks.map(([name, xy]) => label("landmark", name, xy, told.includes(name) ? 32 : 20)),
    ];
  }

  /** Show each order's figure walking its route, unless the player prefers less motion. @param {Board} board @param {Passage[]} passages */
  walk(board, passages) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const moves = passages.filter(({ route, mine }) => route.length > 1 && !mine);
    for (const [index, { figure, route }] of moves.entries()) {
      const end = this.drawn.find((drawn) => drawn.figure.id === figure && drawn.figure.at === route.at(-1));
      const points = route.slice(0, -1).map((name) => whereIs(board, name));
      const frames = end ? [...points, end.xy].map((xy) => ({ transform: place(xy) })) : [];
      const timing = { duration: WALK_MS, delay: 120 * index, easing: "ease-in-out" };
      if (end) this.#tokens.get(figure)?.animate(frames, { ...timing, fill: "backwards" });
    }
  }

  /** Have a token follow a finger, and lift it above the rest. @param {string} id @param {Point} xy */
  hold(id, xy) {
    const element = this.#tokens.get(id);
    if (element && this.#held !== id) this.element.append(element);
    this.#held = id;
    element?.style.setProperty("transform", place(xy));
  }

  /** Set the held token down. It stays there until the next drawing. @param {Point} xy */
  release(xy) {
    this.hold(this.#held, xy);
    this.#held = "";
  }
}

/** What is written beside a figure on a free table: the height that it stands at, and its states. @param {Figure} figure */
const stateOf = ({ level, states = [] }) => [...(level ? [`↑${level}″`] : []), ...states].join(" ");

const place = (/** @type {Point} */ [x, y]) => `translate(${x}px, ${y}px)`;

/** A line from a token that has been moved aside to where its figure stands. @param {Drawn} drawn */
const leader = ({ figure, xy }) => svg("path", { class: "leader", d: `M${xy}L${figure.xy}` });
