"""A tournament: each policy meets each other one on both sides of some missions, on the same seeds."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from opfor.ai.loading import file_of, seat_for
from opfor.ai.seats import PolicyError
from opfor.ai.trees.files import mission_named_in
from opfor.ai.trees.tree import ANY, TreePolicy
from opfor.app.simulation.ratings import Pairing, Ratings, inseparable, rate
from opfor.app.simulation.simulator import OPPONENT_WIN, OUTCOMES, PLAYER_WIN, Series, log_folder, play_series
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.core import Setup
from opfor.engine.core.chance import digest
from opfor.maps.errors import InputError
from opfor.maps.formats.files import read_text

_SCORES = {PLAYER_WIN: 1.0, OPPONENT_WIN: 0.0}
"""What the player's side scores. Any other outcome is worth a half to each side."""


class Absence(NamedTuple):
    """A side of a mission that a policy cannot play."""

    policy: str
    mission: str
    side: str
    why: str


class Schedule(NamedTuple):
    """Who plays whom. `setups` has the missions that have a pairing, by id, and `unplayed` the ids of the rest."""

    setups: Mapping[str, Setup]
    pairings: Sequence[Pairing]
    absences: Sequence[Absence]
    unplayed: Sequence[str]


class Standings(NamedTuple):
    schedule: Schedule
    outcomes: Mapping[Pairing, Sequence[str]]
    ratings: Ratings

    @property
    def games(self) -> int:
        return sum(map(len, self.outcomes.values()))

    def record(self, policy: str) -> dict[str, int]:
        """How a policy's games against the others ended."""
        scores = [
            score if pairing.player == policy else 1 - score
            for pairing, outcomes in self.outcomes.items()
            if (pairing.player == policy) != (pairing.opponent == policy)
            for score in _scores(outcomes)
        ]
        return {"won": scores.count(1), "drawn": scores.count(0.5), "lost": scores.count(0)}

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "ratings": [
                {"policy": policy, "elo": elo, "interval": interval, **self.record(policy)}
                for policy, (elo, *interval) in self.ratings.policies.items()
            ],
            "advantages": [
                {"mission": mission, "side": self.schedule.setups[mission].info.player, "elo": elo, "interval": ends}
                for mission, (elo, *ends) in self.ratings.advantages.items()
            ],
            "pairings": [
                pairing._asdict() | {name: outcomes.count(name) for name in OUTCOMES}
                for pairing, outcomes in self.outcomes.items()
            ],
            "absences": [absence._asdict() for absence in self.schedule.absences],
            "unplayed": self.schedule.unplayed,
        }


def schedule(policies: Sequence[str], setups: Sequence[Setup]) -> Schedule:
    """Pair the policies. Raises `InputError` unless the games could rate them all."""
    if twice := [policy for index, policy in enumerate(policies) if policy in policies[:index]]:
        raise InputError(f"{twice[0]} is given twice.")
    if len(policies) < 2:
        raise InputError("a tournament needs two policies or more, as in: opfor policies tournament standard random")
    pairings, absences, by_id = list[Pairing](), list[Absence](), {setup.info.id: setup for setup in setups}
    for mission, setup in by_id.items():
        able: list[list[str]] = []
        for side in (setup.info.player, setup.info.opponent):
            excuses = {policy: _excuse(policy, setup, side) for policy in policies}
            absences += [Absence(policy, mission, side, why) for policy, why in excuses.items() if why]
            able.append([policy for policy, why in excuses.items() if not why])
        # Where some policy keeps to one side, only a policy's games against itself tell its strength from the side's.
        met = [Pairing(mission, one, other) for one, other in product(*able) if one != other or able[0] != able[1]]
        pairings += met if any(pairing.player != pairing.opponent for pairing in met) else []
    _check(policies, pairings, absences)
    played = {pairing.mission: by_id[pairing.mission] for pairing in pairings}
    return Schedule(played, pairings, absences, [mission for mission in by_id if mission not in played])


def play(
    plan: Schedule,
    games: int,
    *,
    seed: int = 0,
    jobs: int = 1,
    cluster: str | None = None,
    logs: Path | None = None,
    progress: Callable[[int], None] = lambda _: None,
) -> Standings:
    """Play `games` games of each pairing. A mission's pairings share their seeds, and each mission has its own."""
    every = [
        Series(
            plan.setups[mission],
            opponent,
            player,
            digest("tournament", seed, mission) % 2**31,
            logs and logs / log_folder(player, opponent),
            f"in {mission}, with {player} as the player and {opponent} as the opponent",
        )
        for mission, player, opponent in plan.pairings
    ]
    reports = play_series(every, games, jobs=jobs, cluster=cluster, progress=progress)
    outcomes = {pairing: report.outcomes for pairing, report in zip(plan.pairings, reports, strict=True)}
    return Standings(plan, outcomes, rate({pairing: _scores(each) for pairing, each in outcomes.items()}, seed))


def _scores(outcomes: Sequence[str]) -> list[float]:
    return [_SCORES.get(outcome, 0.5) for outcome in outcomes]


def _check(policies: Sequence[str], pairings: Sequence[Pairing], absences: Sequence[Absence]) -> None:
    missions = {absence.mission for absence in absences} | {pairing.mission for pairing in pairings}
    for policy in policies:
        if len(reasons := [absence.why for absence in absences if absence.policy == policy]) == 2 * len(missions):
            raise InputError(f"{policy} can play no side here: {reasons[-1]}")
    advice = "Add a policy that plays both sides, such as standard."
    if idle := [name for name in policies if not any(name in (p.player, p.opponent) for p in pairings)]:
        raise InputError(f"no other policy can play the side that {idle[0]} does not. {advice}")
    if pair := inseparable(pairings):
        raise InputError(f"these games could not tell whether {pair[0]} or {pair[1]} is stronger. {advice}")


def _excuse(spec: str, setup: Setup, side: str) -> str | None:
    """The reason that a policy cannot play a side, or None."""
    mission = mission_of(setup)
    try:
        policy = seat_for(spec, mission, side).policy
    except PolicyError:
        raise
    except InputError as error:
        return _other_game(spec, mission) or str(error)
    if isinstance(policy, TreePolicy) and file_of(spec):
        names = [name for tree in policy.trees for name in tree.figures] or [ANY]
    else:
        names = [policy.plays] if isinstance(policy.plays, str) else list(policy.plays)
    if names and not any(side in _sides_of(name, mission, setup) for name in names):
        return f"{spec} takes over no figure of {setup.info.called(side)}."
    return None


def _other_game(spec: str, mission: Mission) -> str | None:
    """The reason that a file of trees cannot be read, if that is only that it names a mission of another game."""
    path = file_of(spec)
    named = path and path.suffix.lower() == ".toml" and mission_named_in(read_text(path))
    game = find_mission(named).game if named else mission.game
    return None if game.id == mission.game.id else f"{spec} is written for {game.title}."


def _sides_of(name: str, mission: Mission, setup: Setup) -> Sequence[str]:
    """The sides that a name in a tree's `for`, or in a policy's `plays`, could stand for."""
    info = setup.info
    if name in info.sides:
        return [name]
    if name == ANY:  # a tree's words are made for the sides that the opponent can take
        return [info.opponent, *[info.player] * mission.spec.either_side]
    kind = next((member.type for member in mission.force if member.id == name), name)
    side = setup.data.under(f"type.{kind}").get("side")
    return [side] if side else list(info.sides)  # the id of a figure that is made during the game
