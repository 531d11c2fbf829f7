"""The types of the server's replies. `npm run types` generates the page's types from them.

A `path` is SVG path data. It and every `Point` are in drawing units, of which a square has 100.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # before Python 3.12, pydantic cannot read typing's

Point = tuple[int, int]
Pair = tuple[str, str]
Briefing = Sequence[tuple[str, Sequence[tuple[str, str | None]]]]
"""Each section's title, and its lines with their sources."""
Allegiance = Literal["mine", "enemy", "neutral"]


class Shape(TypedDict):
    path: str
    xy: Point


class Tile(Shape):
    name: str


class Door(Shape):
    between: Pair
    secure: bool


class LocationShape(Shape, total=False):
    """A location that figures share has room at its `head` for its name, and at its `foot` for tokens."""

    head: Point
    foot: Point


class Place(Shape):
    label: str
    size: int
    at: Sequence[str]
    blocked: bool


class FreeTable(TypedDict):
    """What a free table has in place of locations. `inch` is in drawing units.

    `roofs` outlines the pieces that have a height. `notes` are what is written on pieces: heights, and effects.
    """

    inch: float
    size: Point
    ruler: str
    landmarks: dict[str, Point]
    roofs: str
    notes: list[tuple[str, Point]]


class Photo(TypedDict):
    href: str
    width: float
    height: float


class Board(TypedDict):
    """A board's drawing. `noun` is what players call a location, and `shared` is true if one holds several figures."""

    name: str
    noun: str
    shared: bool
    corners: tuple[Point, Point]
    floor: str
    walls: str
    fences: str
    terrain: dict[str, str]
    tiles: list[Tile]
    doors: dict[str, Door]
    locations: dict[str, LocationShape]
    places: list[Place]
    facings: Mapping[str, float]
    free: FreeTable | None
    photo: NotRequired[Photo]


class Stage(TypedDict):
    """What never changes during a game. `turn` and `wound` are the game's words, the second singular and plural."""

    title: str
    mode: str
    turn: str
    wound: Pair
    boards: list[Board]
    """Quick play has none."""
    campaign: NotRequired[str]
    name: NotRequired[str]
    """The name that the player gave the save."""


class Figure(TypedDict):
    """`covers` has the other locations that it is on, and `hull` the line through them if they make a row.

    Nobody attacks a figure that is a `marker`, and a figure can stand on a `template`. `kind` is its type's name, and
    `shape` numbers that type among those of its side. On a free table, `level` is the height that it stands at,
    and `states` are the tokens to write beside it.
    """

    id: str
    title: str
    who: str
    glyph: str
    kind: str
    shape: int
    mine: bool
    at: str | None
    facing: str
    wounds: int
    health: int
    tokens: dict[str, str]
    counts: dict[str, int]
    pip: str
    xy: Point
    scale: NotRequired[float]
    hull: NotRequired[list[Point]]
    covers: NotRequired[Sequence[str]]
    neutral: NotRequired[bool]
    marker: NotRequired[bool]
    template: NotRequired[bool]
    level: NotRequired[float]
    states: NotRequired[list[str]]


class Area(TypedDict):
    """The locations that a tracker holds, which are shaded or have a token on them, or are places that are `gone`."""

    name: str
    label: str
    mark: str
    at: Sequence[str]
    gone: bool


class Verdict(TypedDict):
    won: bool
    text: str
    why: str


class Squad(TypedDict):
    """Like figures in quick play. It has a `type` unless it is one figure with a name of its own."""

    title: str
    side: Allegiance
    type: str
    condition: str
    ids: list[str]


class Scene(TypedDict):
    """A world as the player may see it. Each of the `trackers` is a label and a value.

    Quick play has a `roster` in place of the `figures`.
    """

    map: int
    turn: int
    closed: list[str]
    figures: list[Figure]
    roster: NotRequired[list[Squad]]
    areas: list[Area]
    tokens: list[Area]
    trackers: list[Pair]
    inPlay: list[str]
    result: Verdict | None


class Decision(TypedDict):
    why: str
    source: str | None
    trace: Sequence[Pair]
    ties: Sequence[Pair]
    entry: int


class Consequence(TypedDict):
    text: str
    todo: bool
    dice: bool
    """True for an attack's dice, which may be cut short."""


class Card(TypedDict):
    """A behaviour card. Each line has its order, its reason and its source. `why` says why it is this card."""

    title: str
    lines: Sequence[tuple[str, str, str | None]]
    notes: Sequence[str]
    why: str


class Passage(TypedDict):
    """An order, a note, a card or a heading. It is a `todo` if it changes the real table, as its `results` may be.

    `sight` has the lines of its attacks. `views` has the lines of sight where it ended, in a game in progress.
    """

    kind: str
    who: str
    text: str
    mine: bool
    why: str
    figure: str
    todo: bool
    sources: list[str]
    route: list[str]
    sight: list[Pair]
    views: NotRequired[list[Pair]]
    deaths: list[str]
    arrivals: list[str]
    results: list[Consequence]
    decisions: list[Decision]
    card: NotRequired[Card]


