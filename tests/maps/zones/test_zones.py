"""Boards of zones, against independent oracles: exact fractions for sight, and plain arithmetic for footprints."""

import math
import random
from fractions import Fraction
from itertools import combinations, pairwise, product

import networkx as nx
import pytest
import shapely
from hypothesis import given

from opfor.maps import InputError, load_board
from opfor.maps.drawing.svg import board_svg
from opfor.maps.formats.loading import board_from_dict, board_from_json, board_to_json, board_toml
from opfor.maps.grid.squares import square_name, square_xy
from support.boards import rngs, zones
from support.playing import run

SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]


def moved(shape, dx, dy=0):
    return {"shape": [[x + dx, y + dy] for x, y in shape]}


def random_zones(rng):
    """Square zones with random terrain and borders. A spanning tree of open borders keeps every zone in reach."""
    width, height = rng.randint(2, 6), rng.randint(2, 5)
    plan = " ".join("".join(rng.choice("....=~+*") for _ in range(width)) for _ in range(height))
    grid = nx.grid_2d_graph(width, height)
    nx.set_edge_attributes(grid, {pair: rng.random() for pair in grid.edges}, "weight")
    tree = nx.minimum_spanning_tree(grid)
    borders = []
    for pair in grid.edges:
        kinds = ["open"] * 5 + ["", "ajar", "security", "fence"] + ["wall"] * 4 * (not tree.has_edge(*pair))
        borders.append(f"{'-'.join(square_name(*xy) for xy in pair)} {rng.choice(kinds)}".strip())
    return zones(plan, doors=borders)


def sees_exactly(board, origin, target, closed):
    """Walk the squares under a line that is moved a hair to one side, and then to the other, in exact arithmetic."""
    (x0, y0), (x1, y1) = square_xy(origin), square_xy(target)
    for hair in (Fraction(1, 10**6), Fraction(-1, 10**6)):
        start = x0 + Fraction(1, 2) - (y1 - y0) * hair, y0 + Fraction(1, 2) + (x1 - x0) * hair
        spans = zip(start, (x1 - x0, y1 - y0), strict=True)
        cuts = {(line - begin) / along for begin, along in spans if along for line in range(8)}
        ends = [Fraction(0), *sorted(cut for cut in cuts if 0 < cut < 1), Fraction(1)]
        middles = [(a + b) / 2 for a, b in pairwise(ends)]
        walk = [
            square_name(math.floor(start[0] + t * (x1 - x0)), math.floor(start[1] + t * (y1 - y0))) for t in middles
        ]
        names = [board.border_between(*pair) for pair in pairwise(walk)]
        blocked = any(name in closed or board.borders[name].kind == "wall" for name in names)
        if not blocked and not any("trees" in board.terrain(zone) for zone in walk[1:-1]):
            return True
    return False


@given(rngs)
def test_sight_is_the_exact_walks_whatever_the_doors_and_is_the_same_both_ways(rng):
    board = random_zones(rng)
    closed = frozenset(door for door in board.doors if rng.random() < 0.5)
    pairs = list(combinations(board.zones, 2))
    for one, other in rng.sample(pairs, min(25, len(pairs))):
        assert (
            board.sees(one, other, closed) == board.sees(other, one, closed) == sees_exactly(board, one, other, closed)
        )


@given(rngs)
def test_sight_between_crooked_zones_is_a_line_that_meets_no_wall(rng):
    """The corners of a grid are pushed about, so that no line runs through one."""
    size = 4
    corners = {xy: [n + rng.uniform(-0.25, 0.25) for n in xy] for xy in product(range(size + 1), repeat=2)}
    shapes = {
        square_name(x, y): {"shape": [corners[x + dx, y + dy] for dx, dy in SQUARE]}
        for y, x in product(range(size), repeat=2)
    }
    walls = [
        [square_name(x, y), square_name(x + 1, y)] for x, y in product(range(3), range(1, 4)) if rng.random() < 0.3
    ]
    board = board_from_dict({"zones": shapes, "borders": [{"between": wall, "kind": "wall"} for wall in walls]})
    geometry = board.geometry
    solid = shapely.union_all([geometry.floor.boundary, *(geometry.borders[tuple(wall)] for wall in walls)])
    assert len(geometry.borders) == 2 * size * (size - 1)
    for one, other in rng.sample(list(combinations(shapes, 2)), 30):
        line = shapely.LineString([geometry.centres[one], geometry.centres[other]])
        assert board.sees(one, other) == (not line.intersects(solid) or board.graph.has_edge(one, other))


@given(rngs)
def test_a_footprint_is_any_open_block_of_four_and_slides_one_zone_at_a_time(rng):
    board = random_zones(rng)
    blocks = {}
    for zone in board.zones:
        x, y = square_xy(zone)
        ring = [square_name(x + dx, y + dy) for dx, dy in SQUARE]
        if set(ring) <= set(board.zones) and all(
            board.borders[board.border_between(*pair)].kind == "open" for pair in pairwise([*ring, ring[0]])
        ):
            blocks[zone] = set(ring)
    assert {anchor: set(under) for anchor, under in board.footprints.items()} == blocks
    slides = {frozenset(pair) for pair in combinations(blocks, 2) if math.dist(*map(square_xy, pair)) == 1}
    assert set(map(frozenset, board.footprint_graph.edges)) == slides


