// Generated from the server's replies and requests by `npm run types`. Do not edit.

type Actor = {
  left: string;
  reach: Record<string, string>;
  offers: Array<Offer>;
};

/** The locations that a tracker holds, which are shaded or have a token on them, or are places that are `gone`. */
type Area = {
  name: string;
  label: string;
  mark: string;
  at: Array<string>;
  gone: boolean;
};

/** Each faction's name by its slug, and each saved list's summary by its name. */
type ArmyChoices = {
  factions: Record<string, string>;
  saved: Record<string, string>;
};

/** A list as it was read. Each entry of its `groups` has a name, a cost and a profile. */
type ArmyRead = {
  summary: string;
  groups: Record<string, Array<[string, string, string]>>;
  warnings: Array<string>;
  notes: Array<string>;
};

/** A position that is being set up. `text` is what the page sends back, and `file` is that with any board. */
type Arranged = {
  text: string;
  file: string;
  scene: Scene;
  fix: Correctable;
  phase: string;
  phases: Record<string, string>;
  notices: Array<string>;
};

type Arrival = {
  type: string;
  copies: number;
  turn: number;
  every: number | null;
};

type AskTheEnemy = {
  text: string;
  policy?: string;
  seed?: number | null;
};

/** A campaign's mission that was played, or that is under way if `won` is null. `mode` is how, if OpFor knows. */
type Attempt = {
  title: string;
  mode: string;
  won: boolean | null;
  turns: number | null;
  log: string;
  note: string;
  rewards: Array<string>;
  consequences: Array<string>;
};

/** A move that won clearly more imagined games than the one `played`. */
type BetterMove = {
  turn: number;
  at: number;
  played: string;
  better: string;
  why: string;
  route: Array<string>;
  aimed_at: Array<string>;
  played_route: Array<string>;
  gain: number;
  text: string;
};

/** A board's drawing. `noun` is what players call a location, and `shared` is true if one holds several figures. */
type Board = {
  name: string;
  noun: string;
  shared: boolean;
  corners: [[number, number], [number, number]];
  floor: string;
  walls: string;
  fences: string;
  terrain: Record<string, string>;
  tiles: Array<Tile>;
  doors: Record<string, Door>;
  locations: Record<string, LocationShape>;
  places: Array<Place>;
  facings: Record<string, number>;
  free: FreeTable | null;
  photo?: Photo;
};

type BoardSchema = {
  name?: string;
  grid: string;
  walls?: Array<[string, string]>;
  windows?: Array<[string, string]>;
  doors?: Array<DoorSchema>;
  places?: Record<string, string | Array<string>>;
  blocked?: Array<string>;
  rolls?: Record<string, Array<number>>;
};

type BorderSchema = {
  between: [string, string];
  kind?: string;
  open?: boolean;
};

/** `name` is for addresses, and `label` is what the page calls it. */
type Campaign = {
  name: string;
  label: string;
  version: string;
  title: string;
  turn: string;
  complete: boolean;
  played: Array<Attempt>;
  taken_back: Array<Attempt>;
  rewards: Record<string, number>;
  next: Array<NextMission>;
};

/** A behaviour card. Each line has its order, its reason and its source. `why` says why it is this card. */
type Card = {
  title: string;
  lines: Array<[string, string, string | null]>;
  notes: Array<string>;
  why: string;
};

/** The label of each kind of roll and of each deck. */
type Chances = {
  dice: Record<string, string>;
  cards: Record<string, string>;
};

type Change = {
  version: string;
};

/** The zones after a change. `lines` has the border of each pair of zones, under their names joined by a hyphen. `successors` has the zones that each old one became: itself, its parts with the largest first, or a merged zone. */
type ChangedSketch = {
  zones: Record<string, DrawnZone>;
  centres: Record<string, [number, number]>;
  lines: Record<string, Array<Array<[number, number]>>>;
  successors: Record<string, Array<string>>;
};

/** A board's faults, and its new origin if it was saved. */
type CheckedBoard = {
  faults: Array<string>;
  origin?: Origin;
};

