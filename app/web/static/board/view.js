/** The board on screen: it draws a scene, and says what was tapped or dragged. */

import { h, replace, svg } from "../lib/dom.js";
import { distance } from "../lib/geometry.js";
import { toast } from "../lib/sheets.js";
import { Camera } from "./camera.js";
import { thinOutNames } from "./crowding.js";
import {
  fixtures,
  ground,
  highlights,
  hotSpots,
  label,
  patterns,
  rangeRings,
  routeArrows,
  wayArrow,
} from "./drawing.js";
import { Figures } from "./figures.js";
import { listenForGestures } from "./gestures.js";
import { inInches, locate, pointAt, whereIs } from "./locations.js";
import { Rulers } from "./rulers.js";

/** Half of a 44-pixel target. */
const FINGER = 22;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

const PROBE = document.createElement("canvas").getContext("2d");

/** How far the view must reach past the middle of a figure that waits beside the board. */
const BESIDE = 70;

/** The corners of a board, with room for the figures that wait to enter it. @param {Board} board @param {Scene} scene @returns {Point[]} */
function cornersOf({ corners: [low, high] }, { figures }) {
  const waiting = figures.filter(({ at }) => !at).map(({ xy }) => xy);
  const least = (/** @type {number} */ axis) => Math.min(low[axis], ...waiting.map((xy) => xy[axis] - BESIDE));
  const most = (/** @type {number} */ axis) => Math.max(high[axis], ...waiting.map((xy) => xy[axis] + BESIDE));
  return [
    [least(0), least(1)],
    [most(0), most(1)],
  ];
}

