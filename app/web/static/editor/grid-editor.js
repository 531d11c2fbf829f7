/** Editing a board of squares: the strokes that change it, and its drawing. */

import { svg } from "../lib/dom.js";
import { ends, filterEntries, lostKinds, toggleEdges } from "./edges.js";
import { checklist, lostPlaces, movePlaces } from "./places.js";
import { withAxis } from "./refits.js";
import { squareName, squareXY } from "./squares.js";

/** @param {number} a @param {number} b @param {number} count The squares between two lengths, on a side of `count`. */
function span(a, b, count) {
  const [low, high] = [Math.min(a, b), Math.max(a, b)].map((end) => Math.floor(end / 100));
  return Array.from({ length: count }, (_, index) => index).filter((index) => index >= low && index <= high);
}

/** The squares in the rectangle between two points. @param {GridDraft} board @param {Point} a @param {Point} b */
const squaresIn = (board, a, b) =>
  span(a[1], b[1], board.rows).flatMap((y) => span(a[0], b[0], board.columns).map((x) => squareName(x, y)));

/** The edge nearest to a tap, or the run of edges along a drag. @param {GridDraft} board @param {Point} a @param {Point} b */
function edgesOn(board, a, b) {
  const [dx, dy] = [0, 1].map((axis) => Math.abs(a[axis] - b[axis]));
  const [offX, offY] = a.map((length) => Math.abs(length / 100 - Math.round(length / 100)));
  const upright = Math.max(dx, dy) > 50 ? dy > dx : offX < offY;
  const line = Math.round(a[upright ? 0 : 1] / 100);
  const pairs = upright
    ? span(a[1], b[1], board.rows).map((y) => [squareName(line - 1, y), squareName(line, y)])
    : span(a[0], b[0], board.columns).map((x) => [squareName(x, line - 1), squareName(x, line)]);
  return pairs
    .filter((pair) => line > 0 && pair.every((name) => board.floor.includes(name)))
    .map((pair) => pair.join("-"));
}

/** Make squares floor or solid. Walls, doors and places go with the floor. @param {EditorPage} page @param {GridDraft} board @param {string[]} squares @param {boolean} floor */
function paintSquares(page, board, squares, floor) {
  const left = new Set(floor ? [...board.floor, ...squares] : board.floor.filter((name) => !squares.includes(name)));
  const edges = filterEntries(board.edges, (edge) => ends(edge).every((name) => left.has(name)));
  const places = movePlaces(page, board, (square) => (left.has(square) ? [square] : []));
  return { ...board, floor: [...left], edges, places };
}

/** @param {GridDraft} board @param {string} kind */
const edgesOf = ({ edges }, kind) =>
  Object.keys(edges)
    .filter((edge) => edges[edge] === kind)
    .map(ends);

/** @param {GridDraft} board @returns {GridFile} */
function toFile(board) {
  const { name, columns, rows, floor, places, blocked = [], rolls = {} } = board;
  const marked = filterEntries(places, (_, inside) => inside.length);
  const open = new Set(floor);
  const line = (/** @type {number} */ y) =>
    Array.from({ length: columns }, (_, x) => (open.has(squareName(x, y)) ? "." : "#")).join("");
  return {
    name,
    grid: Array.from({ length: rows }, (_, y) => line(y)).join("\n"),
    walls: edgesOf(board, "wall"),
    windows: edgesOf(board, "window"),
    doors: ["door", "ajar"].flatMap((kind) =>
      edgesOf(board, kind).map((between) => ({ between, open: kind === "ajar" })),
    ),
    places: marked,
    blocked: blocked.filter((place) => place in marked),
    rolls: Object.keys(rolls).every((place) => place in marked) ? rolls : {},
  };
}

/** @param {GridFile} file @returns {GridDraft} */
function fromFile({ name, grid, walls, windows = [], doors, places, blocked, rolls }) {
  const lines = grid.trim().split("\n");
  const edges = [
    ...walls.map((wall) => [wall.join("-"), "wall"]),
    ...windows.map((pair) => [pair.join("-"), "window"]),
    ...doors.map((door) => [door.between.join("-"), door.open ? "ajar" : "door"]),
  ];
  const floor = lines.flatMap((line, y) => [...line].flatMap((char, x) => (char === "." ? [squareName(x, y)] : [])));
  const [columns, rows] = [lines[0].length, lines.length];
  return { name, columns, rows, floor, edges: Object.fromEntries(edges), places, blocked, rolls };
}

