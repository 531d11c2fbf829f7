"""A game in progress, and a position that is being set up."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired

from typing_extensions import TypedDict

from opfor.app.web.replies.forms import Chances, Setting
from opfor.app.web.replies.passages import News, Passage
from opfor.app.web.replies.questions import Question
from opfor.app.web.replies.scenes import Area, Pair, Scene, Stage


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
