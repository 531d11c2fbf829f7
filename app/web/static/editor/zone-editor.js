/** Editing a board of zones: the strokes that change it, and its drawing. The server does the geometry of outlines. */

import { handles, terrain } from "../board/drawing.js";
import { call } from "../lib/api.js";
import { svg } from "../lib/dom.js";
import { clamp, distance, encloses, middleOf, scaled } from "../lib/geometry.js";
import { ends, filterEntries, lostKinds, pairOf, toggleEdges } from "./edges.js";
import { lostPlaces, movePlaces } from "./places.js";
import { refitZones } from "./zone-refit.js";

/** How near, in zones, a finger must come to a border or to an outline's first corner. */
const NEAR = 0.25;
/** @type {Record<string, string>} */
const STYLES = {
  wall: "walls",
  fence: "fences",
  door: "door closed",
  ajar: "door",
  "security-door": "door closed secure",
};

const inZones = (/** @type {Point} */ point) => scaled(point, 1 / 100);
const drawnAt = (/** @type {Point} */ point) => scaled(point, 100);
const isDoor = (/** @type {string} */ kind) => STYLES[kind]?.startsWith("door");

/** How far, in zones, a drawn corner may be moved to meet its neighbours or the grid. @param {number} reach */
const snapDistance = (reach) => clamp(reach / 100, 0.1, 0.2);

/** The nearest point that is on the board. @param {ZoneDraft} board @param {Point} point @param {number} margin @returns {Point} */
const onBoard = ({ columns, rows }, [x, y], margin) => [clamp(x, 0, columns - margin), clamp(y, 0, rows - margin)];

