"""Getting from one height to another: where to climb a piece, and how long a jump is."""

import math
from functools import lru_cache

import shapely

from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import SOLID, Body, Point


@lru_cache(1024)
def feet_of_the_wall(board: TableBoard, closed: frozenset[str], upper: Body, lower: Point) -> list[Point]:
    """The points from which a base could climb onto the piece that `upper` stands on, by the shortest way first."""
    solids = board.standing(SOLID, closed)
    roof = [area for piece, area in solids if piece.top == upper.foot and shapely.intersects_xy(area, *upper.at)]
    rim = shapely.union_all(roof).buffer(upper.radius + 0.05, quad_segs=2).boundary
    nearest = shapely.get_coordinates(shapely.shortest_line(rim, shapely.points([lower, upper.at])))[::2]
    points = ((x, y) for x, y in (*nearest.tolist(), *shapely.get_coordinates(shapely.segmentize(rim, 1)).tolist()))
    return sorted(points, key=lambda point: math.dist(lower, point) + math.dist(point, upper.at))


def length_of_a_jump(board: TableBoard, closed: frozenset[str], start: Body, end: Body) -> float:
    """The length of a string from the foot of one body to that of another, drawn tight over all that is between."""
    line, solids = shapely.LineString([start.at, end.at]), board.standing(SOLID, closed)
    edges = [
        (math.dist(start.at, point), piece.top)
        for piece, area in solids
        if area.intersects(line)
        for point in shapely.get_coordinates(area.intersection(line)).tolist()
    ]
    if any(top == math.inf for _, top in edges):
        return math.inf
    # The hull of the side view, less its floor and its two ends, which reach an inch below the table.
    ends = [(0, -1), (0, start.foot), (line.length, end.foot), (line.length, -1)]
    return float(shapely.MultiPoint([*ends, *edges]).convex_hull.length - line.length - start.foot - end.foot - 2)
