type Briefing = MissionPage["briefing"];
type PlayerInput = Omit<Input, "version">;

/** A line of the panel. It is a `todo` if it changes the real table. */
interface Line {
  element: HTMLElement;
  todo: boolean;
  passage?: Numbered;
}

/** What the panel shows. The `answers` stay in view, and a list of them with the class "folds" may be shortened. */
interface Content {
  lines?: Line[];
  prompt?: Child[];
  answers?: Child[];
  /** True for a long list or a form, which scrolls and is not turned like pages. */
  scrolls?: boolean;
}

/** What the play screen shows and does while one kind of thing is asked of the player. */
interface Interaction extends BoardHandlers, Content {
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
    /** The answer for a tapped point, while the player weighs its odds. */
    aimed?: Choice;
    /** The points that a move is to go by way of, and whether the next tap is one more. */
    via?: string[];
    wantsVia?: boolean;
    faces?: number[];
    name?: string;
    uncovered?: Question | null;
  };
  /** True if the input was taken. */
  send: (input: PlayerInput) => Promise<boolean>;
  /** The answer that an input would give, with its odds. It is rejected if the input would be refused. */
  preview: (input: PlayerInput) => Promise<Choice>;
  redraw: () => void;
  /** Bring the big button up to date, without the redrawing that would close the keyboard. */
  relabel?: () => void;
  /** Open "Fix the board". */
  fix?: () => void;
}
