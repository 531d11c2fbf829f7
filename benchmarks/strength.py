"""How strong a game's policies are, and how long each takes over a turn, as the tables in docs/figures.md.

Usage: ./run python benchmarks/strength.py GAME [GAMES [POLICY...]] [--seed N] [--budget N]

Every policy plays the opponent against the standard player, on the same seeds, shared evenly among the missions
in which the player has no choice of side.
"""

import argparse

import joblib
import numpy
from timing import SEED, timed_game

from opfor.app.simulation.confidence import Comparison, wilson
from opfor.app.simulation.simulator import game_seed
from opfor.engine.content.catalogue import find_game, find_mission


def play(mission_id: str, policy: str, seed: int, budget: int | None) -> tuple[bool, list[float]]:
    """Whether the opponent won, and the seconds that it took."""
    mission = find_mission(mission_id)
    player, opponent = mission.info.player, mission.info.opponent
    winner, seconds = timed_game(mission, {player: "standard", opponent: policy}, opponent, seed, budget)
    return winner == opponent, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", nargs="?", type=int, default=200)
    parser.add_argument("policies", nargs="*", default=["random", "easy", "standard", "hard"])
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--budget", type=int)
    args = parser.parse_args()
    missions = [mission for mission in find_game(args.game).missions if len(mission.sides) == 1]
    games = [(missions[n % len(missions)].id, game_seed(args.seed, n)) for n in range(args.games)]
    print("| Opponent | Wins | 95% interval | Points over the row above | By mission | Seconds a turn: median, 95% |")
    print("|---|---|---|---|---|---|")
    previous: list[bool] = []
    for policy in args.policies:
        played = joblib.Parallel(-1)(joblib.delayed(play)(name, policy, seed, args.budget) for name, seed in games)
        wins, seconds = [won for won, _ in played], [turn for _, turns in played for turn in turns]
        (low, high), gain = wilson(sum(wins), len(wins)), ""
        if previous:
            pairs = list(zip(wins, previous, strict=True))
            only = pairs.count((True, False)), pairs.count((False, True))
            compared = Comparison(len(wins), (sum(wins), sum(previous)), only)
            gain = "{:+.1f} ({:+.0f} to {:+.0f})".format(*(100 * x for x in (compared.difference, *compared.interval)))
        each = ", ".join(f"{numpy.mean(wins[n :: len(missions)]):.0%}" for n in range(len(missions)))
        times = ", ".join(f"{x:.3f}" for x in numpy.percentile(seconds, [50, 95]))
        print(
            f"| `{policy}` | {numpy.mean(wins):.1%} | {low:.0%} to {high:.0%} | {gain} | {each} | {times} |", flush=True
        )
        previous = wins


if __name__ == "__main__":
    main()
