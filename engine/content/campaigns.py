"""A campaign: the missions played so far, and what follows from them by the `[[campaign]]` tables of their files."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field, StrictBool

from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.mission_spec import Outcome
from opfor.engine.core import World
from opfor.engine.core.chance import digest
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema
from opfor.maps.names import pick

MAX_TURNS = 999


class Played(Schema):
    """One attempt at a mission. With no `won`, it is still under way."""

    mission: str
    won: StrictBool | None = None
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS)] | None = None
    values: dict[str, int] = Field(default_factory=dict)
    """The mission's counters and flags that its outcome depends on, as it ended."""
    log: str = ""


def follows(outcome: Outcome, played: Played) -> bool:
    """True if an attempt brings an outcome."""
    met = all(played.values.get(name, 0) >= least for name, least in outcome.when.items())
    barred = any(played.values.get(name, 0) >= least for name, least in outcome.unless.items())
    return bool(played.won) and met and not barred


def outcome_trackers(mission: Mission) -> list[str]:
    """The trackers whose final values decide what a mission brings."""
    return list(dict.fromkeys(name for outcome in mission.spec.campaign for name in (*outcome.when, *outcome.unless)))


def keeps_turns(mission: Mission) -> bool:
    return any(outcome.turns_as for outcome in mission.spec.campaign)


def attempt_from(mission: Mission, world: World, log: str) -> Played:
    if world.result is None:
        return Played(mission=mission.name, log=log)
    values = {name: int(world.values.get(name, 0)) for name in outcome_trackers(mission)}
    won = world.result.winner == mission.info.player
    played = Played(mission=mission.name, won=won, turns=min(max(1, world.turn), MAX_TURNS), values=values, log=log)
    # A player can declare a win without saying what it brought. The mission then stays open until they do.
    return played.model_copy(update={"won": None, "turns": None}) if is_empty_win(mission, played) else played


def is_empty_win(mission: Mission, played: Played) -> bool:
    """True for a win from which nothing follows, such as a raid with no loot. A mission cannot be won that way."""
    outcomes = mission.spec.campaign
    return bool(played.won and outcomes) and not any(follows(outcome, played) for outcome in outcomes)


def needed_to_win(mission: Mission) -> str:
    """The least that a win must bring home, in words."""
    least: dict[str, int] = {}
    for name, value in (need for outcome in mission.spec.campaign for need in outcome.when.items()):
        least[name] = min(value, least.get(name, value))
    needs = (f"{name} ({mission.info.trackers[name]}) at {value} or more" for name, value in least.items())
    return f"A win in {mission.title} needs {', or '.join(needs)}."


def _reported_result(mission: Mission, won: bool, turns: int | None, values: Mapping[str, str]) -> Played:
    """The attempt that the player describes, checked against what the mission's outcomes need."""
    world, read = World.blank(mission.setup()), {}
    for name, value in values.items():
        name = pick("value", name, outcome_trackers(mission), partial=True)
        with located(name):
            if name in read:
                raise InputError("is given twice.")
            read[name] = int(mission.rules.trackers[name].read(value, world))
    if won and (missing := [name for name in outcome_trackers(mission) if name not in read]):
        label = mission.info.trackers[missing[0]]
        raise InputError(f"what {mission.title} brings depends on {missing[0]} ({label}). Give its value.")
    if won and turns is None and keeps_turns(mission):
        turn = mission.game.terms.turn
        raise InputError(f"the next mission depends on how many {turn}s {mission.title} took. Give that.")
    if is_empty_win(mission, played := Played(mission=mission.name, won=won, turns=turns, values=read)):
        raise InputError(f"{needed_to_win(mission)} With less, record it as lost.")
    return played