/** An answer to a question. `route` has the locations that it names, and `near` one in each place that it names. `target` is the figure to tap for it: one that an enemy's order attacks, or one that is to act. */
type Choice = {
  name: string;
  do: string;
  label: string;
  route: Array<string>;
  near: Array<string>;
  group: string;
  target: string;
  forecasts?: Array<Forecast>;
};

type Consequence = {
  text: string;
  todo: boolean;
  dice: boolean;
  reaction: Passage | null;
};

/** What "Fix the board" can change. `cards` has each figure's card, and the stats in which it differs from that. In a game with army lists, a figure may be added `byProfile`, as well as by one of the `types`. */
type Correctable = {
  trackers: Array<Setting>;
  facts: Array<Setting>;
  cards: Record<string, [string, Record<string, any>]>;
  types: Record<string, string>;
  byProfile: boolean;
  tokens: Record<string, string>;
  counted: Array<string>;
  chances: Chances;
  ownBox: boolean;
  piles: Array<Area>;
  fallen: Record<string, string>;
  lifts: Array<string>;
  called: Record<string, string>;
  real: Array<string>;
};

/** The id of a new game or campaign. */
type Created = {
  id: string;
  warning?: string;
};

type Decision = {
  why: string;
  source: string | null;
  trace: Array<[string, string]>;
  ties: Array<[string, string]>;
  entry: number;
};

type Dice = {
  sides: number;
  count: number;
};

type DiceCount = {
  sides: number;
  counts: Array<number>;
  verdict: string;
};

type Door = {
  path: string;
  xy: [number, number];
  between: [string, string];
  secure: boolean;
};

type DoorSchema = {
  between: [string, string];
  open?: boolean;
};

type DrawnZone = {
  shape: Array<[number, number]>;
  terrain: string;
  tile: string;
};

/** `fixed` and `markers` are the mission's own terrain and objectives. `layout` is the version of its layout. `inUse` is true if it has a layout, even an unreadable one. `problems` says why some files are left out. A free table has its size in `inches`, and its zones may have `effects`. */
type EditorPage = {
  title: string;
  kind: string;
  places: Array<NeededPlace>;
  fixed: Array<Record<string, any>>;
  markers: Array<[string, [number, number]]>;
  inches: [number, number];
  effects: Array<string>;
  current: SavedBoard | null;
  saved: Array<SavedBoard>;
  layout: string;
  inUse: boolean;
  problems: Array<string>;
};

/** The opponent's orders in a position, the board after them, and the position that then stands. */
type EnemyTurn = {
  passages: Array<Passage>;
  scene: Scene;
  after: Arranged;
};

type EnteredValue = {
  key: string;
  value: any;
  shown?: any;
};

type Erasing = {
  ids: Array<string>;
};

/** The player's chance of winning as a turn starts, with its 95% interval, from so many imagined `games`. */
type Estimate = {
  turn: number;
  at: number;
  chance: number;
  low: number;
  high: number;
  games: number;
};

/** `covers` has the other locations that it is on, and `hull` the line through them if they make a row. Nobody attacks a figure that is a `marker`, and a figure can stand on a `template`. `kind` is its type's name, and `shape` numbers that type among those of its side. On a free table, `level` is the height that it stands at, and `states` are the tokens to write beside it. */
type Figure = {
  id: string;
  title: string;
  who: string;
  glyph: string;
  kind: string;
  shape: number;
  mine: boolean;
  at: string | null;
  facing: string;
  wounds: number;
  health: number;
  tokens: Record<string, string>;
  counts: Record<string, number>;
  pip: string;
  xy: [number, number];
  scale?: number;
  hull?: Array<[number, number]>;
  covers?: Array<string>;
  neutral?: boolean;
  marker?: boolean;
  template?: boolean;
  level?: number;
  states?: Array<string>;
};

/** A named figure's record, or that of all the nameless ones of a type. */
type FigureRecord = {
  name: string;
  side: string;
  kills: number;
  dealt: number;
  taken: number;
  deaths: number;
};

type Force = {
  type: string;
  copies: number;
};

/** The odds of one roll at a `target`. Each chance has the words that follow it. They hold `supposing` something. */
type Forecast = {
  target: string;
  roll: string;
  chances: Array<[number, string]>;
  supposing: string;
};

