"""What is shown before a game starts: a mission's page, and its army lists."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from opfor.app.web.replies.campaigns import InCampaign
from opfor.app.web.replies.forms import Chances, Setting
from opfor.app.web.replies.scenes import Pair, Scene, Stage

Briefing = Sequence[tuple[str, Sequence[tuple[str, str | None]]]]
"""Each section's title, and its lines with their sources."""


class Created(TypedDict):
    """The id of a new game or campaign."""

    id: str
    warning: NotRequired[str]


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
