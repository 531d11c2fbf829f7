"""The shape of a mission's file. A game extends it with its own keys."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from opfor.engine.core import PRINTED, Setup, World
from opfor.engine.core.setup import Place
from opfor.engine.core.sources import Source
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


class Prop(Schema):
    """A marker or a neutral that a mission lays out on a free table."""

    type: str
    id: str
    name: str
    at: str
    source: Source = PRINTED


Section = dict[str, Any]
"""A part of a game's data, as `Data.with_bundled` reads it."""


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
