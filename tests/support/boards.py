"""Boards for tests: drawn ones and random ones."""

import random
from unittest import mock

from hypothesis import strategies as st

from opfor.maps.board import Door
from opfor.maps.formats import zones as zone_formats
from opfor.maps.formats.grid import from_dict
from opfor.maps.grid import lookups
from opfor.maps.grid.board import GridBoard

KINDS = {"": "door", "ajar": "door", "security": "security-door"}


def grid(text, **table):
    return from_dict({"grid": text.replace(" ", "\n"), **table})


def random_board(seed, most=8):
    rng = random.Random(seed)
    width, height, solid = rng.randint(3, most), rng.randint(3, most), rng.choice([0, 0.1, 0.3])
    rows = ["".join("#" if x + y > 1 and rng.random() < solid else "." for x in range(width)) for y in range(height)]
    bare = GridBoard(rows)
    edges = [(a, b) for a, b, data in bare.graph.edges(data=True) if "flanks" not in data]
    rng.shuffle(edges)
    walls = rng.randint(0, len(edges) // 4)
    doors = [Door(edge, rng.random() < 0.4) for edge in edges[walls : walls + rng.randint(0, 6)]]
    windows = edges[walls + len(doors) :][: rng.choice([0, 0, 3])]
    # Half of the boards are treated as large ones are, whose tables are worked out as they are needed.
    with mock.patch.object(lookups, "SMALL_BOARD", rng.choice([0, lookups.SMALL_BOARD])):
        return GridBoard(rows, walls=edges[:walls], windows=windows, doors=doors)


boards = st.integers(0, 10**6).map(random_board)
rngs = st.integers(0, 10**6).map(random.Random)


def zones(plan, *, doors=(), **table):
    """A plan has a space between its rows. A door is "B2-C2"; "ajar", "security" or a kind of border may follow."""
    borders = [
        {"between": pair.split("-"), "kind": KINDS.get(word, word), "open": word == "ajar"}
        for pair, _, word in (text.partition(" ") for text in doors)
    ]
    return zone_formats.from_dict({"plan": plan.replace(" ", "\n"), "borders": borders, **table})
