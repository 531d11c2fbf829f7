"""The boards as they are drawn, and what stands on them.

A `path` is SVG path data. It and every `Point` are in drawing units, of which a square has 100.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

Point = tuple[int, int]
Pair = tuple[str, str]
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