class Instruction(TypedDict):
    """What the player reads at one look, with the board as it then stands."""

    entry: int
    scene: Scene
    passages: list[Passage]


class Replay(TypedDict):
    stage: Stage
    instructions: list[Instruction]
    policies: NotRequired[list[str]]


class Forecast(TypedDict):
    """The odds of one roll at a `target`. Each chance has the words that follow it. They hold `supposing` something."""

    target: str
    roll: str
    chances: Sequence[tuple[float, str]]
    supposing: str


class Choice(TypedDict):
    """An answer to a question. `route` has the locations that it names, and `near` one in each place that it names.

    `target` is the figure to tap for it: one that an enemy's order attacks, or one that is to act.
    """

    name: str
    do: str
    label: str
    route: list[str]
    near: list[str]
    group: str
    target: str
    forecasts: NotRequired[list[Forecast]]


class Odds(TypedDict):
    wound: float
    kill: float


class Offer(TypedDict):
    """An action that a figure may take. `reports` has the label of each known outcome, by its answer's name.

    `doubt` says why our board would not allow it, though the player may declare it. If its `aim` is "point", it takes
    a tap anywhere. A move may go `via` other points, and with the aim "route" its first tap is one of those. An attack
    may name its `weapon` and its `roll`, and have a `burst` to split.
    """

    name: str
    label: str
    verb: str
    aim: str
    target: str
    odds: Odds | None
    attacks: bool
    doubt: str
    reports: dict[str, str]
    via: NotRequired[bool]
    weapon: NotRequired[str]
    roll: NotRequired[str]
    burst: NotRequired[int]


class Actor(TypedDict):
    left: str
    reach: Mapping[str, str]
    offers: list[Offer]


class Field(TypedDict):
    """What a form's control accepts. `labels` has what to call each of the `choices`."""

    label: str
    kind: str
    choices: Sequence[str]
    labels: NotRequired[Mapping[str, str]]
    low: NotRequired[int]
    high: NotRequired[int]
    or_false: NotRequired[bool]
    longest: NotRequired[int]


class Setting(Field):
    name: str
    value: Any
    source: NotRequired[str | None]


class Vocabulary(TypedDict):
    """`effects` has the keys of each kind of effect, and `names` what each key may name, with what to call each."""

    effects: dict[str, list[str]]
    names: dict[str, dict[str, str]]


class Sheet(Vocabulary):
    """Cards to check, each a name and its values. `inWords` says what each of our lists of effects does."""

    title: str
    cards: list[tuple[str, list[Setting]]]
    inWords: dict[str, str]


class Chances(TypedDict):
    """The label of each kind of roll and of each deck."""

    dice: Mapping[str, str]
    cards: Mapping[str, str]


class Dice(TypedDict):
    sides: int
    count: int


class Tally(TypedDict):
    """An answer that is built by counting. Each item has a name, a label, a cost and a step."""

    verb: str
    items: Sequence[tuple[str, str, int, int]]
    budget: int
    unit: str
    start: Sequence[int]
    ticks: bool


class OfferedReport(TypedDict):
    """`subject` is what the `label` is about. If that is a figure, it has a `side`, and `count` like it are in play."""

    name: str
    label: str
    subject: str
    side: Allegiance | None
    count: int


class ReportGroup(TypedDict):
    """The reports that share a verb. `label` stands for any of them, and `labels` for those about one side."""

    isKill: bool
    label: str
    labels: dict[str, str]
    reports: list[OfferedReport]


class Question(TypedDict):
    """A question for the player. If it has `actors`, it is answered by commanding them on the board.

    `handOver` is the side whose secret choice it is, where two people play. Its options then come only in `Secrets`.
    It is `byHand` if the player is to resolve a real card, and report what it changes.
    `freeText` says what may be typed or pasted, and there may be `suggestions` for that.

    In quick play, one with `reports` takes those until it is answered, and may have a `card` to carry out. Answers
    that are plain numbers are in `numbers`, and not among the options.
    """

    kind: str
    prompt: str
    figure: str
    chance: bool
    options: list[Choice]
    default: Choice | None
    tally: NotRequired[Tally]
    dice: NotRequired[Dice]
    sheet: NotRequired[Sheet]
    actors: NotRequired[dict[str, Actor]]
    title: NotRequired[str]
    placing: NotRequired[bool]
    handOver: NotRequired[str]
    byHand: NotRequired[bool]
    freeText: NotRequired[str]
    suggestions: NotRequired[Sequence[str]]
    reports: NotRequired[list[ReportGroup]]
    card: NotRequired[Card]
    numbers: NotRequired[dict[str, Choice]]


