"""Free tables. The random ones are seeded, and shapely's distances are the oracle."""

import math
from functools import cache
from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
import shapely
from shapely import affinity

from opfor.maps import load_board
from opfor.maps.errors import InputError
from opfor.maps.formats import table as formats
from opfor.maps.table import parts, templates
from opfor.maps.table.board import SMALL
from opfor.maps.table.outlines import Outlines
from opfor.maps.table.parts import Body
from opfor.maps.table.routes import along, length
from support.playing import run

SIDE, OPEN = 24, frozenset()
SEEDS = range(5)


def table(*terrain):
    pieces = [piece if isinstance(piece, dict) else {"box": piece} for piece in terrain]
    return formats.from_dict({"inches": [SIDE, SIDE], "terrain": pieces})


@cache
def littered(seed):
    """Thin walls, spikes and L shapes at any angle, which may overlap."""
    random, terrain = Random(seed), []
    outlines = [(0, 0), (5, 0), (5, 0.1), (0, 0.1)], [(0, 0), (5, 0.3), (0, 0.6)], [(0, 0), (4, 0), (1, 1), (0, 4)]
    for n in range(7):
        turned = affinity.rotate(shapely.Polygon(outlines[n % 3]), random.uniform(0, 360), origin=(0, 0))
        placed = affinity.translate(turned, random.uniform(6, 18), random.uniform(6, 18))
        terrain.append({"shape": list(placed.exterior.coords)[:-1], "kind": parts.KINDS[max(0, n - 3)]})
    return table(*terrain)


def union(board, *kinds):
    return shapely.union_all([shapely.Polygon(piece.shape) for piece in board.pieces if piece.kind in kinds])


def pairs(board, radius, seed, count=25):
    random, solid = Random(seed), union(board, "building", "low")
    points = ((random.uniform(2, 22), random.uniform(2, 22)) for _ in range(10 * count))
    return list(pairwise(point for point in points if solid.distance(shapely.Point(point)) > radius))[:count]


@pytest.mark.parametrize("millimetres", [25, 55])
@pytest.mark.parametrize("seed", SEEDS)
def test_no_route_clips_terrain_or_leaves_the_table(seed, millimetres):
    board, radius = littered(seed), parts.radius(millimetres)
    routes, solid, bends = board.routes(radius, OPEN), union(board, "building", "low"), 0
    for origin, target in pairs(board, radius, seed):
        way = routes.path(origin, target)
        assert (way[0], way[-1]) == (origin, target)
        assert solid.distance(shapely.LineString(way)) > radius - 0.02
        assert all(radius - 0.02 < n < SIDE - radius + 0.02 for point in way for n in point)
        assert length(routes.path(target, origin)) == pytest.approx(length(way))
        assert len(way) == 2 or solid.distance(shapely.LineString([origin, target])) < radius
        bends += len(way) > 2
    assert bends


def test_a_route_is_the_shortest_in_the_visibility_graph():
    routes = littered(0).routes(SMALL, OPEN)
    start = next(iter(routes.graph))
    for corner, far in nx.single_source_dijkstra_path_length(routes.graph, start).items():
        assert length(routes.path(start, corner)) == pytest.approx(far)


def test_the_distances_to_every_spot_are_those_of_the_routes():
    board = littered(1)
    routes = board.routes(SMALL, OPEN)
    for spot, far in list(zip(board.spots.tolist(), routes.to_spots((2, 2)), strict=True))[::9]:
        assert length(routes.path((2, 2), tuple(spot))) == pytest.approx(far)


@pytest.mark.parametrize(("gap", "widest"), [(0.9, 0), (1.2, 25), (1.7, 40), (2.4, 55)])
def test_a_gap_admits_only_the_bases_that_are_narrower(gap, widest):
    board = table((0, 12, 10, 12.3), (10 + gap, 12, SIDE, 12.3))
    assert [base for base in (25, 40, 55, 70) if board.route("5,5", "20,20", base=base)] == [
        base for base in (25, 40, 55) if base <= widest
    ]


