"""How policies fare against each other in the missions that can be played from either side, as in docs/figures.md.

Usage: ./run python benchmarks/pairings.py GAME [GAMES [POLICY:RIVAL...]] [--seed N] [--budget N] [--only WORD]

The games are shared evenly among the missions, and each seed is played twice, with the sides swapped. Each side
has the same force in both games. In Infinity the two sides have the same list too.
"""

from timing import median_and_95, parser, timed_games

from opfor.app.simulation.confidence import wilson
from opfor.app.simulation.simulator import game_seed


def share(wins: int, games: int) -> str:
    return "{:.1%} ({:.0%} to {:.0%})".format(wins / games, *wilson(wins, games)) if games else ""


if __name__ == "__main__":
    command_line = parser(__doc__, 100, ["standard:random", "standard:easy", "hard:standard"])
    command_line.add_argument("--only", default="")
    args = command_line.parse_args()
    missions = [mission for mission in args.missions if len(mission.sides) == 2 and args.only in mission.id]
    seats = [(mission.id, side) for mission in missions for side in mission.sides]
    games = [(*seats[n % len(seats)], game_seed(args.seed, n // 2)) for n in range(args.games)]
    print("| Pairing | Won, drawn, lost | Of all games | Of those decided | Wins by mission | Seconds: median, 95% |")
    print("|---|---|---|---|---|---|")
    for policy, rival in (pairing.split(":") for pairing in args.policies):
        played = timed_games(games, policy, rival, args.budget, buys=False)
        won, drawn = sum(game.won for game in played), sum(game.drawn for game in played)
        each = [[one.won for one, game in zip(played, games, strict=True) if game[0] == m.id] for m in missions]
        cells = (
            f"`{policy}` against `{rival}`",
            f"{won}, {drawn}, {len(games) - won - drawn}",
            share(won, len(games)),
            share(won, len(games) - drawn),
            ", ".join(f"{sum(wins)}/{len(wins)}" for wins in each),
            median_and_95(played),
        )
        print(f"| {' | '.join(cells)} |", flush=True)
