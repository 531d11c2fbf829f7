"""How policies fare against each other in the missions that can be played from either side, as in docs/figures.md.

Usage: ./run python benchmarks/pairings.py GAME [GAMES [POLICY:RIVAL...]] [--seed N] [--budget N] [--only WORD]

The games are shared evenly among the missions, and each seed is played twice, with the sides swapped.
"""

import argparse

import joblib
import numpy
from timing import SEED, timed_game

from opfor.app.simulation.confidence import wilson
from opfor.app.simulation.simulator import game_seed
from opfor.engine.content.catalogue import find_game, find_mission

WON, DRAWN, LOST = 1, 0, -1


def play(mission_id: str, names: list[str], seat: int, seed: int, budget: int | None) -> tuple[int, list[float]]:
    """How the first policy fared, and the seconds that it took."""
    mission = find_mission(mission_id)
    sides = mission.sides[:: 1 - 2 * seat]
    winner, seconds = timed_game(mission, dict(zip(sides, names, strict=True)), sides[0], seed, budget)
    return (WON if winner == sides[0] else LOST if winner else DRAWN), seconds


def share(wins: int, games: int) -> str:
    return "{:.1%} ({:.0%} to {:.0%})".format(wins / games, *wilson(wins, games)) if games else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", nargs="?", type=int, default=100)
    parser.add_argument("pairings", nargs="*", default=["standard:random", "standard:easy", "hard:standard"])
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--budget", type=int)
    parser.add_argument("--only", default="")
    args = parser.parse_args()
    missions = [m.id for m in find_game(args.game).missions if len(m.sides) == 2 and args.only in m.id]
    games = [(missions[n // 2 % len(missions)], n % 2, game_seed(args.seed, n // 2)) for n in range(args.games)]
    print("| Pairing | Won, drawn, lost | Of all games | Of those decided | Wins by mission | Seconds: median, 95% |")
    print("|---|---|---|---|---|---|")
    for pairing in args.pairings:
        names = pairing.split(":")
        played = joblib.Parallel(-1)(joblib.delayed(play)(m, names, seat, seed, args.budget) for m, seat, seed in games)
        outcomes = [outcome for outcome, _ in played]
        won, drawn, lost = map(outcomes.count, (WON, DRAWN, LOST))
        each = [[o for o, game in zip(outcomes, games, strict=True) if game[0] == name] for name in missions]
        times = numpy.percentile([seconds for _, turns in played for seconds in turns], [50, 95])
        cells = (
            f"`{names[0]}` against `{names[1]}`",
            f"{won}, {drawn}, {lost}",
            share(won, len(games)),
            share(won, won + lost),
            ", ".join(f"{some.count(WON)}/{len(some)}" for some in each),
            ", ".join(f"{seconds:.3f}" for seconds in times),
        )
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
