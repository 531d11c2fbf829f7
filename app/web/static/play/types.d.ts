type Briefing = MissionPage["briefing"];
type PlayerInput = Omit<Input, "version">;

/** What the play screen shows and does while one kind of thing is asked of the player. */
interface Interaction extends BoardHandlers {
  panel: Child[];
  next?: { label: string; press: () => void };
  /** True if the panel needs the whole screen. */
  isForm?: boolean;
  overlay?: Overlay;
  focus?: Point[];
  speech?: string;
}

/** The game as an interaction uses it. `scratch` holds a half-made input, until the game's next change. */
interface OpenGame {
  stage: Stage;
  state: GameState;
  board: Board;
  scratch: {
    selected?: string;
    last?: string;
    aiming?: string;
    faces?: number[];
    name?: string;
    uncovered?: Question | null;
  };
  /** True if the input was taken. */
  send: (input: PlayerInput) => Promise<boolean>;
  redraw: () => void;
  /** Open "Fix the board". */
  fix?: () => void;
}
