"""What the player reads: orders, their reasons and results, and replays."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from opfor.app.web.replies.scenes import Pair, Scene, Stage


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
    reaction: "Passage | None"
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
    opponent: NotRequired[str]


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