/** `entry` is such as "type.ID", or "" for the settings. `like` names the model of one that the owner added. */
type Form = {
  section: string;
  title: string;
  fields: Array<Setting>;
  entry: string;
  like: string;
  renamed: boolean;
  copyable: boolean;
};

/** `spare` has the name of each card that the deck lacks and could hold, by the key for its copies. */
type FormsPage = {
  effects: Record<string, Array<string>>;
  names: Record<string, Record<string, string>>;
  title: string;
  forms: Array<Form>;
  spare: Record<string, string>;
  problem?: string;
};

/** What a free table has in place of locations. `inch` is in drawing units. `roofs` outlines the pieces that have a height. `notes` are what is written on pieces: heights, and effects. */
type FreeTable = {
  inch: number;
  size: [number, number];
  ruler: string;
  landmarks: Record<string, [number, number]>;
  roofs: string;
  notes: Array<[string, [number, number]]>;
};

type Game = {
  id: string;
  title: string;
  campaign: string;
  skirmish: boolean;
  missions: Array<MissionLink>;
};

type GamePage = {
  id: string;
  stage: Stage;
  state: GameState;
};

/** A game in progress. The `scene` is the board after the last thing in the `news`. `keepers` names the sides whose secrets a person at this screen may look up. `stale` is true if an input was late. `profiles` has what may be looked up about each figure, in a game that has such things. */
type GameState = {
  version: number;
  news: News;
  scene: Scene;
  question: Question | null;
  fix: Correctable;
  keepers: Record<string, string>;
  profiles: Record<string, Array<[string, string]>>;
  notices: Array<string>;
  canUndo: boolean;
  canRedo: boolean;
  stale?: boolean;
};

type GivenArmy = {
  text: string;
  points?: number;
  is_enemy?: boolean;
};

/** `saves` has only the unfinished game that was played last, if any, so that the rest need not be read. */
type HomePage = {
  games: Array<Game>;
  saves: Array<Saved>;
  saveCount: number;
  campaigns: Array<Saved>;
  problems: Array<string>;
};

/** The wounds that a side took at a location. A figure killed counts as at least one. */
type HotSpot = {
  map: number;
  at: string;
  side: string;
  wounds: number;
};

/** `mode` is that of the campaign's latest game, if it has one. */
type InCampaign = {
  mode: string;
  label: string;
  version: string;
  going: Attempt | null;
};

/** A player's input. `version` is that of the state that they saw: if the game has moved on, it is ignored. */
type Input = {
  version: number;
  do: "answer" | "say" | "go" | "chance" | "correct" | "undo" | "redo" | "take" | "refuse" | "command" | "next" | "confirm";
  text?: string;
  figure?: string;
  offer?: string;
  number?: number;
  values?: Record<string, string | Array<Record<string, any>>>;
};

/** What the player reads at one look, with the board as it then stands. */
type Instruction = {
  entry: number;
  scene: Scene;
  passages: Array<Passage>;
};

type Keeping = {
  form: SkirmishForm;
  title: string;
};

/** A location that figures share has room at its `head` for its name, and at its `foot` for tokens. */
type LocationShape = {
  path: string;
  xy: [number, number];
  head?: [number, number];
  foot?: [number, number];
};

/** What a side's attacks were expected to deal, and dealt, in its `unit`. Some were `reported` by their outcome. */
type Luck = {
  name: string;
  unit: string;
  attacks: number;
  reported: number;
  expected: number;
  actual: number;
  verdict: string;
  luckiest: Array<NotedRoll>;
  unluckiest: Array<NotedRoll>;
};

type MissionLink = {
  id: string;
  title: string;
  note: string;
};

/** `maps` has the source of each map's board, and `previous` the name of the owner's board that it last had. `nextIn` has the name and label of each campaign in which it may be played next. Any `problems` stop it starting. It `hasCards` if it can be played in quick mode. If its maps are alternatives, `onlyMap` is the index of the one that a game would use. */
type MissionPage = {
  stage: Stage;
  scene: Scene;
  maps: Array<string>;
  previous: Array<string | null>;
  briefing: Array<[string, Array<[string, string | null]>]>;
  settings: Array<Setting>;
  policies: Array<string>;
  sides: Record<string, string>;
  box: string | null;
  chances: Chances;
  campaign: InCampaign | null;
  nextIn: Array<[string, string]>;
  hasCards: boolean;
  armies: ArmyChoices | null;
  onlyMap: number | null;
  problems: Array<string>;
};

