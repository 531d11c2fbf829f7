"""A free table as shapes, and as styled text."""

import math
from collections.abc import Mapping

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.drawing.marks import Mark, stacked
from opfor.maps.names import slug
from opfor.maps.shape import Shape
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import BUILDING, KINDS, LOW, SCALE, SCREEN, ZONE, xy

RULED = 4
"""The inches between the faint lines that help with measuring."""
_COLUMNS, _ROWS = 1.5, 0.5
"""The columns and the rows of characters to an inch."""
_INKS = {ZONE: Mark("·", "floor"), SCREEN: Mark("░", "terrain"), LOW: Mark("▒", "terrain"), BUILDING: Mark("█", "wall")}
_MEANINGS = {BUILDING: "building", LOW: "low terrain", SCREEN: "blocks sight only", ZONE: "marked area"}
_GATE = Mark("▓", "closed")


def _scaled(geometry: BaseGeometry) -> BaseGeometry:
    return shapely.transform(geometry, lambda points: points * SCALE)


def shapes(board: TableBoard) -> list[Shape]:
    width, height = board.size
    pairs = [(piece, _scaled(area)) for piece, area in zip(board.pieces, board.polygons, strict=True)]
    floor = shapely.box(0, 0, width * SCALE, height * SCALE)
    areas = {kind: [area for piece, area in pairs if piece.kind == kind and not piece.gate] for kind in reversed(KINDS)}
    lines: list[list[tuple[float, float]]] = [[(x, 0), (x, height)] for x in range(RULED, math.ceil(width), RULED)]
    lines += [[(0, y), (width, y)] for y in range(RULED, math.ceil(height), RULED)]
    return [
        Shape("floor", "", floor),
        *(Shape("terrain", kind, shapely.union_all(found)) for kind, found in areas.items() if found),
        Shape("ruler", "", _scaled(shapely.MultiLineString(lines))),
        Shape("wall", "", floor.boundary),
        *(Shape("landmark", name, _scaled(area)) for name, area in board.named.items()),
        *(Shape("door", slug(piece.name), area) for piece, area in pairs if piece.gate),
    ]


def legend(board: TableBoard) -> dict[str, str]:
    keys = {_INKS[kind].text: words for kind, words in _MEANINGS.items() if any(p.kind == kind for p in board.pieces)}
    return keys | ({_GATE.text: "closed"} if board.doors else {})


def draw(board: TableBoard, marks: Mapping[str, Mark | list[Mark]], closed: frozenset[str]) -> list[list[Mark]]:
    columns, rows = math.ceil(board.size[0] * _COLUMNS), math.ceil(board.size[1] * _ROWS)
    canvas = [[Mark(" ")] * (columns + 2) for _ in range(rows)]
    cells = [(x, y) for y in range(rows) for x in range(columns)]
    # A wall is thinner than a character, so a piece shows wherever it comes near a character's middle.
    insides = (((x + 0.1) / _COLUMNS, (y + 0.25) / _ROWS, (x + 0.9) / _COLUMNS, (y + 0.75) / _ROWS) for x, y in cells)
    tree = shapely.STRtree([shapely.box(*bounds) for bounds in insides])
    pairs = zip(board.pieces, board.polygons, strict=True)
    for piece, area in sorted(pairs, key=lambda pair: (pair[0].gate, -KINDS.index(pair[0].kind))):
        if not piece.gate or slug(piece.name) in closed:
            found = tree.query(area, "intersects")
            for index in found if len(found) else tree.query(area.buffer(0.5), "intersects"):
                canvas[cells[index][1]][cells[index][0]] = _GATE if piece.gate else _INKS[piece.kind]
    taken: set[tuple[int, int]] = set()
    for at, shown in reversed([*marks.items()]):
        if stacked(shown):
            (x, y), mark = xy(at), stacked(shown)[-1]
            last = columns - len(text := mark.text[:3])
            column, row = min(last, int(x * _COLUMNS)), min(rows - 1, int(y * _ROWS))
            while column < last and not taken.isdisjoint((column + n, row) for n in range(len(text))):
                column += 1
            for offset, char in enumerate(text):
                canvas[row][column + offset] = Mark(char, mark.style)
                taken.add((column + offset, row))
    scale = "".join(str(inches).ljust(int(RULED * _COLUMNS)) for inches in range(0, math.ceil(board.size[0]), RULED))
    lines = [[Mark(f"    {scale}", "axis")], [Mark(f"   ┌{'─' * columns}┐", "wall")]]
    for y, cells_in_row in enumerate(canvas):
        label = Mark(f"{int(y / _ROWS) if y / _ROWS % RULED == 0 else '':>3}", "axis")
        lines.append([label, Mark("│", "wall"), *cells_in_row[:columns], Mark("│", "wall")])
    return [*lines, [Mark(f"   └{'─' * columns}┘", "wall")]]
