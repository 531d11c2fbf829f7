"""Ratings from games between policies: the Bradley-Terry model on the Elo scale, with bootstrap intervals.

The log-odds that the player's side wins are its policy's rating, less the other's, plus the mission's side advantage.
The fit adds one imaginary drawn game for each number that it estimates, shared among the pairings by their leverage.
That keeps a rating finite when a policy wins or loses everything.

The intervals come from the Bayesian bootstrap. Each round gives every seed of every mission a random weight, which all
the games on that seed share. The imaginary games get random results, so a clean sweep does not pass for certainty. For
a single pairing, this gives Jeffreys' interval for a proportion.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from opfor.engine.core.chance import digest

ELO = 400 / math.log(10)
"""Elo points to one unit of log-odds."""
ROUNDS = 1000
_RIDGE = 1e-6
"""A slight pull toward zero, without which the ratings could all shift together."""

Array = NDArray[np.float64]


class Pairing(NamedTuple):
    """A mission, and the policies on its two sides."""

    mission: str
    player: str
    opponent: str


class Estimate(NamedTuple):
    """A number of Elo points, and its 95% interval."""

    elo: float
    low: float
    high: float


class Ratings(NamedTuple):
    policies: dict[str, Estimate]
    """Best first. Their mean is 0."""
    advantages: dict[str, Estimate]
    """For each mission, what the player's side is worth."""


def rate(scores: Mapping[Pairing, Sequence[float]], seed: int = 0, rounds: int = ROUNDS) -> Ratings:
    """Rate the policies. A score is the player's side's: 1, 0.5 or 0. Each pairing has one for each seed, in order."""
    pairings = sorted(scores)
    policies, missions, design = _design(pairings)
    won = np.array([scores[pairing] for pairing in pairings], dtype=float)
    imaginary = np.einsum("ij,ji->i", design, np.linalg.pinv(design)) / 2
    best = _fit(design, won.sum(1) + imaginary, (1 - won).sum(1) + imaginary, np.zeros(design.shape[1]))

    random, mission_of = np.random.default_rng(digest("bootstrap", seed)), [missions.index(p.mission) for p in pairings]
    refits = []
    for _ in range(rounds):
        weights = random.exponential(size=(len(missions), won.shape[1]))[mission_of]
        wins, losses = ((weights * side).sum(1) + random.gamma(imaginary) for side in (won, 1 - won))
        refits.append(_fit(design, wins, losses, best))

    columns = np.vstack([best, np.quantile(refits, (0.025, 0.975), axis=0)]).T * ELO
    estimates = [Estimate(*(round(float(value), 1) + 0.0 for value in column)) for column in columns]
    ranked = sorted(zip(policies, estimates, strict=False), key=lambda rated: -rated[1].elo)
    return Ratings(dict(ranked), dict(zip(missions, estimates[len(policies) :], strict=True)))


def inseparable(pairings: Sequence[Pairing]) -> tuple[str, str] | None:
    """Two policies whose difference no results of these pairings could show, or None."""
    policies, _, design = _design(pairings)
    unseen = np.eye(design.shape[1]) - np.linalg.pinv(design) @ design
    apart = (other for index, other in enumerate(policies) if not np.allclose(unseen[index], unseen[0], atol=1e-6))
    return next(((policies[0], other) for other in apart), None)


def _design(pairings: Sequence[Pairing]) -> tuple[list[str], list[str], Array]:
    """The policies, the missions, and a matrix with a row for each pairing and a column for each of them."""
    policies = sorted({name for pairing in pairings for name in (pairing.player, pairing.opponent)})
    missions = sorted({pairing.mission for pairing in pairings})
    rows = [
        [(name == pairing.player) - (name == pairing.opponent) for name in policies]
        + [name == pairing.mission for name in missions]
        for pairing in pairings
    ]
    return policies, missions, np.array(rows, dtype=float)


def _fit(design: Array, wins: Array, losses: Array, start: Array) -> Array:
    """The most likely log-odds for each column, by Newton's method. A step that overshoots is halved."""

    def loss(values: Array) -> float:
        odds = design @ values
        return float(wins @ np.logaddexp(0, -odds) + losses @ np.logaddexp(0, odds) + _RIDGE / 2 * values @ values)

    values, games, ridge = start, wins + losses, _RIDGE * np.eye(len(start))
    for _ in range(100):
        chance = (1 + np.tanh(design @ values / 2)) / 2
        slope = design.T @ (wins - games * chance) - _RIDGE * values
        step = np.linalg.solve((design.T * (games * chance * (1 - chance))) @ design + ridge, slope)
        if slope @ step < 1e-9:
            break
        before = loss(values)
        while loss(values + step) > before:
            step /= 2
        values = values + step
    return values
