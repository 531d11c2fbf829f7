"""A free table as shapes, and as styled text."""

from __future__ import annotations

import math
from collections.abc import Mapping

import shapely

from opfor.maps.drawing.marks import Mark, stacked
from opfor.maps.names import slug
from opfor.maps.shape import Shape
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import BUILDING, KINDS, LOW, SCALE, SCREEN, ZONE, xy

RULED = 4
"""Inches between the faint lines that help with measuring."""
_COLUMNS, _ROWS = 1.5, 0.5
"""Characters to the inch."""
_INKS = {ZONE: Mark("·", "floor"), SCREEN: Mark("░", "terrain"), LOW: Mark("▒", "terrain"), BUILDING: Mark("█", "wall")}
_MEANINGS = {BUILDING: "building", LOW: "low terrain", SCREEN: "blocks sight only", ZONE: "marked area"}
_GATE = Mark("▓", "closed")


def shapes(board: TableBoard) -> list[Shape]:
    width, height = board.size
    pairs = [
        (piece, shapely.transform(area, lambda p: p * SCALE))
        for piece, area in zip(board.pieces, board.polygons, strict=True)
    ]
    floor = shapely.box(0, 0, width * SCALE, height * SCALE)
    areas = {kind: [area for piece, area in pairs if piece.kind == kind and not piece.gate] for kind in reversed(KINDS)}
    lines: list[list[tuple[float, float]]] = [[(x, 0), (x, height)] for x in range(RULED, math.ceil(width), RULED)]
    lines += [[(0, y), (width, y)] for y in range(RULED, math.ceil(height), RULED)]
    return [
        Shape("floor", "", floor),
        *(Shape("terrain", kind, shapely.union_all(found)) for kind, found in areas.items() if found),
        Shape("ruler", "", shapely.transform(shapely.MultiLineString(lines), lambda p: p * SCALE)),
        Shape("wall", "", floor.boundary),
        *(Shape("landmark", name, shapely.transform(area, lambda p: p * SCALE)) for name, area in board.named.items()),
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
    tree = shapely.STRtree(
        [
            shapely.box((x + 0.1) / _COLUMNS, (y + 0.25) / _ROWS, (x + 0.9) / _COLUMNS, (y + 0.75) / _ROWS)
            for x, y in cells
        ]
    )
    for piece, area in sorted(
        zip(board.pieces, board.polygons, strict=True), key=lambda p: (p[0].gate, -KINDS.index(p[0].kind))
    ):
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
    body = [
        [
            Mark(f"{int(y / _ROWS) if y / _ROWS % RULED == 0 else '':>3}", "axis"),
            Mark("│", "wall"),
            *row[:columns],
            Mark("│", "wall"),
        ]
        for y, row in enumerate(canvas)
    ]
    return [
        [Mark(f"    {scale}", "axis")],
        [Mark(f"   ┌{'─' * columns}┐", "wall")],
        *body,
        [Mark(f"   └{'─' * columns}┘", "wall")],
    ]
