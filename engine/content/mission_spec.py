"""The shape of a mission's file. A game extends it with its own keys."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AliasChoices, BeforeValidator, Field

from opfor.engine.core import PRINTED, Setup, World
from opfor.engine.core.setup import Place
from opfor.engine.core.sources import Source
from opfor.engine.tactics.effect_schema import checked_effects
from opfor.maps.formats.files import Schema


class Member(Schema):
    """A figure that a mission starts with. It waits at an `entry`, or stands in the place `at`."""

    type: str
    id: str = ""
    name: str = ""
    entry: str = ""
    at: str = ""
    facing: str = ""
    """The place that it faces, if it matters."""
    copies: int = 1
    wounds: int = 0
    stats: Mapping[str, Any] = {}
    marks: Mapping[str, int] = {}


class Outcome(Schema):
    """What a win brings, if each of the `when` values is reached and none of the `unless` ones is."""

    when: dict[str, int] = {}
    unless: dict[str, int] = {}
    rewards: list[str] = []
    consequences: list[str] = []
    sets: dict[str, Any] = {}
    """Settings for every later mission that has them."""
    sets_next: dict[str, Any] = {}
    turns_as: str = ""
    """The setting that the turns taken become."""
    next: list[str] = []
    direct: bool = False
    """True if no side mission may come before the next mission."""
    ends: bool = False


Count = Annotated[int, Field(ge=1, le=99)]
_Turn = Annotated[Count | None, Field(validation_alias=AliasChoices("turn", "round"))]
_Text = Annotated[str, Field(max_length=400)]


class Arrival(Schema):
    """Figures that an event brings. With no `entry`, they come as the game's arrivals usually do."""

    type: str
    copies: Annotated[int, Field(ge=1, le=20)] = 1
    entry: str = ""


class Happening(Schema):
    """An `[[event]]`: a trigger and what comes of it. It happens once, unless it `repeats` or has `every`."""

    turn: _Turn = None
    """As this turn starts."""
    every: Count | None = None
    """And again after each so many turns."""
    kill: str = ""
    """When a figure of this type, id or side is killed."""
    enter: str = ""
    """When a figure of the side `by` enters this place."""
    hold: str = ""
    """As each turn ends with a figure of the side `by` in this place."""
    word: Annotated[str, Field(max_length=60)] = ""
    """When the player says so, by this label."""
    by: str = ""
    repeats: bool = False
    message: _Text = ""
    arrive: Annotated[list[Arrival], Field(max_length=20)] = []
    effects: Annotated[list[dict[str, Any]], BeforeValidator(checked_effects)] = []
    target: str = ""
    """The type, id or side that the effects are for. By default it is the figure that entered."""
    points: Annotated[int, Field(ge=-99, le=99)] = 0
    """Points for the side `by`, which is by default the player's."""
    source: Source = PRINTED


class Victory(Schema):
    """A way to win, once every condition given holds. One with `turn` or `hold` is checked as a turn ends."""

    winner: str
    """A side, or `MOST_POINTS`."""
    why: _Text
    turn: _Turn = None
    exited: Count | None = None
    none_left: str = ""
    """A type, an id or a side."""
    hold: str = ""
    count: Count = 1
    """How many of the winner's figures must `hold` the place."""
    points: Count | None = None
    source: Source = PRINTED


MOST_POINTS = "most-points"


class Prop(Schema):
    """A marker or a neutral that a mission lays out on a free table."""

    type: str
    id: str
    name: str
    at: str
    source: Source = PRINTED


Section = dict[str, Any]
"""A part of a game's data, as `Data.with_bundled` reads it."""


WANTS = {
    "hunt": "hunt your figures down",
    "guard": "guard the objective",
    "reach": "reach the objective",
    "hold": "take the objective and hold it",
    "stop": "stop your task at the objective",
}
OBJECTIVE = "objective"
"""The place that the `WANTS` are about."""


class MissionSpec(Schema):
    borrowed: ClassVar[tuple[str, ...]] = ()
    """The keys that an owner's mission takes from the mission that it is `like`."""
    owners_settings: ClassVar[Mapping[str, object]] = {}
    """The settings that every bundled mission gives, for an owner's mission that leaves them out."""
    owners_places: ClassVar[Mapping[str, object]] = {}
    """The places that the core rules need on the board of an owner's mission."""

    title: str
    label: str = ""
    """What its book calls it besides its title, such as "Mission 14a"."""
    number: int = 0
    source: Source = PRINTED
    like: str = ""
    """For an owner's mission, the bundled one whose sides and logic trees it borrows."""
    player: str
    opponent: str
    either_side: bool = False
    neutrals_only: bool = False
    """True if two people may play it, with OpFor running only the neutrals."""
    sides: dict[str, str] = {}
    """Labels for sides that the game does not have, or calls otherwise."""
    goal: str = ""
    goals: dict[str, str] = {}
    """The goal of each side, where either may be played."""
    goal_source: Source | None = None
    last_turn: int | None = None
    """The turn with which time runs out, where a hook and not a `victory` says so."""
    turn_cap: int = 40
    """The turn after which a simulation gives up on a game."""
    maps: list[str] = []
    places: dict[str, Place] = {}
    force: list[Member] = []
    props: list[Prop] = []
    roster: list[str] = []
    fixtures: list[str] = []
    without_facing: list[str] = []
    """The types, besides neutral ones, that may stand with no facing."""
    marks: dict[str, str] = {}
    """The labels of its own marks."""
    uses: dict[str, list[str]] = {}
    """For each section of the data, the entries that the mission uses. By default it uses all."""
    event: list[Happening] = []
    victory: list[Victory] = []
    wants: str = ""
    """For a mission with no book, what the enemy is after: one of `WANTS`."""
    side_mission: bool = False
    campaign: list[Outcome] = []
    fields: Section = {}
    rules: Section = {}
    type: Section = {}
    card: Section = {}
    deck: Section = {}
    ability: Section = {}

    @classmethod
    def of(cls, game: World | Setup) -> Self:
        """The file of the mission that is being played."""
        mission: Any = (game if isinstance(game, Setup) else game.setup).mission
        spec: Self = mission.spec
        return spec