/** @param {Point} point @param {Point} a @param {Point} b */
function distanceToSegment([x, y], [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
}

/** @param {ZoneDraft} board @param {Point} point */
const zoneAt = (board, point) => Object.keys(board.zones).find((name) => encloses(board.zones[name].shape, point));

/** The zones at a drag's ends, and those whose centres are in or just beside its rectangle. @param {ZoneDraft} board @param {Point} a @param {Point} b */
function zonesIn(board, a, b) {
  const held = [zoneAt(board, a), zoneAt(board, b)].flatMap((name) => (name ? [name] : []));
  const points = [a, b, ...held.map((name) => board.centres[name])];
  const spanned = (/** @type {Point} */ centre) =>
    [0, 1].every((axis) => {
      const along = points.map((point) => point[axis]);
      return centre[axis] >= Math.min(...along) - 0.01 && centre[axis] <= Math.max(...along) + 0.01;
    });
  return distance(a, b) < NEAR
    ? held.slice(-1)
    : Object.keys(board.zones).filter((name) => spanned(board.centres[name]));
}

/** The border nearest to a tap, or those that lie along a drag. @param {ZoneDraft} board @param {Point} a @param {Point} b */
function bordersOn(board, a, b) {
  const gaps = Object.entries(board.lines).map(([pair, parts]) => {
    const segments = parts.flatMap((line) => line.slice(1).map((end, index) => [line[index], end]));
    const toTap = Math.min(...segments.map(([p, q]) => distanceToSegment(b, p, q)));
    return { pair, toTap, toDrag: Math.min(...segments.map((segment) => distanceToSegment(middleOf(segment), a, b))) };
  });
  const tapped = gaps.filter(({ toTap }) => toTap < NEAR).sort((one, other) => one.toTap - other.toTap);
  return (distance(a, b) < NEAR ? tapped.slice(0, 1) : gaps.filter(({ toDrag }) => toDrag < NEAR)).map(
    ({ pair }) => pair,
  );
}

/**
 * The board with new zones. Borders, sight lines and places move to the zones that their old ones became.
 * @param {EditorPage} page @param {ZoneDraft} board @param {ChangedSketch} sketch @returns {ZoneDraft}
 */
function withZones(page, board, { successors, ...sketch }) {
  /** @template T @param {Record<string, T>} byPair @returns {[string, T][]} */
  const moved = (byPair) =>
    Object.entries(byPair).flatMap(([pair, value]) => {
      const [firsts, seconds] = ends(pair).map((zone) => successors[zone] ?? []);
      const pairs = firsts.flatMap((one) => seconds.flatMap((other) => (one === other ? [] : [pairOf([one, other])])));
      // Where two come to one pair, that pair's own stays.
      return pairs.map((now) => /** @type {[string, T]} */ ([now, byPair[now] ?? value]));
    });
  // But a door outlasts a wall, or a merge could shut a room.
  const borders = [...moved(board.borders), ...moved(filterEntries(board.borders, (_, kind) => isDoor(kind)))];
  return {
    ...board,
    ...sketch,
    borders: Object.fromEntries(borders.filter(([pair]) => pair in sketch.lines)),
    sight: Object.fromEntries(moved(board.sight)),
    places: movePlaces(page, board, (zone) => successors[zone] ?? []),
    corners: [],
  };
}

/** Have the server work out the zones' geometry, after any change. @param {EditorPage} page @param {ZoneDraft} board @param {ZoneChange} [change] */
const reshape = async (page, board, change) =>
  withZones(page, board, await call("sketches", { zones: board.zones, change }));

/** @param {EditorPage} page @param {ZoneDraft} board @param {string[]} names */
function erase(page, board, names) {
  const zones = filterEntries(board.zones, (name) => !names.includes(name));
  const lines = filterEntries(board.lines, (pair) => ends(pair).every((name) => name in zones));
  const successors = Object.fromEntries(Object.keys(zones).map((name) => [name, [name]]));
  return withZones(page, board, { zones, lines, successors, centres: board.centres });
}

/** The kind of each door and sight line. Walls and fences are left out, since their loss is plain to see. @param {ZoneDraft} board */
const doorsAndSight = ({ borders, sight }) => [
  ...Object.values(borders).filter(isDoor),
  ...Object.keys(sight).map(() => "sight line"),
];

/** @param {ZoneDraft} board @param {string[]} names @param {object} changes */
function paintZones(board, names, changes) {
  const changed = names.map((name) => [name, { ...board.zones[name], ...changes }]);
  return { ...board, zones: { ...board.zones, ...Object.fromEntries(changed) } };
}

/** Make zones a room: indoors, with walls round it but for the doors that are there already. @param {ZoneDraft} board @param {string[]} names */
function makeRoom(board, names) {
  const outline = Object.keys(board.lines).filter(
    (pair) => ends(pair).filter((name) => names.includes(name)).length === 1,
  );
  const walls = Object.fromEntries(outline.map((pair) => [pair, "wall"]));
  return { ...paintZones(board, names, { terrain: "indoor" }), borders: { ...walls, ...board.borders } };
}

/** Change the sight between two zones to the next of: sees, does not see, and left to the geometry. @param {ZoneDraft} board @param {(string | undefined)[]} names */
function cycleSight(board, [one, other]) {
  if (!one || !other || one === other) return board;
  const pair = pairOf([one, other]);
  const rest = filterEntries(board.sight, (name) => name !== pair);
  return { ...board, sight: board.sight[pair] === false ? rest : { ...rest, [pair]: !board.sight[pair] } };
}

/** @param {EditorPage} page @param {ZoneDraft} board @param {Stroke} stroke */
function apply(page, board, { tool, choice, from, to, reach }) {
  const [a, b] = [inZones(from), inZones(to)];
  const names = zonesIn(board, a, b);
  if (tool === "draw") {
    const corner = onBoard(board, b, 0);
    const closes =
      board.corners.length > 2 && distance(board.corners[0], corner) < Math.max(NEAR, 2 * snapDistance(reach));
    return closes ? null : { ...board, corners: [...board.corners, corner] };
  }
  if (tool === "erase") return erase(page, board, names);
  if (tool === "room") return makeRoom(board, names);
  if (tool === "terrain") return paintZones(board, names, { terrain: choice });
  if (tool === "tile") return paintZones(board, names, { tile: choice });
  if (tool === "border") return { ...board, borders: toggleEdges(board.borders, bordersOn(board, a, b), choice) };
  return tool === "sight" ? cycleSight(board, [zoneAt(board, a), zoneAt(board, b)]) : null;
}

/** @param {EditorPage} page @returns {BoardEditor<ZoneDraft>["losses"]} */
const losses = (page) => (before, after) => [
  ...lostPlaces(page, before, after),
  ...lostKinds(doorsAndSight(before), doorsAndSight(after)),
];

const path = (/** @type {Point[]} */ points) => `M${points.map(drawnAt).join("L")}`;

/** @type {BoardEditor<ZoneDraft>["outlineOf"]} */
const outlineOf = (board, names) => names.map((name) => `${path(board.zones[name].shape)}Z`).join("");

/** Each zone's name, over its tile's. @type {BoardEditor<ZoneDraft>["captions"]} */
function captions({ zones, centres }, tiles) {
  const under = (/** @type {string} */ name, /** @type {string} */ text, /** @type {number} */ line) => ({
    text,
    near: [drawnAt(centres[name])],
    style: "of-zone",
    lines: [line],
  });
  return [
    ...Object.keys(zones).map((name) => under(name, name, -0.6)),
    ...Object.entries(zones).flatMap(([name, { tile }]) => (tiles && tile ? [under(name, tile, 0.5)] : [])),
  ];
}

/** @param {ZoneDraft} board */
function draw(board) {
  const zones = Object.entries(board.zones);
  const outlines = (/** @type {string[]} */ names) => outlineOf(board, names);
  const kinds = [...new Set(zones.map(([, zone]) => zone.terrain))].filter((kind) => kind !== "ground");
  return [
    svg("path", { class: "floor", d: outlines(Object.keys(board.zones)) }),
    ...kinds.map((kind) =>
      terrain(kind, outlines(zones.flatMap(([name, zone]) => (zone.terrain === kind ? [name] : [])))),
    ),
    ...Object.entries(board.borders).map(([pair, kind]) =>
      svg("path", { class: STYLES[kind], d: board.lines[pair].map(path).join("") }),
    ),
    ...Object.entries(board.sight).map(([pair, sees]) =>
      svg("path", { class: sees ? "sight" : "sight blind", d: path(ends(pair).map((name) => board.centres[name])) }),
    ),
    board.corners.length > 0 && svg("path", { class: "handle", d: path(board.corners) }),
    ...handles(board.corners.map(drawnAt), 8),
  ];
}

/** @type {BoardEditor<ZoneDraft>["blank"]} */
function blank(name, columns, rows) {
  return { name, columns, rows, zones: {}, centres: {}, lines: {}, borders: {}, sight: {}, places: {}, corners: [] };
}

/** @param {EditorPage} page @returns {BoardEditor<ZoneDraft>} */
export const zoneEditor = (page) => ({
  noun: "zones",
  usualSize: [9, 9],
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
    merge: {
      label: "Merge",
      hint: "Drag from a zone through those that should be one with it.",
      losses: (before, after) => lostKinds(doorsAndSight(before), doorsAndSight(after)),
    },
    cut: { label: "Cut", hint: "Drag a line right across a zone." },
    erase: {
      label: "Erase",
      hint: "Tap or drag over zones to take them away, with their borders and places.",
      losses: losses(page),
    },
    tile: { label: "Tile", hint: "Type a tile's name, and drag over its zones.", text: "Name" },
    sight: {
      label: "Sight",
      hint: "Drag between two zones: once if they see each other, twice if not, a third time to let OpFor judge.",
    },
  },
  blank,
  fromFile: (/** @type {ZoneFile} */ { name, size, zones, places, ...file }) => {
    const corners = Object.values(zones).flatMap(({ shape }) => shape);
    const [columns, rows] =
      size ?? [0, 1].map((axis) => Math.ceil(Math.max(1, ...corners.map((point) => point[axis]))));
    const borders = Object.fromEntries(
      file.borders.map(({ between, kind = "door", open }) => [pairOf(between), open ? "ajar" : kind]),
    );
    const sight = Object.fromEntries(file.sight.map(({ between, sees }) => [pairOf(between), sees]));
    return reshape(page, { ...blank(name, columns, rows), zones, places, borders, sight });
  },
  toFile: (board) => ({
    name: board.name,
    size: [board.columns, board.rows],
    zones: board.zones,
    borders: Object.entries(board.borders).map(([pair, kind]) => ({
      between: ends(pair),
      kind: kind === "ajar" ? "door" : kind,
      open: kind === "ajar",
    })),
    sight: Object.entries(board.sight).map(([pair, sees]) => ({ between: ends(pair), sees })),
    places: filterEntries(board.places, (_, inside) => inside.length),
  }),
  locationsIn: (board, from, to) => zonesIn(board, inZones(from), inZones(to)),
  apply: (board, stroke) => apply(page, board, stroke),
  finish: (board, { tool, from, to, reach }) => {
    const stroked = [from, to].map((point) => onBoard(board, inZones(point), 0.001));
    const change = { do: tool, points: tool === "draw" ? board.corners : stroked, reach: snapDistance(reach) };
    return reshape(page, board, /** @type {ZoneChange} */ (change));
  },
  refit: (board, change) => {
    const moved = refitZones(page, board, change);
    return Object.keys(board.zones).length ? reshape(page, moved) : moved;
  },
  losses: losses(page),
  draw,
  captions,
  centreOf: (board, zone) => drawnAt(board.centres[zone]),
  outlineOf,
});
