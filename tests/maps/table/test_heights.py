"""Heights: what a base stands on, sight over terrain, climbing and jumping. The numbers come from side views."""

import math

import pytest

from opfor.maps import load_board
from opfor.maps.drawing.svg import board_svg
from opfor.maps.drawing.text import draw, legend_of
from opfor.maps.errors import InputError
from opfor.maps.formats import table as formats
from opfor.maps.table import heights
from opfor.maps.table.board import SMALL
from opfor.maps.table.parts import Body

OPEN = frozenset()
STANDING, PRONE, TAG = 40 / 25.4, 3 / 25.4, 67 / 25.4
HOUSE = {"box": (8, 8, 14, 14), "height": 2.5}
TOWER = {"box": (10, 10, 12, 12), "height": 5}


def table(*terrain):
    return formats.from_dict({"inches": [24, 32], "terrain": list(terrain)})


def wall(height):
    return {"box": (0, 15, 24, 16), "height": height}


def body(board, x, y, height=STANDING):
    foot = board.level((x, y), SMALL, OPEN)
    return Body((x, y), SMALL, foot, foot + height)


def view(board, near, far):
    return board.sight(OPEN).between(body(board, *near), body(board, *far))


@pytest.mark.parametrize(
    ("point", "level"),
    [((4, 4), 0), ((7.5, 9), 0), ((7.8, 9), None), ((8.3, 9), None), ((8.5, 9), 2.5), ((9.8, 11), None), ((11, 11), 5)],
)
def test_a_base_stands_wholly_on_one_surface(point, level):
    assert table(HOUSE, TOWER).level(point, SMALL, OPEN) == level


def test_roofs_of_one_height_that_touch_are_one_and_a_building_with_no_height_has_none():
    assert table(HOUSE, {"box": (14, 8, 18, 14), "height": 2.5}).level((14, 11), SMALL, OPEN) == 2.5
    assert table({"box": (8, 8, 14, 14)}).level((11, 11), SMALL, OPEN) is None


@pytest.mark.parametrize(
    ("height", "near", "far", "seen"),
    [
        (1, STANDING, STANDING, True),
        (2, STANDING, STANDING, False),
        (2, TAG, TAG, True),
        (1, PRONE, PRONE, False),
        (0.5, STANDING, PRONE, True),  # the line is about 0.75 high at the wall
        (1, STANDING, PRONE, False),
    ],
)
def test_sight_passes_over_a_wall_that_is_lower_than_the_line_between_two_heads(height, near, far, seen):
    board, ends = table(wall(height)), ((12, 5.5, near), (12, 25.5, far))
    assert bool(view(board, *ends).lines) == bool(view(board, *ends[::-1]).lines) == seen


@pytest.mark.parametrize(("y", "seen"), [(16.6, False), (17.5, False), (21, True), (30, True)])
def test_a_wall_hides_only_the_ground_just_behind_it_from_a_tower(y, seen):
    """From 6.5 up and 12 away, the line over a wall of 2.5 comes down to head height some 3 inches past it."""
    board = table({"box": (10, 1, 14, 4.5), "height": 5}, wall(2.5))
    assert bool(view(board, (12, 4), (12, y)).lines) == seen


def test_a_roof_hides_one_who_is_back_from_its_edge_or_prone_and_covers_one_at_it():
    board, below = table(HOUSE), (11, 18)
    at_the_edge = view(board, below, (11, 13.5))
    assert (bool(at_the_edge.lines), at_the_edge.far_cover, at_the_edge.near_cover) == (True, True, False)
    assert not view(board, (11, 16), (11, 8.6)).lines
    assert not view(board, below, (11, 12.5, PRONE)).lines


def test_low_terrain_covers_only_one_who_touches_it():
    board = table({"box": (0, 15, 24, 16), "kind": "low"})
    assert [view(board, (12, 5), (12, y)).far_cover for y in (16.5, 18)] == [True, False]


def test_two_on_one_roof_have_no_cover_from_it():
    seen = view(table(HOUSE), (9, 9), (13, 13))
    assert (bool(seen.lines), seen.near_cover, seen.far_cover) == (True, False, False)


def test_a_base_vaults_what_is_low_enough_and_walks_on_a_roof_only_to_its_edge():
    board = table(wall(1), HOUSE)
    assert [bool(board.routes(SMALL, OPEN, 0, vault).path((4, 4), (4, 20))) for vault in (0, 1)] == [False, True]
    roof = board.routes(SMALL, OPEN, 2.5, 1)
    assert (bool(roof.path((9, 9), (13, 13))), roof.fits((4, 4))) == (True, False)


def test_a_climb_starts_at_the_foot_of_the_nearest_wall():
    board = table(HOUSE)
    first = heights.feet_of_the_wall(board, OPEN, body(board, 11, 13.4), (11, 20))[0]
    assert first == pytest.approx((11, 14 + SMALL), abs=0.1)


@pytest.mark.parametrize(
    ("terrain", "start", "end", "inches"),
    [
        ([], (4, 4), (7, 8), 5),
        ([wall(3)], (4, 11), (4, 20), 5 + 1 + 5),
        ([HOUSE], (11, 20), (11, 13), math.hypot(6, 2.5) + 1),
        ([HOUSE, {"box": (17, 8, 22, 14), "height": 2.5}], (13, 11), (18, 11), 5),
        ([{"box": (0, 15, 24, 16)}], (4, 11), (4, 20), math.inf),
    ],
)
def test_a_jump_is_as_long_as_a_string_drawn_tight_over_the_terrain(terrain, start, end, inches):
    board = table(*terrain)
    ends = body(board, *start), body(board, *end)
    for way in (ends, ends[::-1]):
        assert heights.length_of_a_jump(board, OPEN, *way) == pytest.approx(inches)


MARSH = {"box": (2, 20, 10, 26), "kind": "zone", "effects": ["aquatic", "difficult"]}


def test_special_terrain_affects_a_base_that_touches_it_on_its_way():
    board = table(MARSH)
    assert board.effects_on((10.4, 18), (10.4, 28), SMALL) == {"aquatic", "difficult"}
    assert board.effects_on((10.6, 18), (10.6, 28), SMALL) == set()


def test_heights_and_effects_come_back_from_a_file(tmp_path):
    board = table(HOUSE, TOWER, MARSH)
    (path := tmp_path / "yard.toml").write_text(formats.to_toml(board.to_dict()), encoding="utf-8")
    assert load_board(path).pieces == board.pieces


@pytest.mark.parametrize(
    ("piece", "error"),
    [
        (HOUSE | {"height": -1}, "height"),
        (HOUSE | {"effects": ["difficult"]}, 'kind = "zone"'),
        (MARSH | {"effects": ["dificult"]}, "difficult"),
    ],
)
def test_a_bad_height_or_effect_is_named(piece, error):
    with pytest.raises(InputError, match=error):
        table(piece)


def test_the_drawings_give_each_height_and_the_special_terrain():
    board = table(HOUSE, {"box": (16, 2, 22, 8), "height": 5}, MARSH)
    text, svg = "\n".join("".join(mark.text for mark in line) for line in draw(board, {}, ())), board_svg(board)
    assert [words in text for words in ('█2.5"', '█5"', "≈")] == [True] * 3
    assert legend_of(board)["≈"] == "special terrain (aquatic, difficult)"
    assert [words in svg for words in (">2.5&quot;<", ">5&quot;<", ">aquatic, difficult<")] == [True] * 3
