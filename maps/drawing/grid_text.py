"""A grid board as styled text: two characters a square, with walls and doors on the lines between."""

from collections.abc import Collection, Mapping

from opfor.maps.drawing.marks import JOINTS, Mark, stacked
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.squares import column_name

WINDOW = ":"
_VERTICAL = {"": " ", "wall": "│", "window": WINDOW, "closed": "║", "open": "┆"}
_HORIZONTAL = {"": "  ", "wall": "──", "window": 2 * WINDOW, "closed": "══", "open": "╌╌"}

# A large board repeats these few marks a million times, so they are made once.
_UPRIGHT_MARKS = {kind: Mark(text, kind) for kind, text in _VERTICAL.items()}
_LEVEL_MARKS = {kind: Mark(text, kind) for kind, text in _HORIZONTAL.items()}
_JOINT_MARKS = [Mark(joint, "wall") for joint in JOINTS]
_FLOOR, _SOLID, _NOTHING = Mark("· ", "floor"), Mark("  "), Mark("")


def draw(board: GridBoard, marks: Mapping[str, Mark | list[Mark]], closed: Collection[str]) -> list[list[Mark]]:
    xs, ys = ({xy[axis] for xy in board.xy.values()} for axis in (0, 1))
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    names, margin = [column_name(x) for x in columns], len(str(rows.stop))

    def between(one: str, other: str) -> str:
        if not (one and other):
            return "wall" if one or other else ""
        if (edge := board.edge(one, other)) is None:
            return "wall" if board.sight_edge(one, other) is None else "window"
        return edge and ("closed" if edge in closed else "open")

    def square(name: str) -> Mark:
        if shown := stacked(marks.get(name, [])):
            return shown[-1]._replace(text=shown[-1].text.ljust(2))
        return _FLOOR if name in board.xy else _SOLID

    lines = [[Mark(" " * (margin + 2) + "".join(name.ljust(3) for name in names), "axis")]]
    previous, uprights_above = [""] * len(columns), [""] * (len(columns) + 1)
    for y in range(rows.start, rows.stop + 1):
        first = y * board.width + columns.start
        row = board.cells[first : first + len(columns)] if y in rows else [""] * len(columns)
        levels, uprights = ["", *map(between, previous, row), ""], [*map(between, ["", *row], [*row, ""])]
        above, level = [Mark(" " * (margin + 1))], [Mark(f"{y + 1:>{margin}} ", "axis")]
        for x, west in enumerate(uprights):
            north, east, south = uprights_above[x] == "wall", levels[x + 1] == "wall", west == "wall"
            above += _JOINT_MARKS[north + 2 * east + 4 * south + 8 * (levels[x] == "wall")], _LEVEL_MARKS[levels[x + 1]]
            # A mark of three characters takes the place of what is east of it, which the rows above and below show.
            crowded = x > 0 and len(level[-1].text) > 2
            level.append(Mark("", west) if crowded else _UPRIGHT_MARKS[west])
            level.append(square(f"{names[x]}{y + 1}") if x < len(names) else _NOTHING)
        lines += [above, level] if y in rows else [above]
        previous, uprights_above = row, uprights
    return lines