def test_a_gate_blocks_sight_and_movement_only_while_closed():
    board = table((0, 12, 10, 13), (12, 12, SIDE, 13), {"box": (10, 12, 12, 13), "gate": True, "name": "Main gate"})
    assert board.closed == {"main-gate"}
    for closed in (board.closed, OPEN):
        assert bool(board.routes(SMALL, closed).path((11, 5), (11, 20))) == (not closed)
        assert board.sees("11,5", "11,20", closed) == (not closed)


@pytest.mark.parametrize(
    ("kind", "walked", "seen"),
    [("building", False, False), ("low", False, True), ("screen", True, False), ("zone", True, True)],
)
def test_terrain_blocks_movement_sight_both_or_neither(kind, walked, seen):
    board = table({"box": (0, 12, SIDE, 13), "kind": kind})
    assert (bool(board.route("5,5", "5,20")), board.sees("5,5", "5,20")) == (walked, seen)


def test_part_of_a_way_follows_its_corners():
    assert along([(0, 0), (3, 4), (3, 10)], 7) == [(0, 0), (3, 4), (3, 6)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_line_of_fire_is_mutual_and_agrees_with_the_lane_between_the_bases(seed):
    board, big = littered(seed), parts.radius(40)
    sight, opaque, solid = board.sight(OPEN), union(board, "building", "screen"), union(board, "building", "low")
    for near, far in pairs(board, big, seed, 50):
        one, other = Body(near, SMALL), Body(far, big)
        view, back = sight.between(one, other), sight.between(other, one)
        assert (len(view.lines), view.near_cover, view.far_cover) == (len(back.lines), back.far_cover, back.near_cover)
        bases = shapely.Point(near).buffer(SMALL), shapely.Point(far).buffer(big)
        lane = shapely.union(*bases).convex_hull
        if not opaque.intersects(shapely.LineString([near, far])):
            assert view.lines
        if view.lines:
            clear = shapely.get_parts(lane.difference(opaque))
            assert any(all(part.intersects(base) for base in bases) for part in clear)
        if view.far_cover:
            assert solid.intersects(lane)
            assert solid.distance(bases[1]) < 0.26


def test_the_survey_of_every_spot_agrees_with_single_looks():
    board = littered(2)
    sight = board.sight(OPEN)
    vista, spots = sight.from_point(near := Body((3, 12.5), SMALL), SMALL), zip(board.spots, board.levels, strict=True)
    views = [sight.between(near, Body(tuple(spot), SMALL, foot, foot + near.top)) for spot, foot in spots]
    assert vista.seen.tolist() == [bool(view.lines) for view in views]
    assert vista.far_cover.tolist() == [view.far_cover for view in views]
    assert vista.far_cover.any()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_teardrop_is_the_hull_of_its_tip_and_its_round_end(seed):
    random = Random(seed)
    angle, tip = random.uniform(0, math.tau), (12, 12)
    end = shapely.Point(12 + 7 * math.cos(angle), 12 + 7 * math.sin(angle)).buffer(1.4, quad_segs=64)
    drop = shapely.union(shapely.Point(tip), end).convex_hull
    for point in [(random.uniform(2, 22), random.uniform(2, 22)) for _ in range(100)] + [drop.centroid.coords[0]]:
        spot = shapely.Point(point)
        gap = drop.boundary.distance(spot) * (-1 if drop.contains(spot) else 1)
        assert templates.gap_to_teardrop(point, tip, angle, 8.4, 2.8) == pytest.approx(gap, abs=0.01)


# Board files


def written(tmp_path, text):
    (path := tmp_path / "yard.toml").write_text(text, encoding="utf-8")
    return path


def test_a_table_comes_back_from_its_own_file(tmp_path):
    board = table({"box": (1, 2, 3, 4), "name": 'Joe\'s "bar" [é]', "gate": True}, *littered(0).to_dict()["terrain"])
    loaded = load_board(written(tmp_path, formats.to_toml(board.to_dict())))
    assert (loaded.pieces, loaded.size) == (board.pieces, board.size)


@pytest.mark.parametrize(
    ("terrain", "error"),
    [
        ('{ name = "shed" }', r"terrain 1 \(shed\): give either a 'box' or a 'shape'"),
        ("{ box = [1, 1, 2, 2], shape = [[1, 1], [2, 2], [1, 2]] }", "give either"),
        ("{ box = [1, 1, 2] }", "terrain 1.box"),
        ("{ box = [1, 1, 1, 5] }", "has no area"),
        ("{ box = [10, 10, 3, 2] }", "west, north, east and south"),
        ("{ shape = [[1, 1], [2, 2]] }", "has no area"),
        ("{ shape = [[0, 0], [2, 2], [2, 0], [0, 2]] }", "crosses itself"),
        ("{ box = [40, 40, 50, 44] }", "runs off the table, which is 48 by 48"),
        ("{ box = [-1, 1, 2, 2] }", "greater than or equal to 0"),
        ("{ box = [nan, 1, 2, 2] }", "finite"),
        ('{ box = [1, 1, 2, 2], kind = "bulding" }', "Did you mean 'building'"),
        ('{ box = [1, 1, 2, 2], nmae = "shed" }', "Did you mean 'name'"),
        ("{ box = [1, 1, 2, 2], gate = true }", "a gate needs a name"),
        (", ".join(['{ box = [1, 1, 2, 2], gate = true, name = "G" }'] * 2), "terrain 2 .*the same name"),
        (", ".join(["{ box = [1, 1, 2, 2] }"] * 121), "at most 120"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_in_a_board_file_is_named(tmp_path, terrain, error):
    with pytest.raises(InputError, match=f"yard.toml: .*{error}"):
        load_board(written(tmp_path, f"[board]\ninches = [48, 48]\nterrain = [{terrain}]"))


@pytest.mark.parametrize(
    ("text", "error"), [("B4", "is not a point"), ("-1,3", "is not a point"), ("25,3", "off the table")]
)
def test_a_bad_point_is_refused(text, error):
    with pytest.raises(InputError, match=error):
        table().locate(text)


@pytest.mark.parametrize(
    ("board", "fault"),
    [("inches = [36, 48]", "48 by 48 inches"), ("terrain = [{ box = [23, 15, 25, 17] }]", "covers North Generator")],
)
def test_a_table_that_does_not_suit_the_mission_is_told_why(tmp_path, board, fault):
    result = run("map", "check", written(tmp_path, f"[board]\n{board}"), "--mission", "fleeting-alliance")
    assert (result.exit_code, fault in result.output) == (1, True)


@pytest.mark.parametrize("seed", range(4))
def test_lines_sorted_by_bearing_cross_what_shapely_says_they_do(seed):
    rng = np.random.default_rng(seed)
    blobs = [
        shapely.Point(at).buffer(size, quad_segs=2)
        for at, size in zip(rng.uniform(0, 48, (12, 2)), rng.uniform(1, 5, 12), strict=True)
    ]
    areas = [*blobs, shapely.box(10, 10, 38, 38) - shapely.box(11, 11, 37, 37)]
    whole, targets = shapely.union_all(areas), rng.uniform(0, 48, (150, 2))
    for hub in (tuple(at) for at in rng.uniform(0, 48, (8, 2)) if not whole.intersects(shapely.Point(at))):
        lines = [shapely.LineString([hub, target]) for target in targets]
        assert set(Outlines([whole]).blocked(hub, targets)) == set(np.flatnonzero(shapely.intersects(whole, lines)))
        shifted = [line.offset_curve(-0.5) for line in lines]
        crossed = shapely.intersects(np.array(shifted)[:, None], shapely.boundary(areas))
        found, pieces, _ = Outlines(areas).crossings(hub, targets, [(0.5, 0.5)])[0]
        assert set(zip(found, pieces, strict=True)) == set(zip(*np.nonzero(crossed), strict=True))