export class BoardView {
  /** @type {BoardHandlers} */ handlers = {};
  /** @type {Scene | undefined} */ #scene;
  /** @type {Overlay} */ #overlay = {};
  #cursorAt = "";
  #laidOutFor = "";
  #layers = { ground: svg("g"), fixtures: svg("g"), routes: svg("g") };
  #rulers = new Rulers();
  #cursor = svg("path", { class: "cursor" });
  #tape = svg("g");
  #spoken = h("p", { class: "unseen", "aria-live": "polite" });
  #figures;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.board = stage.boards[0];
    const world = svg("g", { class: "world" });
    const help = "Board. Arrow keys move a cursor, Enter taps, a digit taps a figure there, plus and minus zoom.";
    const attributes = { class: "board", tabindex: 0, role: "application", "aria-label": help };
    this.frame = svg("svg", { ...attributes, keydown: (event) => this.#pressKey(event) }, ...patterns(), world);
    this.camera = new Camera(this.frame, world);
    this.camera.moved = () => this.#followTheCamera();
    this.#figures = new Figures(this.camera);
    replace(
      world,
      ...Object.values(this.#layers),
      this.#cursor,
      this.#figures.element,
      this.#figures.labels,
      this.#tape,
    );
    const style = this.board.shared && !this.board.free ? "board-frame" : "board-frame ruled";
    this.element = h("div", { class: style }, this.frame, ...this.#rulers.elements, this.#spoken);
    listenForGestures(this.frame, this.camera, { tap: (at) => this.#tap(at), grab: (at) => this.#grab(at) });
  }

  /** @param {Scene} scene @param {Overlay} overlay */
  show(scene, overlay = {}) {
    const { passages = [], lit = {}, selected = "", rings = [], way = [], heat = [] } = overlay;
    const board = this.stage.boards[scene.map];
    const isNew = board !== this.board || !this.#scene;
    if (isNew) {
      this.board = board;
      this.camera.roominess = board.shared || board.free ? 1.5 : 1;
      this.#rulers.board = board;
      replace(this.#layers.ground, ...ground(board));
    }
    this.camera.corners = cornersOf(board, scene);
    [this.#scene, this.#overlay, this.#laidOutFor] = [scene, overlay, ""];
    const picked = scene.figures.find(({ id }) => id === selected);
    replace(
      this.#layers.fixtures,
      ...fixtures(board, scene),
      ...hotSpots(
        board,
        heat.filter(({ map }) => map === scene.map),
      ),
      ...highlights(board, lit),
      ...rangeRings(board, picked, rings),
    );
    replace(this.#layers.routes, ...routeArrows(board, passages), way.length > 1 && wayArrow(board, way));
    this.#rulers.wanted = [
      ...passages.flatMap(({ route, arrivals }) => [...route.slice(-1), ...arrivals]),
      picked?.at ?? "",
    ];
    if (isNew) this.camera.show([]);
    this.#followTheCamera();
  }

  /** Bring the orders on show into view with some more points, and show their moves. @param {Point[]} points */
  present(points = []) {
    const { passages = [] } = this.#overlay;
    this.camera.keepInView([...points, ...this.pointsOf(passages)]);
    this.#figures.walk(this.board, passages);
  }

  #followTheCamera() {
    const { scale, degrees } = this.camera;
    this.#rulers.draw(this.camera);
    if (this.#scene && this.#laidOutFor !== `${scale} ${degrees}`) {
      this.#figures.draw(this.board, this.#scene, this.#overlay);
      thinOutNames(this.frame, this.board);
    }
    this.#laidOutFor = `${scale} ${degrees}`;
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
    const [{ drawn }, { lit = {} }] = [this.#figures, this.#overlay];
    const reach = Math.max(50, FINGER / this.camera.scale);
    const location = this.#nearestLocation(at);
    if (this.board.shared || this.board.free) return this.#hitAmongFigures(at, location);
    const large = this.#figuresOn(location ?? "").find(({ covers }) => covers);
    if (large && !(String(location) in lit)) return { figure: large };
    const bare = location && !this.#figuresOn(location).some(({ at }) => at === location) ? location : null;
    /** @type {[Hit, Point][]} */ const near = drawn.map(({ figure, xy }) => [{ figure }, xy]);
    for (const [door, { xy }] of Object.entries(this.board.doors)) near.push([{ door }, xy]);
    const inside = bare && distance(this.board.locations[bare].xy, at) < 25;
    if (bare && (inside || bare in lit)) near.push([{ location: bare }, this.board.locations[bare].xy]);
    const [first] = near
      .filter(([, xy]) => distance(xy, at) <= reach)
      .sort((a, b) => distance(a[1], at) - distance(b[1], at));
    return first?.[0] ?? (bare ? { location: bare } : null);
  }

  /** What is at a point where figures share locations, so that the ground between them is a target too. @param {Point} at @param {string | null} location */
  #hitAmongFigures(at, location) {
    const finger = (0.7 * FINGER) / this.camera.scale;
    /** @type {[Hit, Point, number][]} */ const things = this.#figures.drawn.map(({ figure, xy, r }) => [
      { figure, point: (this.board.free && location) || undefined },
      xy,
      figure.template ? 0 : (1.2 * r) / this.camera.scale,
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
    const { board, camera, handlers } = this;
    const [held] = this.#figures.drawn
      .filter(
        ({ figure, xy, r }) =>
          handlers.canDrag?.(figure) &&
          distance(xy, from) * camera.scale <= Math.max(figure.template ? 0 : 1.35 * r, FINGER),
      )
      .sort((a, b) => distance(a.xy, from) - distance(b.xy, from));
    if (!held) return null;
    const { figure } = held;
    camera.subject = null; // the board must not slide under the finger
    handlers.lift?.(figure);
    // A large figure is held by its middle, but goes by the location that it is `at`.
    const [ax, ay] = figure.covers && figure.at && !figure.hull ? board.locations[figure.at].xy : figure.xy;
    const under = (/** @type {Point} */ [x, y]) =>
      this.#nearestLocation([x + ax - figure.xy[0], y + ay - figure.xy[1]]);
    return {
      move: (/** @type {Point} */ at) => {
        const location = under(at) ?? "";
        const far = board.free && `${(distance(at, figure.xy) / board.free.inch).toFixed(1)}″: `;
        const words = board.free && location ? far + inInches(board.free, location) : location;
        this.#figures.hold(figure.id, at);
        this.#moveCursor(location);
        replace(this.#tape, label(at, words, "tape", -48 / camera.scale));
      },
      end: (/** @type {Point | null} */ at) => {
        const location = at && under(at);
        const moved = location && location !== figure.at;
        this.#moveCursor("");
        replace(this.#tape);
        this.#figures.release(moved ? whereIs(board, location) : held.xy);
        if (moved) this.handlers.drop?.(figure, location);
        else if (at && !location) toast(`That is off the board, so ${figure.title} has not moved.`);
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
    const origin = here ?? this.#figures.drawn.find(({ figure }) => figure.mine)?.xy ?? from;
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
    return this.#figures.drawn
      .map(({ figure }) => figure)
      .filter(({ at, covers }) => at === location || covers?.includes(location));
  }
}
