// A board's file, as the server writes it: with every default filled in, and each place as a list.
type Places = Record<string, string[]>;
type GridFile = Omit<Required<BoardSchema>, "places" | "windows"> & Pick<BoardSchema, "windows"> & { places: Places };
type ZoneFile = Pick<ZoneBoardSchema, "size"> &
  Pick<Required<ZoneBoardSchema>, "name" | "borders" | "sight"> & { zones: ChangedSketch["zones"]; places: Places };
type Piece = PieceSchema & { shape: Point[]; kind: string };
type TerrainFile = Omit<Required<TableBoardSchema>, "terrain"> & { terrain: Piece[] };
type BoardFile = GridFile | ZoneFile | TerrainFile;

/** Any kind of board, while it is being edited. `corners` are those of an unfinished outline. */
interface DraftBoard {
  name: string;
  columns: number;
  rows: number;
  places: Places;
  corners?: Point[];
}

/** An edge is its two squares, joined by a hyphen. The editor has no tool for `blocked` and `rolls`, and keeps them. */
interface GridDraft extends DraftBoard, Pick<BoardSchema, "blocked" | "rolls"> {
  floor: string[];
  edges: Record<string, string>;
}

/** A pair of zones is their names in order, joined by a hyphen. */
interface ZoneDraft extends Required<DraftBoard>, Omit<ChangedSketch, "successors"> {
  borders: Record<string, string>;
  sight: Record<string, boolean>;
}

interface TerrainDraft extends Required<DraftBoard> {
  terrain: Piece[];
}

/**
 * One step in the editor. `corners` and `size` are of the photo as `taken`, and `flat` is that photo straightened.
 * Each is shown after its number of quarter turns.
 */
interface Draft {
  step: "start" | "corners" | "size" | "trace" | "places";
  board: DraftBoard;
  corners: Point[];
  size: Point;
  taken: string;
  flat: string;
  takenTurns: number;
  flatTurns: number;
  origin: Origin;
}

interface StepButton {
  label: string;
  press: () => void;
}

/** What the frame shows for one step. `aside` leads to another step than the `next`. */
interface EditorStep {
  title: string;
  panel: Child[];
  aside?: StepButton;
  next: StepButton;
}

/** Words to put at one of the points that they are `near`, or so many `lines` below it. The first with room is taken. */
interface Caption {
  text: string;
  near: Point[];
  style: string;
  lines?: number[];
}

/** A board's new `size`, and where its parts go, in squares. `added` is the first of any new columns or rows. */
interface Refit {
  size: Point;
  added?: { axis: number; at: number };
  /** Null for one that is taken out. */
  square(square: Point): Point | null;
  /** A corner of an outline that has this `middle`. */
  point(point: Point, middle: Point): Point;
}

/** A tool may have `kinds` to choose from, or take a `text`. Either comes in its strokes as their `choice`. */
interface Tool<Board> {
  label: string;
  hint: string;
  kinds?: Record<string, string>;
  text?: string;
  /** What a stroke removed along with what it was aimed at, in words. */
  losses?(before: Board, after: Board): string[];
}

/** A tap or a drag with a tool. A finger may have missed its aim by `reach`. */
interface Stroke {
  tool: string;
  choice: string;
  from: Point;
  to: Point;
  reach: number;
}

/** How one kind of board is edited. Nothing is changed in place. */
interface BoardEditor<Board extends DraftBoard = DraftBoard> {
  /** What the player counts to give its size. Empty if that is always the `usualSize`. */
  noun: string;
  usualSize: Point;
  tools: Record<string, Tool<Board>>;
  blank(name: string, columns: number, rows: number): Board;
  fromFile(file: BoardFile): Board | Promise<Board>;
  toFile(board: Board): BoardFile;
  /** The locations under a tap, or in the rectangle of a drag. */
  locationsIn(board: Board, from: Point, to: Point): string[];
  /** The board after a stroke. Null leaves the change to `finish`, which may refuse it. */
  apply(board: Board, stroke: Stroke): Board | null;
  finish?(board: Board, stroke: Stroke): Promise<Board>;
  /** Ask for whatever more a stroke needs, once it is made. `change` takes the board after each answer. */
  ask?(before: Board, after: Board, stroke: Stroke, change: (board: Board) => void): void;
  refit(board: Board, change: Refit): Board | Promise<Board>;
  /** The places, doors and so on that a change removed, in words. */
  losses(before: Board, after: Board): string[];
  /** The floor comes first. */
  draw(board: Board): Child[];
  /** The board's own words. The names of `tiles` show only while they are being given. */
  captions(board: Board, tiles: boolean): Caption[];
  centreOf(board: Board, location: string): Point;
  /** Some locations, as path data. */
  outlineOf(board: Board, locations: string[]): string;
}
