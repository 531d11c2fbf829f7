/** Editing a free table's terrain: the strokes that change it, and its drawing. */

import { handles, terrain } from "../board/drawing.js";
import { Refused } from "../lib/api.js";
import { svg } from "../lib/dom.js";
import { clamp, distance, encloses, middleOf, scaled } from "../lib/geometry.js";
import { askAbout, KINDS, lookOf, noteOn, PRESETS } from "./pieces.js";

/** Drawing units to the inch, and to each ruled square. */
const INCH = 50;
const SQUARE = 100;
/** How near, in inches, a finger must come to an outline's first corner at most; and the least side of a box. */
const NEAR = 1;
const LEAST = 0.3;

/** @param {TerrainDraft} board @param {Point} at @returns {Point} */
function inInches({ columns, rows }, at) {
  const [x, y] = [columns, rows].map((side, axis) => Math.round((10 * clamp(at[axis], 0, side * SQUARE)) / INCH) / 10);
  return [x, y];
}

/** Add a piece. It gets a name at once, since orders are given by landmarks. @param {TerrainDraft} board @param {Point[]} shape @param {string} preset @returns {TerrainDraft} */
function addPiece(board, shape, preset) {
  const [{ noun, piece }, names] = [PRESETS[preset], board.terrain.map(({ name }) => name)];
  const free = names.map((_, n) => n + 1).find((n) => !names.includes(`${noun} ${n}`)) ?? names.length + 1;
  return { ...board, corners: [], terrain: [...board.terrain, { ...piece, shape, name: `${noun} ${free}` }] };
}

/** The piece on top at a point. @param {TerrainDraft} board @param {Point} at */
const pieceAt = (board, at) => board.terrain.filter(({ shape }) => encloses(shape, inInches(board, at))).pop();

/** @param {TerrainDraft} board @param {Piece} old @param {Piece} piece */
const withPiece = (board, old, piece) => ({
  ...board,
  terrain: board.terrain.map((other) => (other === old ? piece : other)),
});

