"""Zones as a finger draws them. The rectangles that it aimed at are the oracle."""

from itertools import combinations

import pytest
import shapely
from hypothesis import given, settings

from opfor.maps import InputError
from opfor.maps.zones import sketching
from opfor.maps.zones.geometry import Geometry
from opfor.maps.zones.parts import Zone
from support.boards import rngs
from support.effort import FULL


def corners_of(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def random_layout(rng, box, step):
    """Rectangles that fill a box. Each is at least 1 across, with its sides on multiples of `step`."""
    axis = int(box[3] - box[1] > box[2] - box[0])
    length = box[axis + 2] - box[axis]
    if length < 2 or (length <= 3 and rng.random() < 0.5):
        return [box]
    first, second = list(box), list(box)
    first[axis + 2] = second[axis] = box[axis] + step * rng.randint(round(1 / step), int((length - 1) / step))
    return random_layout(rng, first, step) + random_layout(rng, second, step)


def traced(rng, step, miss):
    """A layout drawn in any order, from any corner and either way round: what was aimed at, and what was drawn."""
    boxes, zones = random_layout(rng, (0, 0, rng.randint(3, 6), rng.randint(2, 4)), step), {}
    rng.shuffle(boxes)
    for box in boxes:
        corners, start = corners_of(*box)[:: rng.choice([1, -1])], rng.randrange(4)
        taps = [(x + rng.uniform(-miss, miss), y + rng.uniform(-miss, miss)) for x, y in corners]
        zones = sketching.draw(zones, taps[start:] + taps[:start], max(miss, sketching.SNAP))
    return {name: shapely.box(*box) for name, box in zip(zones, boxes, strict=True)}, Geometry(zones)


def sharing(aimed, least):
    pairs = combinations(aimed, 2)
    return {(a, b) for a, b in pairs if aimed[a].buffer(1e-6).intersection(aimed[b].boundary).length > least}


def test_a_rectangle_beside_another_is_a_second_zone():
    zones = sketching.draw(sketching.draw({}, corners_of(0, 0, 2, 1)), corners_of(2, 0, 5, 1))
    assert [sorted(zone.shape) for zone in zones.values()] == [
        [(0, 0), (0, 1), (2, 0), (2, 1)],
        [(2, 0), (2, 1), (5, 0), (5, 1)],
    ]
    assert [line.length for line in Geometry(zones).borders.values()] == [1]


@pytest.mark.parametrize(("step", "miss"), [(0.5, 0), (0.5, 0.11), (1, 0.2)])
@settings(max_examples=12)
@given(rng=rngs)
def test_any_layout_of_rectangles_on_the_grid_is_drawn_exactly(rng, step, miss):
    aimed, drawn = traced(rng, step, miss)
    assert all(drawn.polygons[name].normalize() == box.normalize() for name, box in aimed.items())
    assert set(drawn.borders) == sharing(aimed, 0.1)


@settings(max_examples=25)
@given(rngs)
def test_rectangles_off_the_grid_are_all_taken_and_neighbours_get_their_border(rng):
    aimed, drawn = traced(rng, 0.1, 0.08)
    assert all(drawn.polygons[name].contains(box.centroid) for name, box in aimed.items())
    assert sharing(aimed, 0.75) <= set(drawn.borders)


def test_zones_that_touch_along_a_slanting_side_are_neighbours():
    one = (0, 5), (1.21, 5), (1.1878, 4), (1.18, 4), (1.1767, 3.4998), (0, 3.63)
    other = (3, 4), (1.1878, 4), (1.21, 5), (3, 5)
    assert Geometry({"A": Zone(one), "B": Zone(other)}).borders["A", "B"].length == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("corners", [[(0, 0), (2, 0), (0, 1), (2, 1)], [(0, 0), (1, 0), (2, 0)], [(1, 1)] * 3])
def test_an_outline_that_really_crosses_itself_or_is_flat_is_refused(corners):
    with pytest.raises(InputError, match="crosses itself, or has no inside"):
        sketching.draw({}, corners)


@settings(max_examples=25 if FULL else 10)
@given(rngs)
def test_no_sketching_makes_zones_overlap_and_a_cut_or_a_merge_keeps_their_area(rng):
    def point():
        return rng.uniform(0, 4), rng.uniform(0, 4)

    def area(sketch):
        return sum(polygon.area for polygon in Geometry(sketch).polygons.values())  # which refuses an overlap

    sketch = sketching.lay_grid({}, [(0.5, 0.5), (2.5, 2.5)])
    for do in rng.choices(list(sketching.CHANGES), k=5):
        try:
            changed = sketching.CHANGES[do](sketch, [point() for _ in range(3)])
        except InputError:
            continue
        if do in ("cut", "merge"):
            assert area(changed) == pytest.approx(area(sketch), abs=0.1)
        assert area(changed) >= area(sketch) - 0.1
        sketch = changed