@given(rngs)
def test_steps_are_networkxs_and_range_counts_zones_through_walls(rng):
    board = random_zones(rng)
    start, barred = rng.choice(list(board.zones)), frozenset(board.fences | board.closed)
    passable = nx.restricted_view(board.graph, [], [board.borders[name].between for name in barred])
    assert board.steps_to([start], barred) == nx.single_source_shortest_path_length(passable, start)
    for zone in board.zones:
        gaps = [abs(a - b) for a, b in zip(square_xy(start), square_xy(zone), strict=True)]
        assert (board.distance(start, zone), board.distance(start, zone, corners=True)) == (sum(gaps), max(gaps))


def test_a_line_grazes_one_corner_but_does_not_slip_between_two_walls():
    assert zones("a. ..", doors=["A1-B1"]).sees("B1", "A2")
    assert not zones("a.. .b. ...", doors=["A1-B1", "A1-A2", "B2-C2"]).sees("B1", "A2")


def test_the_owner_overrules_the_geometry_but_a_closed_door_still_blocks():
    rulings = [{"between": ["A1", "B1"], "sees": False}, {"between": ["E1", "A1"], "sees": True}]
    board = zones(".*..a", doors=["D1-E1"], sight=rulings)
    assert [board.sees("B1", "A1"), board.sees("A1", "E1"), board.sees("A1", "E1", frozenset())] == [False, False, True]


def test_outlines_that_miss_each_other_by_a_hair_are_still_neighbours():
    board = board_from_dict(
        {"zones": {"a": {"shape": SQUARE}, "b": moved(SQUARE, 1.02, 0.4), "c": moved(SQUARE, 2.01)}}
    )
    assert sorted(board.graph.edges) == [("a", "b"), ("b", "c")]
    assert board.sees("a", "c")


def test_merged_squares_are_one_zone_that_any_of_their_names_finds():
    board = zones("... ...", merge=["A1:B1"], places={"start": "B1"}, tiles={"EX 1": "A1:B2"})
    assert (board.places["start"], board.tiles["EX 1"]) == (("A1",), ("A1", "A2", "B2"))
    assert sorted(board.graph["A1"]) == ["A2", "B2", "C1"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"zones": {"hall": {"shape": SQUARE}, "yard": moved(SQUARE, 0.5)}}, "hall and yard overlap"),
        (
            {"zones": {"a": {"shape": SQUARE}, "b": moved(SQUARE, 1), "c": moved(SQUARE, 5)}},
            "c cannot be reached from a",
        ),
        ({"plan": "..a"}, "C1 cannot be reached from A1"),
        ({"plan": "..\n..", "borders": [{"between": ["A1", "B2"]}]}, "A1 and B2 are not neighbours"),
        ({"plan": "..", "borders": [{"between": ["A1", "B1"], "kind": "fense"}]}, "Did you mean 'fence'"),
        ({"plan": "..", "borders": [{"between": ["A1", "B1"]}, {"between": ["B1", "A1"]}]}, "given twice"),
        ({"plan": "..", "sight": [{"between": ["A1", "Z9"], "sees": True}]}, "sight 1: unknown zone 'Z9'"),
        ({"plan": ".?"}, r"B1 is '\?'"),
        ({"plan": "...", "merge": [["A1", "C1"]]}, "A1, C1 do not make one shape"),
        ({"plan": "..", "tiles": {"1": "A1:B1", "2": "B1"}}, "B1 is already on the tile 1"),
        ({"zones": {"bow": {"shape": [[0, 0], [1, 1], [1, 0], [0, 1]]}}}, "zone bow crosses itself"),
        ({"zones": {"a b": {"shape": SQUARE}}}, "letters and digits"),
        ({"zones": {"a": {"shape": [[0, 0], [1, 0], [math.nan, 1]]}}}, "finite number"),
        ({"zones": {}}, "either a 'plan' or"),
    ],
)
def test_a_bad_board_is_an_error_that_names_the_zones(fields, message):
    with pytest.raises(InputError, match=message):
        board_from_dict(fields)


def test_a_place_keeps_a_zone_as_often_as_it_is_named():
    board = zones(
        ".. ..", merge=[["A2", "B2"]], places={"twice": ["B1", "b1", "A1"], "once": ["A1:B1", "A1", "A2", "B2"]}
    )
    assert board.places == {"twice": ("B1", "B1", "A1"), "once": ("A1", "B1", "A2")}
    assert board_from_dict(board.to_dict()).places == board.places


def test_a_board_survives_its_file_and_a_logs_header(tmp_path):
    board = random_zones(random.Random(5))
    (path := tmp_path / "board.toml").write_text(board_toml(board.to_dict() | {"name": "x"}))
    assert load_board(path).to_dict() == board_from_json(board_to_json(board)).to_dict() | {"name": "x"}


def test_a_board_is_drawn_in_the_terminal_and_as_svg_with_its_names_as_text(tmp_path):
    board = zones(".~a *=a", doors=["B1-C1 security", "A1-A2 fence"], tiles={"<b>": "A1:A2"})
    (path := tmp_path / "board.toml").write_text(board_toml(board.to_dict()))
    drawn = run("map", "show", path).stdout.splitlines()
    assert drawn[1].split() == ["│A1", "·B1~", "█C1", "│"]
    assert "\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}" in drawn[3]
    assert "&lt;b&gt;" in board_svg(board)
    assert run("map", "sight", path, "a1", "b2").stdout == "A1 sees B2, at range 2.\n"
