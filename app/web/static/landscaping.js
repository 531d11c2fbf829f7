/** Tracing a free table's terrain: the strokes that change it, and its drawing. */

import { svg } from "./dom.js";
import { label, terrain } from "./drawing.js";
import { apart, encloses } from "./locating.js";

/** Drawing units to the inch, and to each ruled square. */
const INCH = 50;
const SQUARE = 100;
/** How near, in inches, a finger must come to an outline's first corner; and the least side of a box. */
const NEAR = 1;
const LEAST = 0.3;
const KINDS = { building: "Building", low: "Low cover", screen: "Blocks sight only" };
/** @type {Record<string, string>} */
const NOUNS = { building: "building", low: "barrier", screen: "screen" };

/** @param {Landscape} board @param {Point} at @returns {Point} */
function inInches({ columns, rows }, at) {
  const [x, y] = [columns, rows].map(
    (side, axis) => Math.round((10 * Math.min(Math.max(at[axis], 0), side * SQUARE)) / INCH) / 10,
  );
  return [x, y];
}

/** It gets a name at once, since orders are given by landmarks. @param {Landscape} board @param {Point[]} shape @param {string} kind */
function added(board, shape, kind) {
  const names = board.terrain.map((piece) => piece.name);
  const free = names.map((_, n) => n + 1).find((n) => !names.includes(`${NOUNS[kind]} ${n}`)) ?? names.length + 1;
  return { ...board, corners: [], terrain: [...board.terrain, { shape, kind, name: `${NOUNS[kind]} ${free}` }] };
}

/** @param {Landscape} board @param {string} tool @param {string} choice @param {Point} from @param {Point} to @returns {Landscape} */
function stroke(board, tool, choice, from, to) {
  const [[x0, y0], [x1, y1]] = [inInches(board, from), inInches(board, to)];
  if (tool === "box") {
    /** @type {Point[]} */ const shape = [
      [x0, y0],
      [x1, y0],
      [x1, y1],
      [x0, y1],
    ];
    return Math.min(Math.abs(x1 - x0), Math.abs(y1 - y0)) < LEAST ? board : added(board, shape, choice);
  }
  if (tool === "outline") {
    const closes = board.corners.length > 2 && apart(board.corners[0], [x1, y1]) < NEAR;
    return closes ? added(board, board.corners, choice) : { ...board, corners: [...board.corners, [x1, y1]] };
  }
  const held = board.terrain.findLastIndex(({ shape }) => encloses(shape, [x0, y0]));
  if (held < 0) return { ...board, corners: [] };
  const piece = board.terrain[held];
  if (tool === "rub") return { ...board, terrain: board.terrain.toSpliced(held, 1) };
  const shape = piece.shape.map(([x, y]) => inInches(board, [(x + x1 - x0) * INCH, (y + y1 - y0) * INCH]));
  const changed = tool === "move" ? { shape } : { name: choice || piece.name };
  return { ...board, terrain: board.terrain.with(held, { ...piece, ...changed }) };
}

const drawnAt = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([x * INCH, y * INCH]);
const outline = (/** @type {Point[]} */ shape) => `M${shape.map(drawnAt).join("L")}Z`;

/** @param {Point[]} shape */
const middle = (shape) =>
  drawnAt(/** @type {Point} */ ([0, 1].map((axis) => shape.reduce((sum, p) => sum + p[axis], 0) / shape.length)));

/** The mission's own pieces and markers show, so that scenery is kept off them. @param {EditorPage} page @returns {Tracer<Landscape>} */
export const landscape = ({ fixed, markers }) => ({
  noun: "",
  usual: [24, 24],
  tools: {
    box: { label: "Box", hint: "Drag out each piece of terrain. Two fingers move the view.", kinds: KINDS },
    outline: { label: "Outline", hint: "Tap each corner, and then the first one again.", kinds: KINDS },
    move: { label: "Move", hint: "Drag a piece." },
    name: { label: "Name", hint: "Orders use these names. Type one, and tap its piece.", text: "Name" },
    rub: { label: "Rub out", hint: "Tap a piece." },
  },
  blank: (name, columns, rows) => ({ name, columns, rows, places: {}, terrain: [], corners: [] }),
  fromTable: (/** @type {TerrainTable} */ { name, inches, terrain: pieces }) => ({
    name,
    columns: (inches[0] * INCH) / SQUARE,
    rows: (inches[1] * INCH) / SQUARE,
    places: {},
    terrain: pieces.filter((piece) => !piece.fixed),
    corners: [],
  }),
  toTable: ({ name, columns, rows, terrain: pieces }) => ({
    name,
    inches: [(columns * SQUARE) / INCH, (rows * SQUARE) / INCH],
    terrain: pieces,
  }),
  under: () => [],
  stroke,
  drawn: (board) => [
    ...[...fixed, ...board.terrain].map(({ kind, shape }) => terrain(kind, outline(shape))),
    ...board.terrain.map(({ name = "", shape }) => label(middle(shape), name, "spot-name")),
    ...markers.map(({ name, at }) => {
      const [cx, cy] = drawnAt(at);
      return svg("circle", { class: "marker", cx, cy, r: 0.7 * INCH }, svg("title", {}, name));
    }),
    svg("polyline", { class: "handle", points: board.corners.map(drawnAt).join(" ") }),
    ...board.corners.map(drawnAt).map(([cx, cy]) => svg("circle", { class: "handle", cx, cy, r: INCH / 2 })),
  ],
});
