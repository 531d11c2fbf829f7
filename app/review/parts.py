"""The parts of a review, as `opfor review --json` prints them and the page shows them. None holds a secret."""

from typing import Literal

from typing_extensions import TypedDict

Cause = Literal["dice", "player", "opponent", "reports"]


class Moment(TypedDict):
    """A point of the game. `at` is its number in the viewer's links."""

    turn: int
    at: int


class NotedRoll(Moment):
    text: str
    chance: float
    """The chance of a result as far out."""


class Luck(TypedDict):
    """What a side's attacks were expected to deal, and dealt, in its `unit`. Some were `reported` by their outcome."""

    name: str
    unit: str
    attacks: int
    reported: int
    expected: float
    actual: int
    verdict: str
    luckiest: list[NotedRoll]
    unluckiest: list[NotedRoll]


class DiceCount(TypedDict):
    sides: int
    counts: list[int]
    verdict: str


class Estimate(Moment):
    """The player's chance of winning as a turn starts, with its 95% interval, from so many imagined `games`."""

    chance: float
    low: float
    high: float
    games: int


class TurningPoint(Moment):
    """A turn in which the player's chance went from `before` to `after`."""

    before: float
    after: float
    cause: Cause
    text: str


class BetterMove(Moment):
    """A move that won clearly more imagined games than the one `played`."""

    played: str
    better: str
    why: str
    route: list[str]
    aimed_at: list[str]
    played_route: list[str]
    gain: float
    text: str


class FigureRecord(TypedDict):
    """A named figure's record, or that of all the nameless ones of a type."""

    name: str
    side: str
    kills: int
    dealt: int
    taken: int
    deaths: int


class HotSpot(TypedDict):
    """The wounds that a side took at a location. A figure killed counts as at least one."""

    map: int
    at: str
    side: str
    wounds: int


class Review(TypedDict):
    """`win_chance` has the chances of the `estimates`. `basis` says what they rest on, and what is left out."""

    mission: str
    player: str
    winner: str | None
    luck: dict[str, Luck]
    dice: list[DiceCount]
    win_chance: list[float]
    estimates: list[Estimate]
    moments: list[TurningPoint]
    better_moves: list[BetterMove]
    figures: list[FigureRecord]
    heat: list[HotSpot]
    basis: list[str]