type NamedEntry = {
  entry: string;
  name?: string;
};

type Naming = {
  name: string;
};

/** `caption` is what the drawing calls it. If it is `ordered`, its spots make a route. */
type NeededPlace = {
  name: string;
  label: string;
  caption: string;
  ordered: boolean;
  shape: string;
  usual: number;
  optional: boolean;
};

type NewCampaign = {
  game: string;
  name?: string;
};

/** With a `skirmish`, the `mission` is only the id of its game. */
type NewGame = {
  mission: string;
  skirmish?: SkirmishForm | null;
  mode?: "quick" | "table" | "screen";
  box?: "mine" | "stand-ins" | null;
  real?: Array<string>;
  policy?: string;
  settings?: Record<string, string>;
  seed?: number | null;
  campaign?: string;
  campaign_version?: string;
  side?: string | null;
};

type NewPosition = {
  mission: string;
  side?: string | null;
  settings?: Record<string, string>;
  empty?: boolean;
  map?: number;
};

/** What the player has yet to move on from. They carry out `putBack`, and then `new`. `old` and `oldPutBack` were on the screen before their last input, which was a correction or a step back. `earlier` is what they last moved on from. Unless it `needsNext`, the news is shown with the question. */
type News = {
  old: Array<Passage>;
  oldPutBack: Array<string>;
  putBack: Array<string>;
  new: Array<Passage>;
  earlier: Array<Passage>;
  needsNext: boolean;
};

type NextMission = {
  id: string;
  title: string;
  goal: string;
  side_mission: boolean;
  keeps_turns: boolean;
  values: Array<ReportedValue>;
};

type NotedRoll = {
  turn: number;
  at: number;
  text: string;
  chance: number;
};

type Odds = {
  wound: number;
  kill: number;
};

/** An action that a figure may take. `reports` has the label of each known outcome, by its answer's name. `doubt` says why our board would not allow it, though the player may declare it. If its `aim` is "point", it takes a tap anywhere. A move may go `via` other points, and with the aim "route" its first tap is one of those. An attack may name its `weapon` and its `roll`, and have a `burst` to split. */
type Offer = {
  name: string;
  label: string;
  verb: string;
  aim: string;
  target: string;
  odds: Odds | null;
  attacks: boolean;
  doubt: string;
  reports: Record<string, string>;
  via?: boolean;
  weapon?: string;
  roll?: string;
  burst?: number;
};

/** `subject` is what the `label` is about. If that is a figure, it has a `side`, and `count` like it are in play. */
type OfferedReport = {
  name: string;
  label: string;
  subject: string;
  side: "mine" | "enemy" | "neutral" | null;
  count: number;
};

/** The versions that an edit began from, so that it cannot overwrite changes that its author has not seen. */
type Origin = {
  board: string;
  version: string;
  layout: string;
};

/** An order, a note, a card or a heading. It is a `todo` if it changes the real table, as its `results` may be. `sight` has the lines of its attacks. `views` has the lines of sight where it ended, in a game in progress. */
type Passage = {
  kind: string;
  who: string;
  text: string;
  mine: boolean;
  why: string;
  figure: string;
  todo: boolean;
  sources: Array<string>;
  route: Array<string>;
  sight: Array<[string, string]>;
  views?: Array<[string, string]>;
  deaths: Array<string>;
  arrivals: Array<string>;
  results: Array<Consequence>;
  decisions: Array<Decision>;
  card?: Card;
};

type Photo = {
  href: string;
  width: number;
  height: number;
};

/** A piece of terrain: either the corners of its `shape`, or a `box` of its west, north, east and south sides. */
type PieceSchema = {
  shape?: Array<[number, number]>;
  box?: [number, number, number, number] | null;
  kind?: string;
  name?: string;
  gate?: boolean;
  fixed?: boolean;
  height?: number;
  effects?: Array<string>;
};

type Place = {
  path: string;
  xy: [number, number];
  label: string;
  size: number;
  at: Array<string>;
  blocked: boolean;
};