class Secrets(TypedDict):
    version: int
    secrets: list[str]
    question: Question | None


class Correctable(TypedDict):
    """What "Fix the board" can change. `cards` has each figure's card, and the stats in which it differs from that.

    In a game with army lists, a figure may be added `byProfile`, as well as by one of the `types`.
    """

    trackers: list[Setting]
    facts: list[Setting]
    cards: dict[str, tuple[str, Mapping[str, Any]]]
    types: dict[str, str]
    byProfile: bool
    tokens: Mapping[str, str]
    counted: Sequence[str]
    chances: Chances
    ownBox: bool
    piles: list[Area]
    fallen: dict[str, str]
    lifts: list[str]
    called: dict[str, str]
    real: Sequence[str]


class News(TypedDict):
    """What the player has yet to move on from. They carry out `putBack`, and then `new`.

    `old` and `oldPutBack` were on the screen before their last input, which was a correction or a step back. `earlier`
    is what they last moved on from. Unless it `needsNext`, the news is shown with the question.
    """

    old: list[Passage]
    oldPutBack: list[str]
    putBack: list[str]
    new: list[Passage]
    earlier: list[Passage]
    needsNext: bool


class GameState(TypedDict):
    """A game in progress. The `scene` is the board after the last thing in the `news`.

    `keepers` names the sides whose secrets a person at this screen may look up. `stale` is true if an input was late.
    `profiles` has what may be looked up about each figure, in a game that has such things.
    """

    version: int
    news: News
    scene: Scene
    question: Question | None
    fix: Correctable
    keepers: dict[str, str]
    profiles: dict[str, Sequence[Pair]]
    notices: list[str]
    canUndo: bool
    canRedo: bool
    stale: NotRequired[bool]


class GamePage(TypedDict):
    id: str
    stage: Stage
    state: GameState


class Arranged(TypedDict):
    """A position that is being set up. `text` is what the page sends back, and `file` is that with any board."""

    text: str
    file: str
    scene: Scene
    fix: Correctable
    phase: str
    phases: dict[str, str]
    notices: list[str]


class PositionPage(TypedDict):
    stage: Stage
    position: Arranged
    own_box: bool
    """True if at the table no stand-in may act unasked, so that the enemy's orders need a game."""


class EnemyTurn(TypedDict):
    """The opponent's orders in a position, the board after them, and the position that then stands."""

    passages: list[Passage]
    scene: Scene
    after: Arranged


class Created(TypedDict):
    """The id of a new game or campaign."""

    id: str
    warning: NotRequired[str]


class Attempt(TypedDict):
    """A campaign's mission that was played, or that is under way if `won` is null. `mode` is how, if OpFor knows."""

    title: str
    mode: str
    won: bool | None
    turns: int | None
    log: str
    note: str
    rewards: list[str]
    consequences: list[str]


class ReportedValue(TypedDict):
    name: str
    label: str
    kind: str
    low: int
    high: int


class NextMission(TypedDict):
    id: str
    title: str
    goal: str
    side_mission: bool
    keeps_turns: bool
    values: list[ReportedValue]


class Campaign(TypedDict):
    """`name` is for addresses, and `label` is what the page calls it."""

    name: str
    label: str
    version: str
    title: str
    turn: str
    complete: bool
    played: list[Attempt]
    taken_back: list[Attempt]
    rewards: dict[str, int]
    next: list[NextMission]


class InCampaign(TypedDict):
    """`mode` is that of the campaign's latest game, if it has one."""

    mode: str
    label: str
    version: str
    going: Attempt | None


class ArmyChoices(TypedDict):
    """Each faction's name by its slug, and each saved list's summary by its name."""

    factions: Mapping[str, str]
    saved: dict[str, str]


class ArmyRead(TypedDict):
    """A list as it was read. Each entry of its `groups` has a name, a cost and a profile."""

    summary: str
    groups: Mapping[str, Sequence[tuple[str, str, str]]]
    warnings: Sequence[str]
    notes: Sequence[str]


class MissionPage(TypedDict):
    """`maps` has the source of each map's board, and `previous` the name of the owner's board that it last had.

    `nextIn` has the name and label of each campaign in which it may be played next. Any `problems` stop it starting.
    It `hasCards` if it can be played in quick mode. If its maps are alternatives, `onlyMap` is the index of the one
    that a game would use.
    """

    stage: Stage
    scene: Scene
    maps: list[str]
    previous: list[str | None]
    briefing: Briefing
    settings: list[Setting]
    policies: list[str]
    sides: dict[str, str]
    box: str | None
    chances: Chances
    campaign: InCampaign | None
    nextIn: list[Pair]
    hasCards: bool
    armies: ArmyChoices | None
    onlyMap: int | None
    problems: list[str]
