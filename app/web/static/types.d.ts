// What the server sends. scenes.py, beats.py and prompts.py make these.

type Point = [number, number];

/** What a free table has in place of locations. `inch` is in drawing units. */
interface Ruled {
  inch: number;
  size: Point;
  ruler: string;
  landmarks: { name: string; xy: Point }[];
}

interface Board {
  name: string;
  free?: Ruled;
  /** What players call a location, and whether several figures may stand in one. */
  noun: string;
  shared: boolean;
  terrain: Record<string, string>;
  tiles: { name: string; path: string; xy: Point }[];
  fences: string;
  corners: [Point, Point];
  floor: string;
  walls: string;
  doors: Record<string, { path: string; xy: Point; between: [string, string]; secure: boolean }>;
  locations: Record<string, { path: string; xy: Point; head?: Point; foot?: Point }>;
  places: {
    name: string;
    label: string;
    path: string;
    xy: Point;
    size: number;
    blocked: boolean;
    mark: string;
    at: string[];
  }[];
  facings: Record<string, number>;
  photo?: { href: string; width: number; height: number };
}

interface Stage {
  mission: string;
  title: string;
  mode: "table" | "screen";
  turn: string;
  wound: [one: string, several: string];
  boards: Board[];
  campaign?: string;
}

interface Figure {
  id: string;
  title: string;
  who: string;
  glyph: string;
  mine: boolean;
  at: string | null;
  xy: Point;
  scale?: number;
  /** The other locations that it is on and, if they make a row, the line through them. */
  covers?: string[];
  hull?: Point[];
  neutral?: boolean;
  /** Nobody attacks a marker, and a template can be stood on. */
  marker?: boolean;
  template?: boolean;
  facing: string;
  wounds: number;
  health: number;
  tokens: Record<string, string>;
  pip: string;
}

interface Result {
  won: boolean;
  text: string;
  why: string;
}

interface Scene {
  map: number;
  turn: number;
  closed: string[];
  figures: Figure[];
  areas: { label: string; at: string[] }[];
  tokens: { label: string; mark: string; at: string[] }[];
  trackers: { label: string; value: string }[];
  inPlay: string[];
  result: Result | null;
}

interface Decision {
  why: string;
  source: string | null;
  trace: [string, string][];
  ties: [string, string][];
  entry: number;
}

interface Passage {
  kind: "turn" | "phase" | "order" | "note" | "warning" | "end";
  who: string;
  text: string;
  mine: boolean;
  why: string;
  /** Something came of it that the player must read. */
  notable: boolean;
  sources: string[];
  route: string[];
  sight: [string, string][];
  /** Where the order ended, who sees whom. Only in play, since it takes the rules. */
  views?: [string, string][];
  deaths: string[];
  /** Where new figures are to be placed. */
  arrivals: string[];
  results: { text: string; kind: string }[];
  decisions: Decision[];
}

interface Beat {
  entry: number;
  scene: Scene;
  passages: Passage[];
}

interface Replay {
  stage: Stage;
  beats: Beat[];
  policies?: string[];
}

interface Choice {
  name: string;
  do: string;
  label: string;
  route: string[];
  group: string;
  near: string[];
}

interface Offer {
  name: string;
  label: string;
  verb: string;
  aim: string;
  target: string;
  odds: { wound: number; kill: number } | null;
  reports: { name: string; label: string }[];
}

interface Actor {
  left: string;
  reach: Record<string, string>;
  offers: Offer[];
}

interface Field {
  label: string;
  kind: string;
  choices: string[];
  low?: number;
  high?: number;
  or_false?: boolean;
}

interface Setting extends Field {
  name: string;
  value: string | number | boolean | string[];
  source?: string;
}

interface Tally {
  verb: string;
  items: [name: string, label: string, cost: number, step: number][];
  budget: number;
  unit: string;
  start: number[];
}

interface Question {
  kind: string;
  prompt: string;
  figure: string;
  chance: boolean;
  options: Choice[];
  default: Choice | null;
  tally: Tally | null;
  dice?: { sides: number; count: number } | null;
  field?: Field;
  /** A few words to head the commands, where "Your move" would not say enough. */
  title?: string;
  /** Whether figures are being set out, before the first turn. */
  placing?: boolean;
  actors?: Record<string, Actor>;
  /** The side whose secret choice this is, where two people play. Its options then come only in a `Private`. */
  handOver?: string;
}