type PlayFromPosition = {
  text: string;
  policy?: string;
  seed?: number | null;
  mode?: "table" | "screen";
  real?: Array<string>;
};

type PlayOn = {
  entry: number;
  policy?: string;
};

/** `totals` has a line for each opponent, with no mission. `left_out` counts the saves that are in no line. */
type PlayersRecord = {
  missions: Array<RecordLine>;
  totals: Array<RecordLine>;
  left_out: number;
};

/** A correction, or another `phase` to go on from. With neither, the position is only shown. */
type PositionChange = {
  text: string;
  correction?: string;
  phase?: string;
};

type PositionPage = {
  stage: Stage;
  position: Arranged;
  own_box: boolean;
};

/** A question for the player. If it has `actors`, it is answered by commanding them on the board. `handOver` is the side whose secret choice it is, where two people play. Its options then come only in `Secrets`. It is `byHand` if the player is to resolve a real card, and report what it changes. `freeText` says what may be typed or pasted, and there may be `suggestions` for that. In quick play, one with `reports` takes those until it is answered, and may have a `card` to carry out. Answers that are plain numbers are in `numbers`, and not among the options. */
type Question = {
  kind: string;
  prompt: string;
  figure: string;
  chance: boolean;
  options: Array<Choice>;
  default: Choice | null;
  tally?: Tally;
  dice?: Dice;
  sheet?: Sheet;
  actors?: Record<string, Actor>;
  title?: string;
  placing?: boolean;
  handOver?: string;
  byHand?: boolean;
  freeText?: string;
  suggestions?: Array<string>;
  reports?: Array<ReportGroup>;
  card?: Card;
  numbers?: Record<string, Choice>;
};

/** The games against one `opponent` in one mission. A game that both sides lose counts as `lost`. */
type RecordLine = {
  game: string;
  mission: string;
  opponent: string;
  won: number;
  drawn: number;
  lost: number;
  unfinished: number;
};

type Reminder = {
  text: string;
  turn: number;
  every: number | null;
};

type Removed = {
  removed: Array<[Array<string>, Record<string, any> | number]>;
};

type Replay = {
  stage: Stage;
  instructions: Array<Instruction>;
  policies?: Array<string>;
  opponent?: string;
};

/** The reports that share a verb. `label` stands for any of them, and `labels` for those about one side. */
type ReportGroup = {
  isKill: boolean;
  label: string;
  labels: Record<string, string>;
  reports: Array<OfferedReport>;
};

type ReportedValue = {
  name: string;
  label: string;
  kind: string;
  low: number;
  high: number;
};

type Result = {
  version: string;
  mission: string;
  won: boolean;
  turns?: number | null;
  values?: Record<string, string>;
};

/** `win_chance` has the chances of the `estimates`. `basis` says what they rest on, and what is left out. */
type Review = {
  mission: string;
  player: string;
  winner: string | null;
  luck: Record<string, Luck>;
  dice: Array<DiceCount>;
  win_chance: Array<number>;
  estimates: Array<Estimate>;
  moments: Array<TurningPoint>;
  better_moves: Array<BetterMove>;
  figures: Array<FigureRecord>;
  heat: Array<HotSpot>;
  basis: Array<string>;
};

/** A `review` once it is ready, and until then the share of it that is `done`. */
type Reviewing = {
  done: number;
  review: Review | null;
};

/** A save or a campaign in a list. `name` is the one that the player gave it, and `played` is in Unix time. `campaign` is what a save's campaign is called. A save that is `elsewhere` is outside the folder of saves. The id of a `deleted` one is that of its deletion. */
type Saved = {
  kind: "saves" | "campaigns";
  id: string;
  name: string;
  title: string;
  game: string;
  progress: string;
  mode: string;
  result: string;
  problem: string;
  played: number;
  campaign: string;
  elsewhere: boolean;
  deleted: boolean;
};

/** `file` is the `[board]` TOML table of the board's file. */
type SavedBoard = {
  file: Record<string, any>;
  origin: Origin;
  photo: string | null;
};

type SavedPage = {
  saves: Array<Saved>;
  campaigns: Array<Saved>;
};

