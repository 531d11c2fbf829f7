/** Tracing a board of zones: the strokes that change it, and its drawing. The server does the geometry of outlines. */

import { call } from "./api.js";
import { svg } from "./dom.js";
import { label, terrain } from "./drawing.js";
import { apart, encloses } from "./locating.js";

/** How near, in zones, a finger must come to a border or to an outline's first corner. */
const NEAR = 0.25;
const STYLES = {
  wall: "walls",
  fence: "fences",
  door: "door closed",
  ajar: "door",
  "security-door": "door closed secure",
};

const inZones = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([x / 100, y / 100]);
const drawnAt = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([x * 100, y * 100]);
const pairOf = (/** @type {string[]} */ names) => [...names].sort().join("-");
const ends = (/** @type {string} */ pair) => /** @type {[string, string]} */ (pair.split("-"));

/** How far, in zones, a drawn corner may be moved to meet its neighbours or the grid. @param {number} reach */
const missBy = (reach) => Math.min(0.2, Math.max(0.1, reach / 100));

/** The nearest point that is on the board. @param {Zoning} board @param {Point} point @param {number} margin @returns {Point} */
const within = ({ columns, rows }, [x, y], margin) => [
  Math.min(Math.max(x, 0), columns - margin),
  Math.min(Math.max(y, 0), rows - margin),
];

/** @template T @param {Record<string, T>} table @param {(key: string, value: T) => unknown} keep */
const only = (table, keep) => Object.fromEntries(Object.entries(table).filter(([key, value]) => keep(key, value)));