@dataclass(frozen=True)
class Campaign:
    """The record of a campaign. A lost mission may be tried again, and a side mission can be won only once."""

    name: str
    game: Game
    played: tuple[Played, ...] = ()
    taken_back: tuple[Played, ...] = ()
    """Attempts that were taken off the record and can be put back, in the order they were taken off."""

    @property
    def version(self) -> str:
        """A short text that changes whenever the record does."""
        return f"{digest(self.played, self.taken_back):x}"

    def check_version(self, seen: str | None) -> None:
        """Raise `InputError` if the campaign has changed since a screen showed the version `seen`."""
        if seen not in (None, self.version):
            raise InputError("This campaign has moved on since you opened it, so nothing was done. Look again first.")

    def mission(self, played: Played) -> Mission:
        missions = {mission.name: mission for mission in bundled_missions(self.game)}
        return missions[pick("mission", played.mission, missions)]

    def outcomes_of(self, played: Played) -> list[Outcome]:
        return [outcome for outcome in self.mission(played).spec.campaign if follows(outcome, played)]

    @property
    def under_way(self) -> Played | None:
        return self.played[-1] if self.played and self.played[-1].won is None else None

    @property
    def is_complete(self) -> bool:
        return any(outcome.ends for _, outcome in self._gains())

    @property
    def rewards(self) -> dict[str, int]:
        return Tally(reward for _, outcome in self._gains() for reward in outcome.rewards)

    @property
    def choices(self) -> list[Mission]:
        """The missions that may be played next: those of the story, and then the side missions."""
        missions = bundled_missions(self.game)
        story = [mission for mission in missions if not mission.spec.side_mission]
        latest = next((outcome for _, outcome in reversed(list(self._gains())) if outcome.next), None)
        if self.is_complete or latest is None:
            return [] if self.is_complete else story[:1]
        done = {played.mission for played in self.played if played.won}
        aside = [mission for mission in missions if mission not in story and mission.name not in done]
        return [mission for mission in story if mission.name in latest.next] + ([] if latest.direct else aside)

    def settings(self, mission: Mission) -> dict[str, Any]:
        """What the campaign so far sets for a mission that is played next."""
        found: dict[str, Any] = {}
        finished = [played for played in self.played if played.won is not None]
        for played, outcome in self._gains():
            found |= outcome.sets | (outcome.sets_next if played is finished[-1] else {})
            if outcome.turns_as and played.turns and f"rules.{outcome.turns_as}" in mission.data.fields:
                found[outcome.turns_as] = min(played.turns, mission.data.field(f"rules.{outcome.turns_as}").high)
        return {name: value for name, value in found.items() if f"rules.{name}" in mission.data.facts}

    def check_next(self, mission: Mission) -> None:
        """Raise `InputError` unless this mission may be played next."""
        if mission not in bundled_missions(self.game):
            raise InputError(f"{mission.title} is not part of the {self.game.campaign} campaign.")
        if mission not in self.choices:
            instead = " or ".join(choice.name for choice in self.choices)
            why = f"Next is {instead}." if instead else "The campaign is complete."
            raise InputError(f"{mission.title} cannot be played at this point. {why}")

    def with_next(self, played: Played) -> "Campaign":
        """The campaign with one more attempt, which replaces any that is under way."""
        self.check_next(self.mission(played))
        return replace(self, played=(*self.played[: -1 if self.under_way else None], played), taken_back=())

    def with_result(self, mission: Mission, won: bool, turns: int | None, values: Mapping[str, str]) -> "Campaign":
        """The campaign with a mission that was played without OpFor."""
        self.check_next(mission)
        return self.with_next(_reported_result(mission, won, turns, values))

    def undone(self) -> "Campaign":
        """The campaign with its last attempt taken off the record. `redone` puts it back."""
        if not self.played:
            raise InputError("nothing has been played in this campaign yet.")
        return replace(self, played=self.played[:-1], taken_back=(*self.taken_back, self.played[-1]))

    def redone(self) -> "Campaign":
        if not self.taken_back:
            raise InputError("no mission has been taken back, so there is nothing to put back.")
        if self.under_way:
            raise InputError(f"{self.mission(self.under_way).title} is under way again. Finish it first.")
        return replace(self.with_next(self.taken_back[-1]), taken_back=self.taken_back[:-1])

    def _gains(self) -> Iterator[tuple[Played, Outcome]]:
        return ((played, outcome) for played in self.played for outcome in self.outcomes_of(played))