/** True if an outline has an inside, and no two of its sides cross or touch. @param {Point[]} shape */
function isSimple(shape) {
  const turn = (/** @type {Point[]} */ ...[a, b, c]) =>
    Math.round(100 * ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])));
  const lies = (/** @type {Point[]} */ ...[a, b, c]) => distance(a, c) + distance(c, b) - distance(a, b) < 1e-6;
  const sides = shape.map((corner, index) => [corner, shape[(index + 1) % shape.length]]);
  const crossed = sides.some(([a, b]) =>
    sides.some(([c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0),
  );
  return (
    !crossed && !sides.some(([a, b]) => shape.some((corner) => corner !== a && corner !== b && lies(a, b, corner)))
  );
}

/** @type {BoardEditor<TerrainDraft>["apply"]} */
function apply(board, { tool, choice, from, to, reach }) {
  const [[x0, y0], [x1, y1]] = [inInches(board, from), inInches(board, to)];
  if (tool === "box") {
    /** @type {Point[]} */ const shape = [
      [x0, y0],
      [x1, y0],
      [x1, y1],
      [x0, y1],
    ];
    return Math.min(Math.abs(x1 - x0), Math.abs(y1 - y0)) < LEAST ? board : addPiece(board, shape, choice);
  }
  if (tool === "outline") {
    const { corners } = board;
    const near = clamp((1.5 * reach) / INCH, LEAST, NEAR);
    if (corners.length > 2 && distance(corners[0], [x1, y1]) < near) return null;
    const again = corners.length > 0 && distance(corners[corners.length - 1], [x1, y1]) < LEAST;
    return again ? board : { ...board, corners: [...corners, [x1, y1]] };
  }
  const piece = pieceAt(board, from);
  if (!piece) return board;
  if (tool === "change") return board;
  if (tool === "rub") return { ...board, terrain: board.terrain.filter((other) => other !== piece) };
  const changed =
    tool === "move" ? { shape: moveShape(board, piece.shape, [x1 - x0, y1 - y0]) } : { name: choice || piece.name };
  return withPiece(board, piece, { ...piece, ...changed });
}

/** A shape moved `by` some inches, or as far as the table's edge. @param {TerrainDraft} board @param {Point[]} shape @param {Point} by @returns {Point[]} */
function moveShape({ columns, rows }, shape, by) {
  const [dx, dy] = [columns, rows].map((side, axis) => {
    const along = shape.map((corner) => corner[axis]);
    return clamp(by[axis], -Math.min(...along), (side * SQUARE) / INCH - Math.max(...along));
  });
  return shape.map(([x, y]) => [Math.round(1000 * (x + dx)) / 1000, Math.round(1000 * (y + dy)) / 1000]);
}

const drawnAt = (/** @type {Point} */ point) => scaled(point, INCH);
const outline = (/** @type {Point[]} */ shape) => `M${shape.map(drawnAt).join("L")}Z`;

/** The mission's own pieces and markers show, so that scenery is kept off them. @param {EditorPage} page @returns {BoardEditor<TerrainDraft>} */
export const terrainEditor = ({ fixed, markers, inches, effects }) => ({
  noun: "",
  usualSize: scaled(inches, INCH / SQUARE),
  tools: {
    box: { label: "Box", hint: "Drag out each piece of terrain. Two fingers move the view.", kinds: KINDS },
    outline: { label: "Outline", hint: "Tap each corner, and then the first one again.", kinds: KINDS },
    move: { label: "Move", hint: "Drag a piece." },
    change: { label: "Edit", hint: "Tap a piece, to give its height or its special terrain." },
    name: { label: "Name", hint: "Orders use these names. Type one, and tap its piece.", text: "Name" },
    rub: { label: "Rub out", hint: "Tap a piece." },
  },
  blank: (name, columns, rows) => ({ name, columns, rows, places: {}, terrain: [], corners: [] }),
  fromFile: (/** @type {TerrainFile} */ { name, inches: size, terrain: pieces }) => ({
    name,
    columns: (size[0] * INCH) / SQUARE,
    rows: (size[1] * INCH) / SQUARE,
    places: {},
    terrain: pieces.filter((piece) => !piece.fixed),
    corners: [],
  }),
  toFile: ({ name, columns, rows, terrain: pieces }) => ({
    name,
    inches: [(columns * SQUARE) / INCH, (rows * SQUARE) / INCH],
    terrain: pieces,
  }),
  locationsIn: () => [],
  apply,
  finish: async (board, { choice }) => {
    if (isSimple(board.corners)) return addPiece(board, board.corners, choice);
    throw new Refused({ error: "That outline crosses itself, or has no inside. Tap its corners in order round it." });
  },
  ask: (before, board, { tool, choice, from }, change) => {
    const isNewZone = choice === "zone" && board.terrain.length > before.terrain.length;
    const piece = isNewZone ? board.terrain.at(-1) : tool === "change" && pieceAt(board, from);
    if (piece) askAbout(piece, effects, (changed) => change(withPiece(board, piece, changed)));
  },
  refit: (board, { size: [columns, rows], point }) => {
    const moved = (/** @type {Point} */ corner) => {
      const inSquares = scaled(corner, INCH / SQUARE);
      return scaled(point(inSquares, inSquares), SQUARE / INCH);
    };
    return {
      ...board,
      columns,
      rows,
      terrain: board.terrain.map((piece) => ({ ...piece, shape: piece.shape.map(moved) })),
    };
  },
  losses: () => [],
  captions: (board) =>
    board.terrain.map((piece) => ({
      text: `${piece.name ?? ""} ${noteOn(piece)}`.trim(),
      near: [drawnAt(middleOf(piece.shape))],
      style: "of-place",
    })),
  centreOf: () => [0, 0],
  outlineOf: () => "",
  draw: (board) => [
    ...[.../** @type {Piece[]} */ (fixed), ...board.terrain].map((piece) =>
      terrain(lookOf(piece), outline(piece.shape)),
    ),
    ...markers.map(([name, at]) => {
      const [cx, cy] = drawnAt(at);
      return svg("circle", { class: "marker", cx, cy, r: 0.7 * INCH }, svg("title", {}, name));
    }),
    svg("polyline", { class: "handle", points: board.corners.map(drawnAt).join(" ") }),
    ...handles(board.corners.map(drawnAt), INCH / 2),
  ],
});
