"""Measure the commands' peak memory and processor time on large boards, up to the stated limits.

Usage: ./run python benchmarks/memory.py [WORD ...] runs the cases whose names hold every word; by default, all of them.
It needs Linux or macOS. It exits with 1 if a command fails, or takes more memory than its budget.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from opfor.maps.grid.limits import MAX_FLOOR_IN_PLAY, MAX_SIDE
from opfor.maps.grid.squares import square_name

LIMIT_MB, TARGET_MB, TARGET_SIDE = 2048, 300, 300
"""Nothing within the limits may pass the first. `opfor turn` on a board of that side should stay under the second."""


class Case(NamedTuple):
    name: str
    file: str
    text: str
    command: list[str]
    """The arguments of `opfor`. The file is in the folder that it runs in."""
    budget_mb: int = LIMIT_MB


def open_rows(side: int) -> list[str]:
    return ["." * side] * side


def winding_rows(side: int) -> list[str]:
    """One corridor that runs back and forth over the whole board, which gives the longest routes."""
    gaps = "#" * (side - 1) + ".", "." + "#" * (side - 1)
    return ["." * side if y % 2 == 0 or y == side - 1 else gaps[y // 2 % 2] for y in range(side)]


def rough_rows(side: int) -> list[str]:
    """A quarter of the squares are solid, at random, which gives the most outline. The rim is floor."""
    rng, inner = random.Random(1), range(2, side - 2)
    return [
        "".join("#" if x in inner and y in inner and rng.random() < 0.25 else "." for x in range(side))
        for y in range(side)
    ]


LAYOUTS = {"open": open_rows, "winding": winding_rows, "rough": rough_rows}


def board(rows: list[str], **places: str) -> str:
    listed = "".join(f'{name.replace("_", "-")} = "{squares}"\n' for name, squares in places.items())
    return '[board]\ngrid = """\n' + "\n".join(rows) + f'\n"""\n[board.places]\n{listed}'


def figure(name: str, kind: str, x: int, y: int, facing: str = "") -> str:
    text = f'[[figure]]\nid = "{name}"\ntype = "{kind}"\nat = "{square_name(x, y)}"\n'
    return f'{text}facing = "{facing}"\n' if facing else text


def turns(layout: str, side: int) -> Iterator[Case]:
    """The two sides start at opposite ends of the board."""
    rows, last = LAYOUTS[layout](side), side - 1
    grunts = [figure(f"g{n}", "ape-grunt", 2 * n, 0, "S") for n in range(5)]
    zombies = [figure(f"z{n}", "sturmzombie", n, last, "N") for n in range(10)]
    commandos = [figure(f"c{n}", "rifleman", 2 * n, 0) for n in range(4)]
    clones = [figure(f"e{n}", "rogue-clone", n, last) for n in range(6)]
    large = [figure("b", "brute", last - 1, last - 1)] * (layout != "winding")
    positions = {
        "Incursion, 2 figures": ("incursion/zombie-country", "", [grunts[0], zombies[0]]),
        "Incursion, 15 figures": ("incursion/zombie-country", "", grunts + zombies),
        "Level 7, 11 figures": ("level7/horse-of-a-different-color", "energy = 6", commandos + clones + large),
    }
    for name, (mission, more, figures) in positions.items():
        text = f'mission = "{mission}"\n{more}\n{board(rows)}{"".join(figures)}'
        budget = TARGET_MB if side <= TARGET_SIDE else LIMIT_MB
        yield Case(f"turn, {name}, {layout} {side}", "position.toml", text, ["turn", "position.toml"], budget)


def map_commands(layout: str, side: int) -> Iterator[Case]:
    rows, corner = LAYOUTS[layout](side), square_name(side - 1, side - 1)
    commands = {
        "show": ["show", "board.toml"],
        "show --svg": ["show", "board.toml", "--svg", "board.svg"],
        "check": ["check", "board.toml"],
        "route": ["route", "board.toml", "A1", corner],
        "sight": ["sight", "board.toml", "A1", corner],
    }
    for name, command in commands.items():
        text = board(rows, start="A1", finish=corner)
        yield Case(f"map {name}, {layout} {side}", "board.toml", text, ["map", *command])
    walls = {"type": "tilelayer", "name": "walls", "width": side, "height": side}
    walls["data"] = [int(char == "#") for row in rows for char in row]
    room = {"type": "objectgroup", "name": "rooms", "objects": [{"name": "all", "width": side, "height": side}]}
    tiled = {"width": side, "height": side, "tilewidth": 1, "tileheight": 1, "layers": [walls, room]}
    yield Case(f"map import, {layout} {side}", "map.tmj", json.dumps(tiled), ["map", "import", "map.tmj"])


def cases() -> Iterator[Case]:
    for side in 100, TARGET_SIDE, round(MAX_FLOOR_IN_PLAY**0.5):
        for layout in LAYOUTS if side > 100 else ["open"]:
            yield from turns(layout, side)
    for side in TARGET_SIDE, MAX_SIDE:
        for layout in LAYOUTS:
            yield from map_commands(layout, side)


def measure(case: Case) -> bool:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        (Path(folder) / case.file).write_text(case.text)
        process = subprocess.Popen(
            [Path(sys.executable).with_name("opfor"), *case.command],
            cwd=folder,
            env=os.environ | {"OPFOR_HOME": folder},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        errors.seek(0)
        fault = f"failed: {errors.read()[-200:]}" if status else "over budget" * (megabytes > case.budget_mb)
    print(f"{case.name:<48}{megabytes:>6.0f} MB{usage.ru_utime + usage.ru_stime:>7.1f} s  {fault}", flush=True)
    return not fault


if __name__ == "__main__":
    results = [measure(case) for case in cases() if all(word in case.name for word in sys.argv[1:])]
    sys.exit(0 if results and all(results) else 1)
