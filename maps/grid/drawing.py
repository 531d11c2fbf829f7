"""A grid board as styled text: two characters a square, with walls and doors on the lines between."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from opfor.maps.board import JOINTS, Mark, stacked
from opfor.maps.grid.squares import column_name, square_name

if TYPE_CHECKING:
    from opfor.maps.grid.board import GridBoard

_UPRIGHT = {"": " ", "wall": "│", "closed": "║", "open": "┆"}
_LEVEL = {"": "  ", "wall": "──", "closed": "══", "open": "╌╌"}


def draw(board: GridBoard, marks: Mapping[str, Mark | list[Mark]], closed: Collection[str]) -> list[list[Mark]]:
    def between(x0: int, y0: int, x1: int, y1: int) -> str:
        one, other = board.square_at.get((x0, y0)), board.square_at.get((x1, y1))
        edge = board.edge(one, other)
        if edge is None:
            return "wall" if one or other else ""
        return edge and ("closed" if edge in closed else "open")

    def joint(x: int, y: int) -> Mark:
        around = ((x - 1, y - 1, x, y - 1), (x, y - 1, x, y), (x - 1, y, x, y), (x - 1, y - 1, x - 1, y))
        return Mark(JOINTS[sum(1 << bit for bit, pair in enumerate(around) if between(*pair) == "wall")], "wall")

    def square(x: int, y: int) -> Mark:
        bare = Mark("·", "floor") if (x, y) in board.square_at else Mark("")
        mark = [bare, *stacked(marks.get(square_name(x, y), []))][-1]
        return mark._replace(text=mark.text.ljust(2))

    xs, ys = ([xy[axis] for xy in board.square_at] for axis in (0, 1))
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    margin = len(str(rows.stop))
    lines = [[Mark(" " * (margin + 2) + "".join(column_name(x).ljust(3) for x in columns), "axis")]]
    for y in range(rows.start, rows.stop + 1):
        above, level = [Mark(" " * (margin + 1))], [Mark(f"{y + 1:>{margin}} ", "axis")]
        for x in range(columns.start, columns.stop + 1):
            north, west = between(x, y - 1, x, y), between(x - 1, y, x, y)
            above += [joint(x, y), Mark(_LEVEL[north], north)]
            # A mark of three characters takes the place of what is east of it, which the rows above and below show.
            crowded = x > columns.start and len(level[-1].text) > 2
            level += [Mark("" if crowded else _UPRIGHT[west], west), square(x, y) if x in columns else Mark("")]
        lines += [above, level] if y in rows else [above]
    return lines
