"""How strong a game's policies are, and how long each takes over a turn, as the tables in docs/figures.md.

Usage: ./run python benchmarks/strength.py GAME [GAMES [POLICY...]] [--seed N] [--budget N]

Every policy plays the opponent against the standard player, on the same seeds, shared evenly among the missions
in which the player has no choice of side.
"""

from statistics import mean

from timing import median_and_95, parser, timed_games

from opfor.app.simulation.confidence import Comparison, wilson
from opfor.app.simulation.simulator import game_seed

if __name__ == "__main__":
    args = parser(__doc__, 200, ["random", "easy", "standard", "hard"]).parse_args()
    missions = [(mission.id, mission.info.opponent) for mission in args.missions if len(mission.sides) == 1]
    games = [(*missions[n % len(missions)], game_seed(args.seed, n)) for n in range(args.games)]
    print("| Opponent | Wins | 95% interval | Points over the row above | By mission | Seconds a turn: median, 95% |")
    print("|---|---|---|---|---|---|")
    previous: list[bool] = []
    for policy in args.policies:
        played = timed_games(games, policy, "standard", args.budget)
        wins = [game.won for game in played]
        (low, high), gain = wilson(sum(wins), len(wins)), ""
        if previous:
            compared = Comparison.of(wins, previous)
            gain = "{:+.1f} ({:+.0f} to {:+.0f})".format(*(100 * x for x in (compared.difference, *compared.interval)))
        each = ", ".join(f"{mean(wins[n :: len(missions)]):.0%}" for n in range(min(len(missions), len(wins))))
        cells = f"`{policy}`", f"{mean(wins):.1%}", f"{low:.0%} to {high:.0%}", gain, each, median_and_95(played)
        print(f"| {' | '.join(cells)} |", flush=True)
        previous = wins
