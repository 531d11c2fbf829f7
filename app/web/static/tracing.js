/** Tracing a board of squares: the strokes that change it, and its drawing. */

import { svg } from "./dom.js";
import { label } from "./drawing.js";

/** @param {number} x @returns {string} */
const column = (x) => (x >= 26 ? column(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
const named = (/** @type {number} */ x, /** @type {number} */ y) => `${column(x)}${y + 1}`;

/** @param {string} name */
function cell(name) {
  const letters = name.replace(/\d/g, "");
  return [
    [...letters].reduce((x, letter) => x * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    Number(name.slice(letters.length)) - 1,
  ];
}

/** @param {number} a @param {number} b @param {number} count The squares between two lengths, on a side of `count`. */
function span(a, b, count) {
  const [low, high] = [Math.min(a, b), Math.max(a, b)].map((end) => Math.floor(end / 100));
  return Array.from({ length: count }, (_, index) => index).filter((index) => index >= low && index <= high);
}

/** The squares in the rectangle between two points. @param {Tracing} board @param {Point} a @param {Point} b */
const squaresIn = (board, a, b) =>
  span(a[1], b[1], board.rows).flatMap((y) => span(a[0], b[0], board.columns).map((x) => named(x, y)));

/** The edge nearest to a tap, or the run of edges along a drag. @param {Tracing} board @param {Point} a @param {Point} b */
function edgesOn(board, a, b) {
  const [dx, dy] = [0, 1].map((axis) => Math.abs(a[axis] - b[axis]));
  const [offX, offY] = a.map((length) => Math.abs(length / 100 - Math.round(length / 100)));
  const upright = Math.max(dx, dy) > 50 ? dy > dx : offX < offY;
  const line = Math.round(a[upright ? 0 : 1] / 100);
  const pairs = upright
    ? span(a[1], b[1], board.rows).map((y) => [named(line - 1, y), named(line, y)])
    : span(a[0], b[0], board.columns).map((x) => [named(x, line - 1), named(x, line)]);
  return pairs
    .filter((pair) => line > 0 && pair.every((name) => board.floor.includes(name)))
    .map((pair) => pair.join("-"));
}

/** Walls, doors and places go with the floor under them. @param {Tracing} board @param {string[]} squares @param {boolean} floor */
function painted(board, squares, floor) {
  const left = new Set(floor ? [...board.floor, ...squares] : board.floor.filter((name) => !squares.includes(name)));
  const edges = Object.entries(board.edges).filter(([edge]) => edge.split("-").every((name) => left.has(name)));
  const places = Object.entries(board.places).map(([name, inside]) => [
    name,
    inside.filter((square) => left.has(square)),
  ]);
  return { ...board, floor: [...left], edges: Object.fromEntries(edges), places: Object.fromEntries(places) };
}

/** A second stroke of the same kind rubs the first out. @param {Tracing} board @param {string[]} edges @param {string} kind */
function edged(board, edges, kind) {
  const rubbing = edges.every((edge) => board.edges[edge] === kind);
  const rest = Object.entries(board.edges).filter(([edge]) => !edges.includes(edge));
  return { ...board, edges: Object.fromEntries([...rest, ...(rubbing ? [] : edges.map((edge) => [edge, kind]))]) };
}

/** @param {Tracing} board @returns {BoardTable} */
function toTable({ name, columns, rows, floor, edges, places, blocked = [], rolls = {} }) {
  const marked = Object.fromEntries(Object.entries(places).filter(([, inside]) => inside.length));
  const open = new Set(floor);
  const row = (/** @type {number} */ y) =>
    Array.from({ length: columns }, (_, x) => (open.has(named(x, y)) ? "." : "#")).join("");
  const pairs = (/** @type {string} */ kind) =>
    Object.keys(edges)
      .filter((edge) => edges[edge] === kind)
      .map((edge) => /** @type {[string, string]} */ (edge.split("-")));
  return {
    name,
    grid: Array.from({ length: rows }, (_, y) => row(y)).join("\n"),
    walls: pairs("wall"),
    ...(pairs("window").length ? { windows: pairs("window") } : {}),
    doors: ["door", "ajar"].flatMap((kind) => pairs(kind).map((between) => ({ between, open: kind === "ajar" }))),
    places: marked,
    blocked: blocked.filter((place) => place in marked),
    rolls: Object.keys(rolls).every((place) => place in marked) ? rolls : {},
  };
}

/** @param {BoardTable} table @returns {Tracing} */
function fromTable({ name, grid, walls, windows = [], doors, places, blocked, rolls }) {
  const lines = grid.trim().split("\n");
  const edges = [
    ...walls.map((wall) => [wall.join("-"), "wall"]),
    ...windows.map((pair) => [pair.join("-"), "window"]),
    ...doors.map((door) => [door.between.join("-"), door.open ? "ajar" : "door"]),
  ];
  const floor = lines.flatMap((line, y) => [...line].flatMap((char, x) => (char === "." ? [named(x, y)] : [])));
  return {
    name,
    columns: lines[0].length,
    rows: lines.length,
    floor,
    edges: Object.fromEntries(edges),
    places,
    blocked,
    rolls,
  };
}

/** @param {Tracing} board */
function drawn(board) {
  const boxes = (/** @type {string[]} */ names) =>
    names
      .map(cell)
      .map(([x, y]) => `M${x * 100} ${y * 100}h100v100h-100z`)
      .join("");
  const sides = (/** @type {string} */ kind) =>
    Object.keys(board.edges)
      .filter((edge) => board.edges[edge] === kind)
      .map((edge) => edge.split("-").map(cell))
      .map(([[x0], [x, y]]) => `M${x * 100} ${y * 100}${x0 === x ? "h" : "v"}100`)
      .join("");
  const places = Object.entries(board.places).filter(([, inside]) => inside.length);
  return [
    svg("path", { class: "floor", d: boxes(board.floor) }),
    svg("path", { class: "place", d: boxes(places.flatMap(([, inside]) => inside)) }),
    svg("path", { class: "walls", d: sides("wall") }),
    svg("path", { class: "fences", d: sides("window") }),
    svg("path", { class: "door closed", d: sides("door") }),
    svg("path", { class: "door", d: sides("ajar") }),
    ...places.map(([name, [first]]) =>
      label(/** @type {Point} */ (cell(first).map((n) => n * 100 + 50)), name, "spot-name"),
    ),
  ];
}

/** @type {Tracer<Tracing>} */
export const squares = {
  noun: "squares",
  usual: [20, 20],
  tools: {
    floor: { label: "Floor", hint: "Drag out each room and corridor. Two fingers move the view." },
    solid: { label: "Solid", hint: "Drag over floor to fill it in again." },
    wall: { label: "Wall", hint: "Tap or drag along a line between floor squares. Again rubs it out." },
    door: {
      label: "Door",
      hint: "Tap the line that a door is on. Again rubs it out.",
      kinds: { door: "Starts closed", ajar: "Starts open" },
    },
  },
  blank: (name, columns, rows) => ({ name, columns, rows, floor: [], edges: {}, places: {} }),
  fromTable,
  toTable,
  under: (board, from, to) => squaresIn(board, from, to).filter((square) => board.floor.includes(square)),
  stroke: (board, tool, choice, from, to) =>
    tool === "wall" || tool === "door"
      ? edged(board, edgesOn(board, from, to), choice || tool)
      : painted(board, squaresIn(board, from, to), tool === "floor"),
  drawn,
};
