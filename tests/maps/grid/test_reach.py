"""Moves with one diagonal, large bases and path-traced sight, each against a slow and plain oracle."""

from itertools import combinations, pairwise, permutations, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from opfor.maps.grid.bits import DIAGONAL, STRAIGHT
from opfor.maps.grid.large_figures import LargeReach
from opfor.maps.grid.reach import Obstacles, SmallReach, cost_to_reach
from support.boards import boards, grid


def is_clear(board, square, way, closed, looking=False):
    def straight(at, dx, dy):
        if looking and at and {at, board.shifted(at, dx, dy)} in map(set, board.windows):
            return True
        edge = at and board.edge(at, board.shifted(at, dx, dy))
        return edge is not None and edge not in closed

    dx, dy = way
    if not (dx and dy):
        return straight(square, dx, dy)
    round_one = straight(square, dx, 0) and straight(board.shifted(square, dx, 0), 0, dy)
    return round_one and straight(square, 0, dy) and straight(board.shifted(square, 0, dy), dx, 0)


def sees_by_trying_every_path(board, origin, target, closed):
    dx, dy = board.offset(origin, target)
    sx, sy = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    for slants in range(min(abs(dx), abs(dy)), -1, -1):  # the shortest first
        steps = [(sx, sy)] * slants + [(sx, 0)] * (abs(dx) - slants) + [(0, sy)] * (abs(dy) - slants)
        legal = [
            path
            for path in set(permutations(steps))
            if slants == len(steps) or not any(all(a) and all(b) for a, b in pairwise(path))
        ]
        if legal:
            break

    def walkable(path, here=origin):
        return all(is_clear(board, here, way, closed, True) and (here := board.shifted(here, *way)) for way in path)

    return any(map(walkable, legal))


@given(boards, st.data())
def test_path_sight_is_a_clear_shortest_path_and_is_mutual(board, data):
    origin = data.draw(st.sampled_from(list(board.xy)))
    row = board.path_sight.seen_from(origin, board.closed)
    for target in board.xy:
        seen = bool(row & board.bits.bit[target])
        assert seen == bool(board.path_sight.seen_from(target, board.closed) & board.bits.bit[origin])
        if sum(map(abs, board.offset(origin, target))) <= 8:
            assert seen == sees_by_trying_every_path(board, origin, target, board.closed), target


@given(boards, st.data())
def test_a_small_figures_costs_are_dijkstras_with_one_diagonal(board, data):
    squares, bits = st.sampled_from(list(board.xy)), board.bits
    origin, blocked, slow = data.draw(squares), *(data.draw(st.sets(squares, max_size=4)) for _ in range(2))
    graph = nx.DiGraph()
    graph.add_node((origin, False))
    for square, spent, way in product(board.xy, (False, True), STRAIGHT + DIAGONAL):
        beyond = board.shifted(square, *way)
        if is_clear(board, square, way, board.closed) and not (spent and all(way)) and beyond not in blocked:
            graph.add_edge((square, spent), (beyond, spent or all(way)), weight=1 + (beyond in slow))
    costs = nx.single_source_dijkstra_path_length(graph, (origin, False), cutoff=7)
    reach = SmallReach(bits, bits.bit[origin], 7, Obstacles(board.closed, bits.mask(blocked), bits.mask(slow)))
    for square in board.xy:
        cost = min((costs[state] for state in ((square, False), (square, True)) if state in costs), default=None)
        assert cost_to_reach(reach, bits.bit[square]) == cost
        if cost:
            states, spent = [(origin, False)], False
            for pace in reach.route(square):
                states.append((pace.squares[0], spent := spent or all(pace.way)))
            assert (states[-1][0], nx.path_weight(graph, states, "weight")) == (square, cost)


@given(boards)
def test_a_base_is_squeezed_exactly_where_it_does_not_fit_and_never_crosses_a_wall(board):
    graph = board.large.graph
    for base, data in graph.nodes(data=True):
        corner = board.square_at.get(base.xy)
        assert data["squeezed"] == (not corner or board.footprint(corner, 2) is None)
        assert all(data["footprint"].contains(board.geometry.centre(square)) for square in base.squares)
    for one, other in graph.edges:
        assert nx.is_connected(board.graph.subgraph({*one.squares, *other.squares}))


@given(boards, st.data())
def test_a_large_figures_route_costs_its_steps_and_one_for_squeezing(board, data):
    large = board.large
    whole = {base.squares[0]: base for base, squeezed in large.graph.nodes(data="squeezed") if not squeezed}
    assert set(board.bits.squares(large.fitting)) == set(whole)
    if not whole:
        return
    origin = data.draw(st.sampled_from(list(whole)))
    reach = LargeReach(large, large.footprint(origin), 6, Obstacles(frozenset()))
    plain = large.graph.edge_subgraph(edge for edge in large.graph.edges if not large.graph.edges[edge]["flanks"])
    lengths = nx.single_source_shortest_path_length(plain, whole[origin]) if whole[origin] in plain else {}
    for corner, base in whole.items():
        edges = large.edges[large.number(base.squares)]
        assert {large.nodes[edge.to].base for edge in edges} == set(large.graph[base])
        cost, route = cost_to_reach(reach, board.bits.bit[corner]), reach.route(corner)
        if cost is not None:
            assert cost == len(route) + any(pace.squeezed for pace in route)
            assert sum(all(pace.way) for pace in route) <= 1
        assert (7 if cost is None else cost) <= lengths.get(base, 99) + 1


@pytest.mark.parametrize(("plan", "walls"), [("..#.. ..#..", []), (".... ....", [["B1", "C1"], ["B2", "C2"]])])
def test_no_base_squeezes_through_an_unbroken_wall(plan, walls):
    board = grid(plan, walls=walls)
    assert LargeReach(board.large, board.large.footprint("A1"), 9, Obstacles(frozenset())).by_cost == [
        board.bits.bit["A1"]
    ]


def test_a_range_counts_one_diagonal_or_any():
    board = grid("..... ..... .....")
    within = {one: set(board.bits.squares(board.path_sight.within("A1", 2, one))) for one in (True, False)}
    assert within[True] == {"A1", "B1", "C1", "A2", "B2", "C2", "A3", "B3"}
    assert [a ^ b for a, b in combinations(within.values(), 2)] == [{"C3"}]


def test_the_rings_of_a_large_maze_count_the_steps_along_it():
    gaps = "#" * 69 + ".", "." + "#" * 69
    board = grid(" ".join(gaps[y // 2 % 2] if y % 2 else "." * 70 for y in range(69)))
    rings = board.bits.rings(board.bits.mask(["A1", "C1"]), frozenset())
    layers = [board.bits.mask(layer) for layer in nx.bfs_layers(board.graph, ["A1", "C1"])]
    assert (list(rings), list(rings[5:9]), rings[-1]) == (layers, layers[5:9], layers[-1])
    assert board.bits.steps(board.bits.bit["BR69"], board.bits.bit["A1"], frozenset()) == 35 * 69 + 68
