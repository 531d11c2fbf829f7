"""A free table as shapes, and as styled text."""

import math
from collections import defaultdict
from collections.abc import Mapping

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.drawing.marks import Mark, stacked
from opfor.maps.names import slug
from opfor.maps.shape import Shape
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import BUILDING, HEIGHTS, KINDS, LOW, SCALE, SCREEN, SOLID, ZONE, Piece, xy

RULED = 4
"""The inches between the faint lines that help with measuring."""
_COLUMNS, _ROWS = 1.5, 0.5
"""The columns and the rows of characters to an inch."""
SPECIAL, TALL = "special", "tall"
"""The looks of a zone with effects, and of a building of two storeys or more."""
_INKS = {
    ZONE: Mark("·", "floor"),
    SPECIAL: Mark("≈", "terrain"),
    SCREEN: Mark("░", "terrain"),
    LOW: Mark("▒", "terrain"),
    BUILDING: Mark("█", "wall"),
    TALL: Mark("█", "wall"),
}
_MEANINGS = {BUILDING: "building", LOW: "low terrain", SCREEN: "blocks sight only", ZONE: "marked area"}
_GATE = Mark("▓", "closed")


def _scaled(geometry: BaseGeometry) -> BaseGeometry:
    return shapely.transform(geometry, lambda points: points * SCALE)


def _look(piece: Piece) -> str:
    """The kind of terrain that a piece is drawn as."""
    if piece.effects:
        return SPECIAL
    return TALL if piece.kind == BUILDING and piece.height >= HEIGHTS["two storeys"] else piece.kind


def _note(piece: Piece) -> str:
    """What is written on a piece: its effects, or a height that its look does not tell."""
    if piece.effects:
        return ", ".join(effect.replace("-", " ") for effect in piece.effects)
    return f'{piece.height:g}"' * bool(piece.height and piece.kind != ZONE and not piece.gate)


def shapes(board: TableBoard) -> list[Shape]:
    width, height = board.size
    pairs = [(piece, _scaled(area)) for piece, area in zip(board.pieces, board.polygons, strict=True)]
    floor = shapely.box(0, 0, width * SCALE, height * SCALE)
    areas = {look: [area for piece, area in pairs if _look(piece) == look and not piece.gate] for look in _INKS}
    lines: list[list[tuple[float, float]]] = [[(x, 0), (x, height)] for x in range(RULED, math.ceil(width), RULED)]
    lines += [[(0, y), (width, y)] for y in range(RULED, math.ceil(height), RULED)]
    roofs = [area.exterior for piece, area in pairs if piece.height and piece.kind in SOLID]  # type: ignore[attr-defined]
    notes: dict[str, list[BaseGeometry]] = defaultdict(list)
    for piece, area in pairs:
        if text := _note(piece):
            above = [other for higher, other in pairs if higher.kind in SOLID and higher.top > piece.top]
            showing = area.difference(shapely.union_all(above))
            notes[text].append((area if showing.is_empty else showing).point_on_surface())
    return [
        Shape("floor", "", floor),
        *(Shape("terrain", look, shapely.union_all(found)) for look, found in areas.items() if found),
        *[Shape("roof", "", shapely.MultiLineString(roofs))] * bool(roofs),
        Shape("ruler", "", _scaled(shapely.MultiLineString(lines))),
        Shape("wall", "", floor.boundary),
        *(Shape("landmark", name, _scaled(area)) for name, area in board.named.items()),
        *(Shape("note", text, shapely.union_all(points)) for text, points in notes.items()),
        *(Shape("door", slug(piece.name), area) for piece, area in pairs if piece.gate),
    ]


def legend(board: TableBoard) -> dict[str, str]:
    inks = {_ink(piece).text for piece in board.pieces}
    keys = {_INKS[look].text: words for look, words in _MEANINGS.items() if _INKS[look].text in inks}
    if board.special:
        keys[_INKS[SPECIAL].text] = f"special terrain ({'; '.join(dict.fromkeys(map(_note, board.special)))})"
    if heights := [_note(piece) for piece in board.pieces if _note(piece) and not piece.effects]:
        keys[heights[0]] = "height"
    return keys | ({_GATE.text: "closed"} if board.doors else {})


def _ink(piece: Piece) -> Mark:
    return _GATE if piece.gate else _INKS[_look(piece)]


def draw(board: TableBoard, marks: Mapping[str, Mark | list[Mark]], closed: frozenset[str]) -> list[list[Mark]]:
    columns, rows = math.ceil(board.size[0] * _COLUMNS), math.ceil(board.size[1] * _ROWS)
    canvas = [[Mark(" ")] * (columns + 2) for _ in range(rows)]
    cells = [(x, y) for y in range(rows) for x in range(columns)]
    # A wall is thinner than a character, so a piece shows wherever it comes near a character's middle.
    insides = (((x + 0.1) / _COLUMNS, (y + 0.25) / _ROWS, (x + 0.9) / _COLUMNS, (y + 0.75) / _ROWS) for x, y in cells)
    tree = shapely.STRtree([shapely.box(*bounds) for bounds in insides])
    pairs = zip(board.pieces, board.polygons, strict=True)
    for piece, area in sorted(
        pairs, key=lambda pair: (pair[0].gate, -KINDS.index(pair[0].kind), pair[0].height, bool(pair[0].effects))
    ):
        if not piece.gate or slug(piece.name) in closed:
            found = tree.query(area, "intersects")
            for index in found if len(found) else tree.query(area.buffer(0.5), "intersects"):
                canvas[cells[index][1]][cells[index][0]] = _ink(piece)
            if (height := _note(piece)) and not piece.effects:
                _write_on(canvas, {cells[index] for index in found}, height)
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


def _write_on(canvas: list[list[Mark]], cells: set[tuple[int, int]], text: str) -> None:
    """Write on a piece, at the first of its cells that leaves some of its ink on the left. A small piece stays bare."""
    fitting = [(y, x) for x, y in cells if all((x + offset, y) in cells for offset in range(-1, len(text)))]
    if fitting:
        row, column = min(fitting)
        canvas[row][column : column + len(text)] = [Mark(char, "axis") for char in text]