/** Rooms, corridors, walls and areas that run across a new row or column are carried through it. @param {EditorPage} page @param {GridDraft} board @param {Refit} change @returns {GridDraft} */
function refit(page, board, { size: [columns, rows], square, added }) {
  const moved = (/** @type {string} */ name) =>
    [square(squareXY(name))].flatMap((to) => (to ? [squareName(...to)] : []));
  /** The square before one that is where the new line will be, and otherwise "". @param {string} name */
  const before = (name) =>
    added?.at && squareXY(name)[added.axis] === added.at
      ? squareName(...withAxis(squareXY(name), added.axis, added.at - 1))
      : "";
  const through = (/** @type {string[]} */ names) => names.filter((name) => names.includes(before(name)));
  const edges = Object.entries(board.edges).flatMap(([edge, kind]) => {
    const [one, other] = ends(edge);
    if (before(other) === one) return [[edge, kind]];
    const pair = [one, other].flatMap(moved).map(squareXY);
    const now = pair.sort((a, b) => a[0] + a[1] - b[0] - b[1]).map((xy) => squareName(...xy));
    const runsOn = `${before(one)}-${before(other)}` in board.edges;
    return now.length < 2
      ? []
      : [[now.join("-"), kind], ...(runsOn ? [[edge, kind === "window" ? kind : "wall"]] : [])];
  });
  const places = movePlaces(page, board, moved);
  for (const { name, shape } of checklist(page, board))
    if (shape === "area") places[name]?.push(...through(board.places[name]));
  const floor = [...board.floor.flatMap(moved), ...through(board.floor)];
  return { ...board, columns, rows, floor, edges: Object.fromEntries(edges), places };
}

/** @param {EditorPage} page @returns {BoardEditor<GridDraft>["losses"]} */
const losses = (page) => (before, after) => [
  ...lostPlaces(page, before, after),
  ...lostKinds(Object.values(before.edges), Object.values(after.edges)),
];

const boxes = (/** @type {string[]} */ names) =>
  names
    .map(squareXY)
    .map(([x, y]) => `M${x * 100} ${y * 100}h100v100h-100z`)
    .join("");

/** @param {GridDraft} board */
function draw(board) {
  const sides = (/** @type {string} */ kind) =>
    edgesOf(board, kind)
      .map((edge) => edge.map(squareXY))
      .map(([[x0], [x, y]]) => `M${x * 100} ${y * 100}${x0 === x ? "h" : "v"}100`)
      .join("");
  return [
    svg("path", { class: "floor", d: boxes(board.floor) }),
    svg("path", { class: "walls", d: sides("wall") }),
    svg("path", { class: "fences", d: sides("window") }),
    svg("path", { class: "door closed", d: sides("door") }),
    svg("path", { class: "door", d: sides("ajar") }),
  ];
}

/** @param {EditorPage} page @returns {BoardEditor<GridDraft>} */
export const gridEditor = (page) => ({
  noun: "squares",
  usualSize: [20, 20],
  tools: {
    floor: { label: "Floor", hint: "Drag out each room and corridor. Two fingers move the view." },
    solid: {
      label: "Solid",
      hint: "Drag over floor to fill it in again.",
      losses: losses(page),
    },
    wall: { label: "Wall", hint: "Tap or drag along a line between floor squares. Again rubs it out." },
    door: {
      label: "Door",
      hint: "Tap the line that a door is on. Again rubs it out.",
      kinds: { door: "Starts closed", ajar: "Starts open" },
    },
  },
  blank: (name, columns, rows) => ({ name, columns, rows, floor: [], edges: {}, places: {} }),
  fromFile,
  toFile,
  locationsIn: (board, from, to) => squaresIn(board, from, to).filter((square) => board.floor.includes(square)),
  apply: (board, { tool, choice, from, to }) =>
    tool === "wall" || tool === "door"
      ? { ...board, edges: toggleEdges(board.edges, edgesOn(board, from, to), choice || tool) }
      : paintSquares(page, board, squaresIn(board, from, to), tool === "floor"),
  refit: (board, change) => refit(page, board, change),
  losses: losses(page),
  draw,
  captions: () => [],
  centreOf: (_, square) => [squareXY(square)[0] * 100 + 50, squareXY(square)[1] * 100 + 50],
  outlineOf: (_, squares) => boxes(squares),
});
