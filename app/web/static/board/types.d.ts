/** What is drawn over a scene. */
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

interface BoardHandlers {
  tap?: (hit: Hit) => void;
  canDrag?: (figure: Figure) => boolean;
  lift?: (figure: Figure) => void;
  drop?: (figure: Figure, location: string) => void;
}
