from fractions import Fraction
from itertools import combinations

from hypothesis import given

from opfor.maps.drawing.text import draw
from opfor.maps.grid import sight
from support.boards import boards, grid, rngs


def oracle(board, origin, target, blockers=()):
    """Exact, and by another method: a line is clear if it misses every edge once nudged to one side.

    The side may differ from corner to corner, so the line is cut at the middle of each square that it crosses.
    """
    edges = set()
    for x in range(board.width):
        for y in range(board.height):
            square = board.square_at.get((x, y))
            if square is None or (square in blockers and square not in (origin, target)):
                edges |= {(x, y, "across"), (x, y + 1, "across"), (x, y, "down"), (x + 1, y, "down")}
    for one, other in [*board.walls, *(door.between for door in board.doors.values() if not door.open)]:
        (x0, y0), (x1, y1) = board.xy[one], board.xy[other]
        edges.add((max(x0, x1), max(y0, y1), "across" if x0 == x1 else "down"))

    half, nudge = Fraction(1, 2), Fraction(1, 10**6)
    (x0, y0), (x1, y1) = board.xy[origin], board.xy[target]
    dx, dy = x1 - x0, y1 - y0
    crossings = {Fraction(2 * n + 1, 2 * abs(d)) for d in (dx, dy) for n in range(abs(d))}

    def blocked(t, side):
        x, y = x0 + half + t * dx - side * nudge * dy, y0 + half + t * dy + side * nudge * dx
        for ex, ey, kind in edges:
            if abs(ex - x) > 2 or abs(ey - y) > 2:
                continue
            gap, speed = (ey - y, dy) if kind == "across" else (ex - x, dx)
            if speed and abs(gap / speed) < Fraction(1, 1000):
                along = x + gap / speed * dx - ex if kind == "across" else y + gap / speed * dy - ey
                if 0 <= along <= 1:
                    return True
        return False

    return not any(blocked(t, 1) and blocked(t, -1) for t in crossings)


def pairs(board, rng, count):
    every = list(combinations(board.xy, 2))
    return rng.sample(every, min(count, len(every)))


@given(boards, rngs)
def test_sight_agrees_with_an_exact_oracle(board, rng):
    blockers = rng.sample(list(board.xy), rng.choice([0, 0, 3]))
    for origin, target in pairs(board, rng, 40):
        assert board.sees(origin, target, blockers=blockers) == oracle(board, origin, target, blockers)


@given(boards, rngs)
def test_the_walk_equals_the_shapely_model_and_is_symmetric(board, rng):
    blockers = rng.sample(list(board.xy), rng.choice([0, 3]))
    closed = frozenset(door for door in board.doors if rng.random() < 0.5)
    for origin, target in pairs(board, rng, 60):
        seen = board.sees(origin, target, closed, blockers)
        assert seen == board.geometry.sees(origin, target, closed, blockers)
        assert seen == board.sees(target, origin, closed, blockers)


def test_a_line_may_graze_one_corner_but_not_slip_between_two():
    assert grid(".# ..").sees("A1", "B2")
    assert not grid(".# #.").sees("A1", "B2")
    assert not grid(".. ..", walls=[["A1", "B1"], ["A2", "B2"]]).sees("A1", "B2")


def test_only_a_closed_door_blocks_sight():
    board = grid("...", doors=[{"between": ["A1", "B1"]}])
    assert not board.sees("A1", "C1")
    assert board.sees("A1", "C1", frozenset())


def test_figures_block_the_line_but_not_their_own_squares():
    board = grid("...")
    assert not board.sees("A1", "C1", blockers={"B1"})
    assert board.sees("a1", "c1", blockers={"A1", "C1"})


def test_the_arc_is_the_front_half_and_includes_straight_left_and_right():
    board = grid("... ... ...")
    assert [square for square in board.xy if board.in_arc("B2", "N", square)] == ["A1", "B1", "C1", "A2", "B2", "C2"]


def test_a_blast_is_three_by_three_and_walls_cut_it_short():
    assert len(grid("..... ..... ..... .....").blast("C2")) == 9
    board = grid("... ... ...", walls=[["B1", "C1"], ["B2", "C2"], ["B3", "C3"]])
    assert board.blast("B2") == ["A1", "B1", "A2", "B2", "A3", "B3"]


def test_a_full_cache_of_rays_starts_again_and_gives_the_same_answers(monkeypatch):
    monkeypatch.setattr(sight, "_CACHED_RAYS", 3)
    rays = sight.Rays(lambda origin, target: sight.Ray(frozenset(), frozenset([origin + target]), ()))
    found = [min(rays[origin][target].squares) for origin in "ab" for target in "xyx"]
    assert found == ["ax", "ay", "ax", "bx", "by", "bx"]
    assert sum(map(len, rays.values())) < 3


def test_a_window_stops_movement_and_blows_but_not_sight():
    board = grid("... #.#", windows=[["A1", "B1"]])
    assert (board.sees("A1", "C1"), board.geometry.sees("A1", "C1"), board.route("A1", "B1")) == (True, True, None)
    assert not board.adjacent("A1", "B1", ())
    assert board.path_sight.seen_from("A1", frozenset()) & board.bits.bit["C1"]
    assert "· :· " in "".join(mark.text for mark in draw(board, {}, ())[2])
    assert grid("... #.#", **{key: board.to_dict()[key] for key in ("walls", "windows")}).windows == (("A1", "B1"),)