interface Private {
  version: number;
  secrets: string[];
  question: Question | null;
}

interface Correctable {
  trackers: Setting[];
  facts: Setting[];
  types: Record<string, string>;
  tokens: Record<string, string>;
  piles: { name: string; label: string; at: string[] }[];
  fallen: Record<string, string>;
  lifts: string[];
  called: Record<string, string>;
  real: string[];
}

interface GameState {
  version: number;
  seen: number;
  beats: Beat[];
  recap: Passage[];
  scene: Scene;
  question: Question | null;
  fix: Correctable;
  /** The names of the sides whose secrets a person at this screen may look up. */
  keepers: Record<string, string>;
  putBack: string[];
  notices: string[];
  canUndo: boolean;
  canRedo: boolean;
}

type Briefing = [title: string, lines: [text: string, source: string | null][]][];

interface MissionPage {
  stage: Stage;
  scene: Scene;
  maps: string[];
  briefing: Briefing;
  settings: Setting[];
  policies: string[];
  /** Those that the player may take, the usual one first. */
  sides: Record<string, string>;
  /** For each map, the name of the owner's board that it used before. */
  previous: (string | null)[];
  campaign: { title: string; going: Attempt | null; version: string } | null;
  /** The campaigns in which it may be played next, where it is not opened in one. */
  nextIn: string[];
  /** What stops it from starting. */
  problems: string[];
}

interface Home {
  missions: { id: string; game: string; title: string; label: string; goal: string; as: string }[];
  saves: { id: string; title: string; played: number; problem?: string; progress?: string; result?: Result | null }[];
  campaigns: { id: string; title: string; note: string }[];
  /** By a game's title: its id, and the title of its campaign. */
  stories: Record<string, [string, string]>;
  /** Why some of the owner's missions are left out. */
  problems: string[];
}

interface NextMission {
  id: string;
  title: string;
  goal: string;
  side_mission: boolean;
  keeps_turns: boolean;
  values: { name: string; label: string; kind: string }[];
}

interface Attempt {
  title: string;
  won: boolean | null;
  turns: number | null;
  log: string;
  rewards: string[];
  consequences: string[];
  note?: string;
}

interface Campaign {
  name: string;
  version: string;
  title: string;
  turn: string;
  complete: boolean;
  played: Attempt[];
  /** The last is the one to put back. */
  taken_back: Attempt[];
  rewards: Record<string, number>;
  next: NextMission[];
}

type Effect = Record<string, string | number | string[]>;

interface Forms {
  title: string;
  forms: { section: string; title: string; fields: Setting[] }[];
  effects: Record<string, string[]>;
  names: Record<string, string[]>;
  /** Why the owner's numbers cannot be read. */
  problem?: string;
}

interface BoardTable {
  name: string;
  grid: string;
  walls: [string, string][];
  windows?: [string, string][];
  doors: { between: [string, string]; open: boolean }[];
  places: Record<string, string[]>;
  blocked: string[];
  rolls: Record<string, number[]>;
}

interface ZoneTable {
  name: string;
  size?: Point;
  zones: Record<string, { shape: Point[]; terrain: string; tile: string }>;
  borders: { between: [string, string]; kind: string; open?: boolean }[];
  sight: { between: [string, string]; sees: boolean }[];
  places: Record<string, string[]>;
}

/** Lengths are inches. A `fixed` piece is the mission's own. */
interface TerrainTable {
  name: string;
  inches: Point;
  terrain: { shape: Point[]; kind: string; name?: string; fixed?: boolean }[];
}

type AnyTable = BoardTable | ZoneTable | TerrainTable;

/** What an edit began from: a saved board's file, or "" for none, and the versions of it and of the mission's layout. */
interface Origin {
  board: string;
  version: string;
  layout: string;
}

type SavedTable = AnyTable & { origin: Origin; photo: string | null };

interface Wanted {
  name: string;
  label: string;
  shape: "spot" | "area" | "spots";
  usual: number;
  optional: boolean;
}

