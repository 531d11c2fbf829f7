"""A campaign, and where a mission stands in one."""

from typing_extensions import TypedDict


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