/** @param {Point} point @param {Point} a @param {Point} b */
function fromSegment([x, y], [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
}

/** @param {Zoning} board @param {Point} point */
const zoneAt = (board, point) => Object.keys(board.zones).find((name) => encloses(board.zones[name].shape, point));

/** The zones at a drag's ends, and those whose centres are in or just beside its rectangle. @param {Zoning} board @param {Point} a @param {Point} b */
function zonesIn(board, a, b) {
  const held = [zoneAt(board, a), zoneAt(board, b)].flatMap((name) => (name ? [name] : []));
  const points = [a, b, ...held.map((name) => board.centres[name])];
  const spanned = (/** @type {Point} */ centre) =>
    [0, 1].every((axis) => {
      const along = points.map((point) => point[axis]);
      return centre[axis] >= Math.min(...along) - 0.01 && centre[axis] <= Math.max(...along) + 0.01;
    });
  return apart(a, b) < NEAR ? held.slice(-1) : Object.keys(board.zones).filter((name) => spanned(board.centres[name]));
}

/** The border nearest to a tap, or those that lie along a drag. @param {Zoning} board @param {Point} a @param {Point} b */
function bordersOn(board, a, b) {
  const gaps = Object.entries(board.lines).map(([pair, parts]) => {
    const segments = parts.flatMap((line) => line.slice(1).map((end, index) => [line[index], end]));
    /** @type {Point[]} */ const middles = segments.map(([p, q]) => [(p[0] + q[0]) / 2, (p[1] + q[1]) / 2]);
    const toTap = Math.min(...segments.map(([p, q]) => fromSegment(b, p, q)));
    return { pair, toTap, toDrag: Math.min(...middles.map((middle) => fromSegment(middle, a, b))) };
  });
  const tapped = gaps.filter(({ toTap }) => toTap < NEAR).sort((one, other) => one.toTap - other.toTap);
  return (apart(a, b) < NEAR ? tapped.slice(0, 1) : gaps.filter(({ toDrag }) => toDrag < NEAR)).map(({ pair }) => pair);
}

/** Borders, sight lines and places go with the zones that they are on. @param {Zoning} board @returns {Zoning} */
function tidied(board) {
  const both = (/** @type {string} */ pair) => ends(pair).every((name) => name in board.zones);
  const lines = only(board.lines, both);
  const places = Object.entries(board.places).map(([name, inside]) => [
    name,
    inside.filter((zone) => zone in board.zones),
  ]);
  return {
    ...board,
    lines,
    borders: only(board.borders, (pair) => pair in lines),
    sight: only(board.sight, both),
    places: Object.fromEntries(places),
  };
}

/** @param {Zoning} board @param {string[]} names @param {object} changes */
function painted(board, names, changes) {
  const changed = names.map((name) => [name, { ...board.zones[name], ...changes }]);
  return { ...board, zones: { ...board.zones, ...Object.fromEntries(changed) } };
}

/** A second stroke of the same kind opens the borders again. @param {Zoning} board @param {string[]} pairs @param {string} kind */
function bordered(board, pairs, kind) {
  const rubbing = pairs.every((pair) => board.borders[pair] === kind);
  const rest = only(board.borders, (pair) => !pairs.includes(pair));
  return { ...board, borders: { ...rest, ...Object.fromEntries(rubbing ? [] : pairs.map((pair) => [pair, kind])) } };
}

/** Indoors, with walls round it but for the doors that are there already. @param {Zoning} board @param {string[]} names */
function roomed(board, names) {
  const outline = Object.keys(board.lines).filter(
    (pair) => ends(pair).filter((name) => names.includes(name)).length === 1,
  );
  const walls = Object.fromEntries(outline.map((pair) => [pair, "wall"]));
  return { ...painted(board, names, { terrain: "indoor" }), borders: { ...walls, ...board.borders } };
}

/** Each stroke goes on to the next of: sees, does not see, and left to the geometry. @param {Zoning} board @param {(string | undefined)[]} names */
function sighted(board, [one, other]) {
  if (!one || !other || one === other) return board;
  const pair = pairOf([one, other]);
  const rest = only(board.sight, (name) => name !== pair);
  return { ...board, sight: board.sight[pair] === false ? rest : { ...rest, [pair]: !board.sight[pair] } };
}

/** @type {Tracer<Zoning>["stroke"]} */
function stroke(board, tool, choice, from, to, reach) {
  const [a, b] = [inZones(from), inZones(to)];
  const names = zonesIn(board, a, b);
  if (tool === "draw") {
    const corner = within(board, b, 0);
    const closes = board.corners.length > 2 && apart(board.corners[0], corner) < Math.max(NEAR, 2 * missBy(reach));
    return closes ? null : { ...board, corners: [...board.corners, corner] };
  }
  if (tool === "erase")
    return tidied({ ...board, zones: only(board.zones, (name) => !names.includes(name)), corners: [] });
  if (tool === "room") return roomed(board, names);
  if (tool === "terrain") return painted(board, names, { terrain: choice });
  if (tool === "tile") return painted(board, names, { tile: choice });
  if (tool === "border") return bordered(board, bordersOn(board, a, b), choice);
  return tool === "sight" ? sighted(board, [zoneAt(board, a), zoneAt(board, b)]) : null;
}

/** A border that is cut in two, or that a merged zone takes over, keeps its kind. @param {Zoning} board @param {object} change */
async function sketched(board, change = {}) {
  /** @type {Zoning} */ const after = {
    ...board,
    ...(await call("sketches", { zones: board.zones, ...change })),
    corners: [],
  };
  const kept = Object.entries(after.lines).flatMap(([pair, [[p, q]]]) => {
    /** @type {Point} */ const middle = [(p[0] + q[0]) / 2, (p[1] + q[1]) / 2];
    const old = Object.keys(board.borders).find((name) =>
      board.lines[name]?.some((line) =>
        line.slice(1).some((end, index) => fromSegment(middle, line[index], end) < 0.02),
      ),
    );
    return old ? [[pair, board.borders[old]]] : [];
  });
  return tidied({ ...after, borders: { ...Object.fromEntries(kept), ...board.borders } });
}

/** @param {Zoning} board */
function drawn(board) {
  const path = (/** @type {Point[]} */ points) => `M${points.map(drawnAt).join("L")}`;
  const zones = Object.entries(board.zones);
  const outlines = (/** @type {string[]} */ names) => names.map((name) => `${path(board.zones[name].shape)}Z`).join("");
  const kinds = [...new Set(zones.map(([, zone]) => zone.terrain))].filter((kind) => kind !== "ground");
  const places = Object.entries(board.places);
  return [
    svg("path", { class: "floor", d: outlines(Object.keys(board.zones)) }),
    ...kinds.map((kind) =>
      terrain(kind, outlines(zones.flatMap(([name, zone]) => (zone.terrain === kind ? [name] : [])))),
    ),
    ...Object.entries(board.borders).map(([pair, kind]) =>
      svg("path", {
        class: STYLES[/** @type {keyof typeof STYLES} */ (kind)],
        d: board.lines[pair].map(path).join(""),
      }),
    ),
    ...Object.entries(board.sight).map(([pair, sees]) =>
      svg("path", { class: sees ? "sight" : "sight blind", d: path(ends(pair).map((name) => board.centres[name])) }),
    ),
    ...zones.flatMap(([name, { tile }]) => {
      const here = places.flatMap(([place, inside]) => (inside.includes(name) ? [place] : []));
      const at = drawnAt(board.centres[name]);
      return [
        label(at, name, "", -34),
        label(at, tile, "", -18),
        ...here.map((place, row) => label(at, place, "spot-name", 15 * row)),
      ];
    }),
    board.corners.length > 0 && svg("path", { class: "handle", d: path(board.corners) }),
    ...board.corners.map(drawnAt).map(([cx, cy]) => svg("circle", { class: "handle", cx, cy, r: 8 })),
  ];
}

/** @type {Tracer<Zoning>} */
export const zones = {
  noun: "zones",
  usual: [9, 9],
  tools: {
    grid: { label: "Grid", hint: "Drag out square zones. Two fingers move the view." },
    draw: { label: "Draw", hint: "Tap a zone's corners in turn, and the first again to close it." },
    room: { label: "Room", hint: "Drag over a room's zones: they become indoor, with walls round them." },
    border: {
      label: "Border",
      hint: "Tap a border, or drag along several. Again opens it.",
      kinds: { door: "Door", wall: "Wall", fence: "Fence", "security-door": "Security door", ajar: "Open door" },
    },
    terrain: {
      label: "Terrain",
      hint: "Tap or drag over zones.",
      kinds: {
        paved: "Paved",
        water: "Water",
        "partial-trees": "Some trees",
        "full-trees": "Thick trees",
        indoor: "Indoor",
        ground: "Plain",
      },
    },
    merge: { label: "Merge", hint: "Drag from a zone through those that should be one with it." },
    cut: { label: "Cut", hint: "Drag a line right across a zone." },
    erase: { label: "Erase", hint: "Tap or drag over zones to take them away." },
    tile: { label: "Tile", hint: "Type a tile's name, and drag over its zones.", text: "Name" },
    sight: {
      label: "Sight",
      hint: "Drag between two zones: once if they see each other, twice if not, a third time to let OpFor judge.",
    },
  },
  blank: (name, columns, rows) => ({
    name,
    columns,
    rows,
    zones: {},
    centres: {},
    lines: {},
    borders: {},
    sight: {},
    places: {},
    corners: [],
  }),
  fromTable: (/** @type {ZoneTable} */ table) => {
    const corners = Object.values(table.zones).flatMap(({ shape }) => shape);
    const [columns, rows] =
      table.size ?? [0, 1].map((axis) => Math.ceil(Math.max(1, ...corners.map((point) => point[axis]))));
    const borders = Object.fromEntries(
      table.borders.map(({ between, kind, open }) => [pairOf(between), open ? "ajar" : kind]),
    );
    const sight = Object.fromEntries(table.sight.map(({ between, sees }) => [pairOf(between), sees]));
    return sketched({
      ...zones.blank(table.name, columns, rows),
      zones: table.zones,
      places: table.places,
      borders,
      sight,
    });
  },
  toTable: (board) => ({
    name: board.name,
    size: [board.columns, board.rows],
    zones: board.zones,
    borders: Object.entries(board.borders).map(([pair, kind]) => ({
      between: ends(pair),
      kind: kind === "ajar" ? "door" : kind,
      open: kind === "ajar",
    })),
    sight: Object.entries(board.sight).map(([pair, sees]) => ({ between: ends(pair), sees })),
    places: only(board.places, (_, inside) => inside.length),
  }),
  under: (board, from, to) => zonesIn(board, inZones(from), inZones(to)),
  stroke,
  finish: (board, tool, _, from, to, reach) => {
    const stroked = [from, to].map((point) => within(board, inZones(point), 0.001));
    return sketched(board, { do: tool, points: tool === "draw" ? board.corners : stroked, reach: missBy(reach) });
  },
  drawn,
};
