"""Win rates, game lengths and speed for every mission, as the table in docs/figures.md.

Usage: ./run python benchmarks/missions.py [GAMES [GAME]]
"""

import sys

from timing import SEED

from opfor.app import simulate
from opfor.app.simulation import wilson
from opfor.engine.catalogue import find_game, missions

if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    print("| Mission | Player wins | 95% interval | Unfinished | Median turns | Answers a second |")
    print("|---|---|---|---|---|---|")
    for mission in find_game(sys.argv[2]).missions if len(sys.argv) > 2 else missions():
        totals = simulate(mission.id, games, seed=SEED, jobs=-1).to_json()
        low, high = wilson(totals["player_wins"], games)
        print(
            f"| {mission.title} | {totals['player_wins'] / games:.1%} | {low:.0%} to {high:.0%} "
            f"| {totals['unfinished']} | {totals['turns']['median']} | {totals['answers'] / totals['seconds']:,.0f} |",
            flush=True,
        )
