/** What is drawn over a scene. */
interface Overlay {
  passages?: Numbered[];
  /** Locations to light up, each with a short label. */
  lit?: Record<string, string>;
  selected?: string;
  /** Where wounds were taken, on any of the maps. */
  heat?: HotSpot[];
  /** On a free table, distances to mark round the selected figure, in inches. */
  rings?: number[];
  /** On a free table, an arrow through the points of an answer that is being made. */
  way?: string[];
  /** A short label over each of some figures. */
  tags?: Record<string, string>;
}

/** On a free table, a figure comes with the very `point` that was tapped. */
type Hit = { figure: Figure; point?: string } | { door: string } | { location: string };

interface BoardHandlers {
  tap?: (hit: Hit) => void;
  canDrag?: (figure: Figure) => boolean;
  lift?: (figure: Figure) => void;
  drop?: (figure: Figure, location: string) => void;
}

/** A round thing on the screen, in pixels. */
interface Disc {
  xy: Point;
  r: number;
}

/** A figure as it is drawn: its token's centre on the board, and its radius in pixels. */
interface Drawn extends Disc {
  figure: Figure;
}

/** A passage, with the number that its arrow has if several orders are shown together. */
type Numbered = Passage & { number?: number };
