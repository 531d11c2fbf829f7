"""A question for the player, and the answers on offer."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from opfor.app.web.replies.forms import Sheet
from opfor.app.web.replies.passages import Card
from opfor.app.web.replies.scenes import Allegiance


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
