import math
from itertools import combinations, pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from opfor.maps.grid.poses import Doors, Gait, Goal
from support.boards import boards, grid, rngs

cost = st.sampled_from([None, 1, 2, 3])
gaits = st.builds(Gait, st.sampled_from([1, 1, 2]), cost, cost, cost, st.sampled_from([None, 0, 1, 1, 2]), cost)


@given(boards)
def test_the_graph_joins_the_squares_that_no_wall_or_window_parts(board):
    barred, doors = set(map(frozenset, board.walls + board.windows)), {d.between: n for n, d in board.doors.items()}
    expected = nx.Graph()
    expected.add_nodes_from(board.xy)
    for pair in combinations(board.xy, 2):
        if board.distance(*pair) == 1 and frozenset(pair) not in barred:
            expected.add_edge(*pair, weight=1, **({"door": doors[pair]} if pair in doors else {}))
    plain = expected.edge_subgraph(pair for pair in expected.edges if pair not in doors).copy()
    for pair in combinations(plain, 2):
        if len(flanks := set(nx.common_neighbors(plain, *pair))) == 2:
            expected.add_edge(*pair, weight=math.sqrt(2), flanks=tuple(sorted(flanks, key=board.cell)))
    assert nx.to_dict_of_dicts(board.graph) == nx.to_dict_of_dicts(expected) == nx.to_dict_of_dicts(board.graph.copy())


@given(boards, rngs, st.sampled_from(["octile", "orthogonal"]), st.sampled_from([1, 2, 3]))
def test_routes_equal_networkx(board, rng, moves, size):
    graph = board.footprint_graph(size)

    def weight(_a, _b, data):
        return None if moves == "orthogonal" and "flanks" in data else data["weight"]

    origin = rng.choice(list(board.xy))
    lengths = nx.single_source_dijkstra_path_length(graph, origin, weight=weight) if origin in graph else {}
    for target in board.xy:
        route = board.route(origin, target, moves, size)
        assert (route is None) == (target not in lengths)
        if route:
            assert route.cost == pytest.approx(lengths[target])
            assert sum(graph[a][b]["weight"] for a, b in pairwise(route.locations)) == pytest.approx(route.cost)


@given(boards, rngs, gaits)
def test_pose_searches_equal_networkx(board, rng, gait):
    graph, search = board.pose_graph(gait), board.poses(gait)
    start = rng.choice(list(graph))
    blocked = set(rng.sample(list(board.xy), min(len(board.xy), rng.choice([0, 4])))) - {start[0]}
    doors = Doors(board.closed, frozenset(door for door in sorted(board.closed) if rng.random() < 0.3))

    def weight(_origin, target, data):
        if target[0] in blocked or (data["flanks"] and set(data["flanks"]) <= blocked):
            return None
        if data["door"] not in doors.closed:
            return data["cost"]
        can_open = data["kind"] == "forward" and gait.door and data["door"] not in doors.locked
        return data["cost"] + gait.door if can_open else None

    lengths = nx.single_source_dijkstra_path_length(graph, start, weight=weight)
    assert search.within(start, 5, doors, blocked).costs() == {pose: n for pose, n in lengths.items() if n <= 5}
    for goal in rng.sample(list(graph), 8):
        paths = search.paths(start, (Goal(*goal),), doors, blocked)
        assert {path.cost for path in paths} == ({lengths[goal]} if goal in lengths else set())
        for path in paths:
            poses = [start, *((leg.square, leg.facing) for leg in path.legs if leg.do != "open")]
            assert poses[-1] == goal
            assert sum(weight(a, b, graph[a][b]) for a, b in pairwise(poses)) == path.cost
        if not blocked:
            distance = search.distance(start, (Goal(*goal),), doors)
            assert distance == ((paths[0].cost, paths[0].steps) if paths else None)


@given(boards)
def test_a_large_footprint_fits_where_the_geometry_says(board):
    shapes = board.geometry
    for square in board.xy:
        inner = shapes.footprint(square, 2).buffer(-0.01)
        assert (square in board.footprint_graph(2)) == (
            shapes.floor.contains(inner) and inner.disjoint(shapes.walls | shapes.windows)
        )


def test_a_diagonal_costs_the_root_of_two_and_cuts_no_corner():
    assert grid(".. ..").route("A1", "B2").cost == math.sqrt(2)
    assert grid(".# ..").route("A1", "B2").cost == 2
    assert grid(".. ..", walls=[["A1", "B1"]]).route("A1", "B2").cost == 2
    assert grid(".# #.").route("A1", "B2") is None


def test_a_large_figure_needs_a_gap_as_wide_as_itself():
    assert grid("..#.. ..... ..#..").route("A1", "D1", size=2) is None
    assert grid("..#.. ..... .....").route("A1", "D1", "orthogonal", size=2).cost == 5


def test_both_ways_round_a_block_are_reported_as_a_tie():
    board = grid("#...# ..#.. #...#")
    paths = board.poses(Gait()).paths(("A2", "E"), (Goal("E2", "E"),), Doors())
    assert {path.legs[2].square for path in paths} == {"C1", "C3"}


def test_a_figure_enters_facing_away_from_the_edge():
    board = grid("#.### ..... #.#.# #.###")
    assert [board.inward(square) for square in ("B1", "A2", "E2", "B4", "D3")] == ["S", "E", "W", "N", "N"]


def test_a_large_board_answers_without_being_searched_all_over():
    board = grid(" ".join(["." * 300] * 300), doors=[{"between": ["A2", "A3"]}])
    search, goals = board.poses(Gait()), (Goal("A5", "S"),)
    assert search.distance(("A1", "S"), goals, Doors()) == (4, 4)
    assert [leg.square for leg in search.paths(("A1", "S"), goals, Doors())[0].legs] == ["A2", "A3", "A4", "A5"]
    assert len(search._out) < 100
