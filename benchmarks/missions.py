"""Win rates and game lengths for every mission, as the table in docs/figures.md.

Usage: ./run python benchmarks/missions.py [GAMES [WORD...]], for the missions with one of the words in their id
"""

import sys

from timing import SEED

from opfor.app import simulate
from opfor.engine.content.catalogue import missions

if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    print("| Mission | Player wins | 95% interval | Draws | Both lose | Unfinished | Median turns |")
    print("|---|---|---|---|---|---|---|")
    for mission in [m for m in missions() if any(word in m.id for word in sys.argv[2:] or [""])]:
        totals = simulate(mission.id, games, seed=SEED, jobs=-1).to_json()
        low, high = totals["intervals"]["player_wins"]
        print(
            f"| {mission.title} | {totals['player_wins'] / games:.1%} | {low:.0%} to {high:.0%} "
            f"| {totals['draws']} | {totals['both_lose']} | {totals['unfinished']} | {totals['turns']['median']} |",
            flush=True,
        )
