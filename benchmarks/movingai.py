"""Hold routes to the published lengths in Moving AI scenario files.

Usage: ./run python benchmarks/movingai.py FOLDER, where FOLDER holds NAME.map and NAME.map.scen files.
"""

import math
import sys
import time
from pathlib import Path

from opfor.maps import load_board
from opfor.maps.grid.squares import square_name


def mismatches(scenarios: Path) -> int:
    board = load_board(scenarios.with_suffix(""))
    rows = [line.split() for line in scenarios.read_text().splitlines()[1:] if line.strip()]
    wrong, started = 0, time.perf_counter()
    for *_, x0, y0, x1, y1, length in rows:
        route = board.route(square_name(int(x0), int(y0)), square_name(int(x1), int(y1)))
        wrong += route is None or not math.isclose(route.cost, float(length), rel_tol=1e-5)
    print(f"{board.name}: {len(rows) - wrong} of {len(rows)} routes match, in {time.perf_counter() - started:.1f} s")
    return wrong


if __name__ == "__main__":
    files = sorted(Path(sys.argv[1]).glob("*.map.scen"))
    sys.exit(1 if not files or sum(map(mismatches, files)) else 0)