/** A world as the player may see it. Each of the `trackers` is a label and a value. Quick play has a `roster` in place of the `figures`. */
type Scene = {
  map: number;
  turn: number;
  closed: Array<string>;
  figures: Array<Figure>;
  roster?: Array<Squad>;
  areas: Array<Area>;
  tokens: Array<Area>;
  trackers: Array<[string, string]>;
  inPlay: Array<string>;
  result: Verdict | null;
};

type Secrets = {
  version: number;
  secrets: Array<string>;
  question: Question | null;
};

type Setting = {
  label: string;
  kind: string;
  choices: Array<string>;
  labels?: Record<string, string>;
  low?: number;
  high?: number;
  or_false?: boolean;
  longest?: number;
  name: string;
  value: any;
  source?: string | null;
};

/** Cards to check, each a name and its values. `inWords` says what each of our lists of effects does. */
type Sheet = {
  effects: Record<string, Array<string>>;
  names: Record<string, Record<string, string>>;
  title: string;
  cards: Array<[string, Array<Setting>]>;
  inWords: Record<string, string>;
};

type SightSchema = {
  between: [string, string];
  sees: boolean;
};

type Sketch = {
  zones: Record<string, ZoneSchema>;
  change?: ZoneChange | null;
};

/** The form as the page holds it, which may have mistakes. */
type SkirmishForm = {
  own: Array<Force>;
  forces: Array<Force>;
  arrivals: Array<Arrival>;
  wants: string;
  turns: number;
  reminders: Array<Reminder>;
};

/** `own` and `enemies` name the types on offer. `own` is empty in a game whose set-up asks for them. `board` names the owner's board for skirmishes, if they have one, and `previous` the one that they had before. Any `problems` stop a game on a board. */
type SkirmishPage = {
  game: string;
  turn: string;
  usual: SkirmishForm;
  own: Record<string, string>;
  enemies: Record<string, string>;
  wants: Record<string, string>;
  box: string | null;
  armies: ArmyChoices | null;
  board: string | null;
  previous: string | null;
  problems: Array<string>;
};

/** Like figures in quick play. It has a `type` unless it is one figure with a name of its own. */
type Squad = {
  title: string;
  side: "mine" | "enemy" | "neutral";
  type: string;
  condition: string;
  ids: Array<string>;
};

/** What never changes during a game. `turn` and `wound` are the game's words, the second singular and plural. */
type Stage = {
  title: string;
  mode: string;
  turn: string;
  wound: [string, string];
  boards: Array<Board>;
  campaign?: string;
  name?: string;
};

type TableBoardSchema = {
  name?: string;
  inches?: [number, number];
  terrain?: Array<PieceSchema>;
};

/** An answer that is built by counting. Each item has a name, a label, a cost and a step. */
type Tally = {
  verb: string;
  items: Array<[string, string, number, number]>;
  budget: number;
  unit: string;
  start: Array<number>;
  ticks: boolean;
};

type Tile = {
  path: string;
  xy: [number, number];
  name: string;
};

/** A board to check or to `save`. The other fields are the arguments of `lay_out`. */
type TracedBoard = {
  board: Record<string, any>;
  save?: boolean;
  origin?: Origin | null;
  keep_photo?: boolean;
  replace?: boolean;
};

/** A turn in which the player's chance went from `before` to `after`. */
type TurningPoint = {
  turn: number;
  at: number;
  before: number;
  after: number;
  cause: "dice" | "player" | "opponent" | "reports";
  text: string;
};

type Verdict = {
  won: boolean;
  text: string;
  why: string;
};

type ZoneBoardSchema = {
  name?: string;
  size?: [number, number] | null;
  zones?: Record<string, ZoneSchema>;
  plan?: string;
  merge?: Array<string | Array<string>>;
  tiles?: Record<string, string | Array<string>>;
  fenced?: Array<string | Array<string>>;
  borders?: Array<BorderSchema>;
  sight?: Array<SightSchema>;
  places?: Record<string, string | Array<string>>;
};

/** A stroke or an outline. `reach` is how far, in zones, a finger may have missed a corner. */
type ZoneChange = {
  do: "grid" | "draw" | "cut" | "merge";
  points: Array<[number, number]>;
  reach?: number;
};

type ZoneSchema = {
  shape: Array<[number, number]>;
  terrain?: string;
  tile?: string;
};
