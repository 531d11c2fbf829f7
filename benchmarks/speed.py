"""Speed, memory and scaling, as ratios within one run: the tables in docs/figures.md. Run it on an idle machine.

Usage: ./run --group benchmarks python benchmarks/speed.py [PART...], from: simulation queries commands scaling
growth turns
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate, starmap
from pathlib import Path
from typing import Any

import joblib
import memory
import networkx as nx
import numpy
from direct import direct
from timing import SEED, fastest, timed_game

from opfor.ai.loading import bundled_names
from opfor.app import play_turn, simulate
from opfor.app.service import saved_games, setups
from opfor.app.service.autoplay import seats_for
from opfor.app.simulation.simulator import game_seed, play_game
from opfor.engine.content.catalogue import find_mission, games, missions
from opfor.engine.content.mission import bundled_missions
from opfor.engine.core import Mode
from opfor.maps.grid.poses import Doors, Gait, Goal

Row = tuple[str, str, str]
"""What is measured, the target, and the figure."""
ZOMBIE_COUNTRY = find_mission("zombie-country")
OPFOR = [str(Path(sys.executable).with_name("opfor"))]


def simulation() -> Iterator[Row]:
    setup = ZOMBIE_COUNTRY.setup()
    seats = seats_for(ZOMBIE_COUNTRY, {})
    seconds, logs = [], []
    for boards in (setup.boards, tuple(map(direct, setup.boards))):
        started, same = time.perf_counter(), replace(setup, boards=boards)
        logs.append([play_game(same, seats, game_seed(SEED, n), keep_log=True).log for n in range(2)])
        seconds.append(time.perf_counter() - started)
    identical = "identical logs" if logs[0] == logs[1] else "THE LOGS DIFFER"
    faster = f"{seconds[1] / seconds[0]:.0f} x, {identical}"
    yield "Zombie Country, against networkx and shapely asked directly", "4 x", faster

    plies, one = chess_plies(), simulate(setup, 100, seed=SEED)
    plies, rate = max(plies, chess_plies()), one.answers / one.seconds
    faster = f"{rate / plies:.2f} x ({rate:,.0f} and {plies:,.0f})"
    yield "Its answers a second on one core, against python-chess's plies", "0.6 x", faster
    two = simulate(setup, 200, seed=SEED, jobs=2)
    yield "Two cores, against one", "1.7 x", f"{two.answers / two.seconds / rate:.2f} x"


def chess_plies() -> float:
    """A second, in whole games of random legal moves."""
    import chess

    rng, plies, started = random.Random(SEED), 0, time.perf_counter()
    while plies < 40_000:
        board = chess.Board()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
            plies += 1
    return plies / (time.perf_counter() - started)


def times_faster(ours: Callable[[], object], theirs: Callable[[], object]) -> float:
    """The median of 15 ratios. The two take turns, so that a slow spell of the machine falls on both."""
    return float(numpy.median([fastest(theirs, 2) / fastest(ours, 2) for _ in range(15)]))


def queries() -> Iterator[Row]:
    board: Any = ZOMBIE_COUNTRY.boards[0]
    table, backward, rng = board.poses(Gait()), board.pose_graph(Gait()).reverse(), random.Random(SEED)
    ends = rng.sample(list(backward), 100)
    faster = times_faster(
        lambda: [table.flood((Goal(*pose),), Doors()).finish() for pose in ends],
        lambda: [nx.single_source_dijkstra_path_length(backward, pose, weight="cost") for pose in ends],
    )
    yield "A distance field, against networkx's Dijkstra on the same graph", "5 x", f"{faster:.1f} x"

    pairs = [rng.sample(list(board.xy), 2) for _ in range(3000)]
    faster = times_faster(lambda: list(starmap(board.sees, pairs)), lambda: list(starmap(board.geometry.sees, pairs)))
    yield "A cached sight line, against shapely's", "100 x", f"{faster:.0f} x"


def command(*args: object) -> float:
    words = list(map(str, args))
    return fastest(lambda: subprocess.run(words, check=True, stdin=subprocess.DEVNULL, capture_output=True), 5)


def siege(path: Path, turns: int) -> float:
    """The seconds to play and save a game in which two troopers stand, unhurt, among eight zombies."""
    settings = "ape-grunt.fortitude=99", "sturmzombie.miniatures=8", "flips=0", "intelligence=no"
    game = saved_games.start(setups.prepare(ZOMBIE_COUNTRY, Mode.TABLE, settings=settings), seed=SEED, path=path)
    started = time.perf_counter()
    for name, square in zip(("grunt-1", "grunt-2"), list(game.world.board.graph)[40::40], strict=False):
        game.correct(f"put {name} {square}")
    while game.question and game.world.turn <= turns:
        game.answer(next((o for o in game.question.options if o.do in ("all", "end")), game.question.options[0]))
    game.close()
    return time.perf_counter() - started


def commands() -> Iterator[Row]:
    ours, theirs = command(*OPFOR, "--help"), command(sys.executable, "-c", "import click")
    yield "`opfor --help`, against importing click", "2 x at most", f"{ours / theirs:.2f} x ({ours * 1000:.0f} ms)"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OPFOR_HOME"] = folder
        short, long = (siege(Path(folder, f"{turns}.jsonl"), turns) for turns in (10, 100))
        yield "Playing 100 turns, against 10", "15 x at most", f"{long / short:.1f} x"
        short, long = (command(*OPFOR, "resume", Path(folder, f"{turns}.jsonl")) for turns in (10, 100))
        yield "`opfor resume` of those 100 turns, against the 10", "2 x at most", f"{long / short:.2f} x ({long:.2f} s)"


def horde(path: Path, columns: int, rows: int, zombies: int) -> float:
    """The seconds for a turn in a pillared hall, from reading the file on, so that no table is already built."""
    grid = ["".join(".#"[x % 4 == y % 4 == 2] for x in range(columns)) for y in range(rows)]
    floor = [(x, y) for x in range(columns) for y in range(rows) if grid[y][x] == "."]
    placed = [("ape-grunt", at) for at in floor[-2:]]
    placed += [("sturmzombie", at) for at in random.Random(SEED).sample(floor[:-2], zombies)]
    figures = (memory.figure(f"f{n}", kind, *at, "E") + "fortitude = 99\n" for n, (kind, at) in enumerate(placed))
    path.write_text(f'mission = "{ZOMBIE_COUNTRY.id}"\n{memory.board(grid)}{"".join(figures)}', encoding="utf-8")
    return fastest(lambda: play_turn(path))


def peak_megabytes(mission: str, *counts: int) -> list[float]:
    """The peak after each of some runs of games in one process, on Linux.

    `ru_maxrss` would not do, since a child inherits its parent's.
    """
    run = f"simulate({mission!r}, count, seed=seed); print(open('/proc/self/status').read())"
    script = f"from opfor.app import simulate\nfor seed, count in enumerate({counts}): {run}"
    peaks = subprocess.check_output([sys.executable, "-c", script]).split(b"VmHWM:")[1:]
    return [int(peak.split()[0]) / 2**10 for peak in peaks]


def scaling() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        hall = partial(horde, Path(folder, "hall.toml"))
        usual, wide, crowded = hall(25, 20, 8), hall(100, 50, 8), hall(25, 20, 80)
    yield "A turn on 5,000 squares, against 500", "15 x at most", f"{wide / usual:.1f} x"
    yield "A turn of 80 zombies, against 8", "15 x at most", f"{crowded / usual:.1f} x"
    simulate("guns-of-gibraltar", 5)
    few, many = (fastest(lambda count=count: simulate("guns-of-gibraltar", count, seed=SEED), 1) for count in (20, 200))
    yield "200 games, against 20", "15 x at most", f"{many / few:.1f} x"


def growth() -> Iterator[Row]:
    peaks = joblib.Parallel(-1, prefer="threads")(joblib.delayed(peak_megabytes)(m.id, 1) for m in missions())
    yield "Peak memory of a game, by mission", "200 MB", f"{min(peaks)[0]:.0f} to {max(peaks)[0]:.0f} MB"
    runs = ("train-rescue", 20, 80, 100), ("guns-of-gibraltar", 100, 400, 500)
    peaks = joblib.Parallel(-1, prefer="threads")(joblib.delayed(peak_megabytes)(*run) for run in runs)
    for (mission, *counts), found in zip(runs, peaks, strict=True):
        games = ", ".join(f"{count:,}" for count in accumulate(counts))
        what = f"Peak memory after {games} games of {find_mission(mission).title}"
        yield what, "Level", ", ".join(f"{peak:.0f}" for peak in found) + " MB"


def slow_turn(mission_id: str, policy: str, least: int) -> float:
    """The 95th percentile of at least so many enemy turns, in a process that has not played the mission before."""
    mission, seconds, number = find_mission(mission_id), list[float](), 0
    while len(seconds) < least:
        played = mission.played_as(mission.sides[-number % len(mission.sides)])
        seconds += timed_game(played, played.info.opponent, game_seed(SEED, number), policy, "standard").seconds
        number += 1
    return float(numpy.percentile(seconds, 95))


def turns() -> Iterator[Row]:
    for policy, limit, least in (("standard", 0.1, 60), ("hard", 2, 20)):
        for game in games().values():
            if timed := [m for m in bundled_missions(game) if policy in bundled_names(m)]:
                slow = joblib.Parallel(-1)(joblib.delayed(slow_turn)(m.id, policy, least) for m in timed)
                over = "".join(f"; {m.title} {s * 1000:.0f}" for m, s in zip(timed, slow, strict=True) if s > limit)
                what = f"{game.title}, `{policy}`: 95% of enemy turns, by mission"
                yield what, f"{limit * 1000:,.0f} ms", f"{min(slow) * 1000:.0f} to {max(slow) * 1000:,.0f} ms{over}"


PARTS = {part.__name__: part for part in (simulation, queries, commands, scaling, growth, turns)}

if __name__ == "__main__":
    print("| What | Target | Measured |\n|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        for row in PARTS[name]():
            print(f"| {' | '.join(row)} |", flush=True)
