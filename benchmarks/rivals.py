"""How often the opponent beats the strongest of several players, mission by mission, as in docs/figures.md.

Usage: ./run python benchmarks/rivals.py GAME [GAMES [POLICY...]] [--players PLAYER...] [--later N] [--only PATTERN]

The first policy plays GAMES games of each mission and side against every player, to find the one who beats it most.
Each policy then plays that one in --later games, on other seeds: the games that found it would flatter it. A player
written WORD=PLAYER plays only missions with that word.
"""

import re

import joblib
from timing import Timed, median_and_95, parser, timed_game

from opfor.ai.search.styles import STYLES
from opfor.app.simulation.confidence import wilson
from opfor.app.simulation.simulator import game_seed
from opfor.engine.content.catalogue import find_mission

Match = tuple[str, str, str]
"""A mission's id, the player's side, and the player's policy."""


def play(match: Match, policy: str, seed: int, budget: int | None) -> Timed:
    mission = find_mission(match[0]).played_as(match[1])
    return timed_game(mission, mission.info.opponent, seed, policy, match[2], budget)


def played(matches: list[Match], policy: str, seeds: list[int], budget: int | None) -> dict[Match, list[Timed]]:
    games = joblib.Parallel(-1)(joblib.delayed(play)(m, policy, seed, budget) for m in matches for seed in seeds)
    return {match: games[n * len(seeds) : (n + 1) * len(seeds)] for n, match in enumerate(matches)}


def wins(games: list[Timed]) -> int:
    return sum(game.won for game in games)


def share(games: list[Timed]) -> str:
    stalls = sum(game.drawn for game in games)
    interval = "{:.0%} to {:.0%}".format(*wilson(wins(games), len(games)))
    return f"{wins(games)} of {len(games)} ({interval})" + f", {stalls} undecided" * bool(stalls)


if __name__ == "__main__":
    command_line = parser(__doc__, 30, ["standard", "hard"])
    command_line.add_argument("--players", nargs="+", default=["standard", *STYLES])
    command_line.add_argument("--later", type=int, default=16)
    command_line.add_argument("--only", default="")
    args = command_line.parse_args()
    seats = [(m.id, side) for m in args.missions if re.search(args.only, m.id) for side in m.sides]
    players = [player.rpartition("=")[::2] for player in args.players]
    matches = [(*seat, player) for seat in seats for word, player in players if word in seat[0]]
    seeds = [game_seed(args.seed, n) for n in range(args.games + args.later)]
    first = played(matches, args.policies[0], seeds[: args.games], args.budget)
    strongest = [min((m for m in matches if m[:2] == seat), key=lambda m: wins(first[m])) for seat in seats]
    results = [played(strongest, name, seeds[args.games :], args.budget) for name in args.policies]
    print(f"| Mission | Strongest player | {' | '.join(args.policies)} |\n{'|---' * (2 + len(results))}|")
    for match in strongest:
        print(f"| {match[0]}, {match[1]} | {match[2]} | {' | '.join(share(result[match]) for result in results)} |")
    pooled = [[game for match in strongest for game in result[match]] for result in results]
    print(f"| All | | {' | '.join(map(share, pooled))} |")
    print(f"| Seconds a turn: median, 95% | | {' | '.join(map(median_and_95, pooled))} |")
