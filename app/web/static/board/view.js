/** The board on screen: it draws a scene, and says what was tapped or dragged. */

import { iconButton } from "../lib/buttons.js";
import { h, replace, svg } from "../lib/dom.js";
import { distance } from "../lib/geometry.js";
import { Camera } from "./camera.js";
import { figureToken, fixtures, ground, highlights, label, patterns, rangeRings, routeArrows } from "./drawing.js";
import { listenForGestures } from "./gestures.js";
import { locate, pointAt, whereIs } from "./locations.js";

/** Half of a 44-pixel target. */
const FINGER = 22;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

const PROBE = document.createElement("canvas").getContext("2d");

/** A camera's picture, under `tools` and a button that shows all of it. @param {Camera} camera @param {Node[]} tools */
export function boardFrame(camera, ...tools) {
  const fit = iconButton("fit", "Show the whole board", () => camera.show([]));
  return h("div", { class: "board-frame" }, camera.frame, h("div", { class: "board-tools" }, ...tools, fit));
}

export class BoardView {
  /** @type {BoardHandlers} */ handlers = {};
  /** @type {Figure[]} Those that are drawn. Figures that wait together share a token. */ figures = [];
  /** @type {Map<string, SVGGElement>} */ #tokens = new Map();
  /** @type {Record<string, string>} */ #lit = {};
  #cursorAt = "";
  #layers = { ground: svg("g"), fixtures: svg("g"), under: svg("g"), figures: svg("g"), over: svg("g") };
  #cursor = svg("path", { class: "cursor" });
  #tape = svg("g");
  #spoken = h("p", { class: "unseen", "aria-live": "polite" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.board = stage.boards[0];
    const world = svg("g", { class: "world" }, ...Object.values(this.#layers), this.#cursor, this.#tape);
    const help = "Board. Arrow keys move a cursor, Enter taps, a digit taps a figure there, plus and minus zoom.";
    const attributes = { class: "board", tabindex: 0, role: "application", "aria-label": help };
    this.frame = svg("svg", { ...attributes, keydown: (event) => this.#pressKey(event) }, ...patterns(), world);
    this.camera = new Camera(this.frame, world);
    const rotate = iconButton("rotate", "Turn the board", () => this.camera.snapRotation(1));
    this.element = boardFrame(this.camera, rotate);
    this.element.append(this.#spoken);
    listenForGestures(this.frame, this.camera, { tap: (at) => this.#tap(at), grab: (at) => this.#grab(at) });
  }

  /** @param {Scene} scene @param {Overlay} overlay */
  show(scene, { passages = [], lit = {}, selected = "", tags = {}, rings: inches = [] } = {}) {
    const board = this.stage.boards[scene.map];
    if (board !== this.board || !this.#layers.ground.firstChild) {
      this.board = board;
      this.camera.corners = board.corners;
      replace(this.#layers.ground, ...ground(board));
    }
    const { under, over } = routeArrows(board, passages);
    this.#lit = lit;
    const picked = scene.figures.find(({ id }) => id === selected);
    replace(
      this.#layers.fixtures,
      ...highlights(board, lit),
      ...fixtures(board, scene),
      ...rangeRings(board, picked, inches),
    );
    replace(this.#layers.under, ...under);
    replace(this.#layers.over, ...over);

    const together = (/** @type {Figure} */ figure) =>
      figure.at ? [figure] : scene.figures.filter((other) => !other.at && distance(other.xy, figure.xy) === 0);
    const leads = (/** @type {Figure[]} */ group) => group.find((figure) => figure.id === selected) ?? group[0];
    this.figures = scene.figures.filter((figure) => leads(together(figure)) === figure);
    for (const [id, element] of this.#tokens) {
      if (this.figures.some((figure) => figure.id === id)) continue;
      element.remove();
      this.#tokens.delete(id);
    }
    for (const figure of this.figures) {
      const element = this.#tokens.get(figure.id) ?? svg("g", { "data-figure": figure.id });
      const { mine, neutral, template } = figure;
      const styles = { token: true, mine, neutral, template, waiting: !figure.at, selected: figure === picked };
      for (const [style, on] of Object.entries(styles)) element.classList.toggle(style, Boolean(on));
      element.style.transform = `translate(${figure.xy[0]}px, ${figure.xy[1]}px) scale(${figure.scale ?? 1})`;
      replace(element, ...figureToken(board, figure, together(figure).length, tags[figure.id]));
      if (!this.#tokens.has(figure.id)) this.#layers.figures[figure.template ? "prepend" : "append"](element);
      this.#tokens.set(figure.id, element);
    }
  }

  /** The points that some passages are about. @param {Passage[]} passages */
  pointsOf(passages) {
    const names = passages.flatMap(({ route, sight, deaths, arrivals }) => [route, ...sight, deaths, arrivals].flat());
    return names.flatMap((name) => (locate(this.board, name) ? [whereIs(this.board, name)] : []));
  }

  /** @param {Point} at */
  #nearestLocation(at) {
    if (this.board.free) return pointAt(this.board.free, at);
    const contains = (/** @type {string} */ d) => PROBE?.isPointInPath(new Path2D(d), ...at);
    if (this.board.shared)
      return Object.keys(this.board.locations).find((name) => contains(this.board.locations[name].path)) ?? null;
    const [name, { xy }] = Object.entries(this.board.locations).reduce((best, next) =>
      distance(next[1].xy, at) < distance(best[1].xy, at) ? next : best,
    );
    return distance(xy, at) <= Math.max(75, FINGER / this.camera.scale) ? name : null;
  }

  /** The nearest thing within a finger's width. A bare location yields to anything else. @param {Point} at */
  #hit(at) {
    const reach = Math.max(50, FINGER / this.camera.scale);
    const location = this.#nearestLocation(at);
    if (this.board.shared || this.board.free) return this.#hitAmongFigures(at, location);
    const large = this.#figuresOn(location ?? "").find(({ covers }) => covers);
    if (large && !(String(location) in this.#lit)) return { figure: large };
    const bare = location && !this.figures.some((figure) => figure.at === location) ? location : null;
    /** @type {[Hit, Point][]} */ const near = this.figures.map((figure) => [{ figure }, figure.xy]);
    for (const [door, { xy }] of Object.entries(this.board.doors)) near.push([{ door }, xy]);
    const inside = bare && distance(this.board.locations[bare].xy, at) < 25;
    if (bare && (inside || bare in this.#lit)) near.push([{ location: bare }, this.board.locations[bare].xy]);
    const [first] = near
      .filter(([, xy]) => distance(xy, at) <= reach)
      .sort((a, b) => distance(a[1], at) - distance(b[1], at));
    return first?.[0] ?? (bare ? { location: bare } : null);
  }

  /** What is at a point where figures share locations, so that the ground between them is a target too. @param {Point} at @param {string | null} location */
  #hitAmongFigures(at, location) {
    const finger = (0.7 * FINGER) / this.camera.scale;
    /** @type {[Hit, Point, number][]} */ const things = this.figures.map((figure) => [
      { figure },
      figure.xy,
      figure.template ? 0 : 44 * (figure.scale ?? 1),
    ]);
    // A gate is worked through its mission's own skill, and would only get in a finger's way.
    for (const [door, { xy }] of this.board.free ? [] : Object.entries(this.board.doors))
      things.push([{ door }, xy, 36]);
    const near = things.filter(([, xy, radius]) => distance(xy, at) <= Math.max(radius, finger));
    return near.sort((a, b) => distance(a[1], at) - distance(b[1], at))[0]?.[0] ?? (location ? { location } : null);
  }

  /** @param {Point} at */
  #tap(at) {
    const hit = this.#hit(at);
    if (hit) this.handlers.tap?.(hit);
  }

  /** @param {Point} from */
  #grab(from) {
    const reach = (/** @type {Figure} */ { template, scale = 1 }) =>
      Math.max(50 * (template ? 1 : Math.max(1, scale)), FINGER / this.camera.scale);
    const [figure] = this.figures
      .filter((figure) => this.handlers.canDrag?.(figure) && distance(figure.xy, from) <= reach(figure))
      .sort((a, b) => distance(a.xy, from) - distance(b.xy, from));
    const element = figure && this.#tokens.get(figure.id);
    if (!element) return null;
    this.camera.subject = null; // the board must not slide under the finger
    this.handlers.lift?.(figure);
    element.classList.add("held");
    const put = (/** @type {Point} */ [x, y]) =>
      element.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${figure.scale ?? 1})`);
    // A large figure is held by its middle, but goes by the location that it is `at`.
    const [ax, ay] = figure.covers && figure.at && !figure.hull ? this.board.locations[figure.at].xy : figure.xy;
    const under = (/** @type {Point} */ [x, y]) =>
      this.#nearestLocation([x + ax - figure.xy[0], y + ay - figure.xy[1]]);
    return {
      move: (/** @type {Point} */ at) => {
        put(at);
        this.#moveCursor(under(at) ?? "");
        if (this.board.free)
          replace(
            this.#tape,
            label(at, `${(distance(at, figure.xy) / this.board.free.inch).toFixed(1)}″`, "tape", -110),
          );
      },
      end: (/** @type {Point | null} */ at) => {
        const location = at && under(at);
        element.classList.remove("held");
        this.#moveCursor("");
        replace(this.#tape);
        const moved = location && location !== figure.at;
        put(moved ? whereIs(this.board, location) : figure.xy);
        if (moved) this.handlers.drop?.(figure, location);
      },
    };
  }

  /** @param {string} location */
  #moveCursor(location) {
    this.#cursorAt = location;
    this.#cursor.setAttribute("d", locate(this.board, location)?.path ?? "");
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const box = this.frame.getBoundingClientRect();
    /** @type {Point} */ const middle = [box.x + box.width / 2, box.y + box.height / 2];
    const here = locate(this.board, this.#cursorAt)?.xy;
    const zoom = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 }[event.key];
    const figure = this.#figuresOn(this.#cursorAt)[Number(event.key) - 1];
    if (zoom) this.camera.drag(this.camera.centre, middle, zoom);
    else if (event.key in ARROWS) this.#stepCursor(here, ARROWS[event.key], middle);
    else if (event.key === "Enter" && here)
      this.board.shared ? this.handlers.tap?.({ location: this.#cursorAt }) : this.#tap(here);
    else if (figure) this.handlers.tap?.({ figure });
    else if (event.key === "d" && here) {
      const door = Object.keys(this.board.doors).find((name) =>
        this.board.doors[name].between.includes(this.#cursorAt),
      );
      if (door) this.handlers.tap?.({ door });
    } else return;
    event.preventDefault();
  }

  /** @param {Point | undefined} here @param {Point} way @param {Point} middle */
  #stepCursor(here, [dx, dy], middle) {
    const [from, to] = [this.camera.toBoard(middle), this.camera.toBoard([middle[0] + dx, middle[1] + dy])];
    const [wx, wy] = [0, 1].map((axis) => (to[axis] - from[axis]) * this.camera.scale);
    const origin = here ?? this.figures.find((figure) => figure.mine)?.xy ?? from;
    const { free } = this.board;
    const inchOn = free && pointAt(free, here ? [here[0] + wx * free.inch, here[1] + wy * free.inch] : origin);
    const locations = inchOn ? { [inchOn]: { xy: whereIs(this.board, inchOn) } } : this.board.locations;
    const ranked = Object.entries(locations).flatMap(([name, { xy }]) => {
      const [x, y] = [xy[0] - origin[0], xy[1] - origin[1]];
      const ahead = x * wx + y * wy;
      return here && ahead < 1 ? [] : [{ name, xy, rank: Math.abs(ahead) + 4 * Math.abs(x * wy - y * wx) }];
    });
    const [next] = ranked.sort((a, b) => a.rank - b.rank);
    if (!next) return;
    this.#moveCursor(next.name);
    this.camera.drag(next.xy, middle);
    const titles = this.#figuresOn(next.name).map((figure) => figure.title);
    this.#spoken.textContent = titles.length ? `${next.name}: ${titles.join(", ")}` : next.name;
  }

  /** @param {string} location */
  #figuresOn(location) {
    return this.figures.filter(({ at, covers }) => at === location || covers?.includes(location));
  }
}