interface EditorPage {
  title: string;
  kind: "grid" | "zones" | "table";
  fixed: TerrainTable["terrain"];
  markers: { name: string; at: Point }[];
  places: Wanted[];
  current: SavedTable | null;
  saved: SavedTable[];
  /** The version of the mission's layout, and whether it has one, even one that cannot be read. */
  layout: string;
  inUse: boolean;
  /** Why some files are left out. */
  problems: string[];
}

// The page's own

/** Any kind of board, while it is being traced. */
interface Traced {
  name: string;
  columns: number;
  rows: number;
  places: Record<string, string[]>;
  corners?: Point[];
}

/** One step in the editor. `corners` and `size` are of the photo as `taken`, and `flat` is that photo straightened. */
interface Draft {
  step: "start" | "corners" | "trace" | "places";
  board: Traced;
  corners: Point[];
  size: Point;
  taken: string;
  flat: string;
  origin: Origin;
}

/** An edge is its two squares, joined by a hyphen. The editor has no tool for `blocked` and `rolls`, and keeps them. */
interface Tracing extends Traced {
  floor: string[];
  edges: Record<string, string>;
  blocked?: string[];
  rolls?: Record<string, number[]>;
}

/** A pair of zones is their names in order, joined by a hyphen. `corners` are those of an unfinished outline. */
interface Zoning extends Traced {
  zones: ZoneTable["zones"];
  centres: Record<string, Point>;
  lines: Record<string, Point[][]>;
  borders: Record<string, string>;
  sight: Record<string, boolean>;
  corners: Point[];
}

/** `corners` are those of an unfinished outline. */
interface Landscape extends Traced {
  terrain: TerrainTable["terrain"];
  corners: Point[];
}

/** A tool may have `kinds` to choose from, or take a `text`. Either comes to `stroke` as its `choice`. */
interface Tool {
  label: string;
  hint: string;
  kinds?: Record<string, string>;
  text?: string;
}

/** How one kind of board is traced. Nothing is changed in place. */
interface Tracer<Board extends Traced = Traced> {
  /** What the player counts to give its size. Empty if that is always the `usual`. */
  noun: string;
  usual: Point;
  tools: Record<string, Tool>;
  blank(name: string, columns: number, rows: number): Board;
  fromTable(table: AnyTable): Board | Promise<Board>;
  toTable(board: Board): AnyTable;
  /** The locations under a tap, or in the rectangle of a drag. */
  under(board: Board, from: Point, to: Point): string[];
  /** Null where the change is left to `finish`, which may refuse it. A finger may have missed its aim by `reach`. */
  stroke(board: Board, tool: string, choice: string, from: Point, to: Point, reach: number): Board | null;
  finish?(board: Board, tool: string, choice: string, from: Point, to: Point, reach: number): Promise<Board>;
  drawn(board: Board): (Node | null | false)[];
}

interface Input {
  do: "answer" | "say" | "go" | "chance" | "correct" | "undo" | "redo" | "take";
  text?: string;
  figure?: string;
  number?: number;
}

interface Overlay {
  passages?: Passage[];
  /** Locations to light up, each with a short label. */
  lit?: Record<string, string>;
  selected?: string;
  /** On a free table, distances to mark round the selected figure, in inches. */
  rings?: number[];
  /** A short label over each of some figures. */
  tags?: Record<string, string>;
}

type Hit = { figure: Figure } | { door: string } | { location: string };

/** What the play screen shows and does while one kind of thing is asked of the player. */
interface Scheme {
  panel: (Node | null)[];
  next?: { label: string; press: () => void };
  scene?: Scene;
  overlay?: Overlay;
  focus?: Point[];
  speech?: string;
  tap?: (hit: Hit) => void;
  canDrag?: (figure: Figure) => boolean;
  lift?: (figure: Figure) => void;
  drop?: (figure: Figure, location: string) => void;
}

/** What a scheme may use. `scratch` lasts until the game's next change. */
interface Table {
  stage: Stage;
  state: GameState;
  board: Board;
  scratch: { selected?: string; last?: string; aiming?: string; faces?: number[]; uncovered?: Question | null };
  /** True if the input was taken. */
  send: (input: Input) => Promise<boolean>;
  redraw: () => void;
}
