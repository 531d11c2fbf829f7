"""A zone board as styled text. The polygons are sampled on a lattice of characters, so any shape can be drawn.

A zone shows its name, its terrain and its tokens on one line, and its figures on the next.
"""

from collections.abc import Collection, Mapping

import numpy as np
import shapely

from opfor.maps.drawing.marks import JOINTS, Mark, stacked
from opfor.maps.zones import parts
from opfor.maps.zones.board import ZoneBoard

TERRAIN_MARKS = {parts.PAVED: "=", parts.WATER: "~", parts.PARTIAL_TREES: "♧", parts.FULL_TREES: "♣"}
_LINES = {
    "wall": "│─",
    "floor": "··",
    "fence": "╳╳",  # noqa: RUF001
    "closed": "║═",
    "secure": "█▆",
    "open": "┆╌",
}
"""Each style's vertical and horizontal character."""
_FIGURES = ("player", "opponent", "neutral", "player-route", "opponent-route", "heat")
_ROWS, _NARROWEST, _WIDEST, _SCREEN = 3, 7, 10, 79

Cell = tuple[int, int]


def legend(board: ZoneBoard) -> dict[str, str]:
    terrains = {zone.terrain for zone in board.zones.values()}
    keys = {mark: kind.replace("-", " ") for kind, mark in TERRAIN_MARKS.items() if kind in terrains}
    keys |= {_LINES["fence"][0]: "fence"} if board.fences else {}
    return keys | ({_LINES["secure"][0]: "security door"} if any(door.secure for door in board.doors.values()) else {})


def draw(board: ZoneBoard, marks: Mapping[str, Mark | list[Mark]], closed: Collection[str]) -> list[list[Mark]]:
    owner, width, height, across = _sample(board)

    def style(one: Cell, other: Cell) -> str:
        return _style(board, owner.get(one), owner.get(other), closed)

    canvas = [[Mark(" ")] * (width + 1) for _ in range(height + 1)]
    room: dict[str, dict[int, list[int]]] = {zone: {} for zone in board.zones}
    for y in range(height + 1):
        for x in range(width + 1):
            # A character is the top left corner of its sample. These lines leave it: north, east, south and west.
            north, east = style((x - 1, y - 1), (x, y - 1)), style((x, y - 1), (x, y))
            south, west = style((x - 1, y), (x, y)), style((x - 1, y - 1), (x - 1, y))
            if north or east or south or west:
                canvas[y][x] = _joint((north, east, south, west), gap=x % across % 2 == 1 or x % across == across - 1)
            elif zone := owner.get((x, y)):
                room[zone].setdefault(y, []).append(x)
    for zone, rows in room.items():
        _fill(canvas, rows, zone, TERRAIN_MARKS.get(board.terrain(zone), ""), stacked(marks.get(zone, [])))
    return canvas


def _sample(board: ZoneBoard) -> tuple[dict[Cell, str], int, int, int]:
    left, top, right, bottom = board.geometry.floor.bounds
    across = int(min(_WIDEST, max(_NARROWEST, _SCREEN // (right - left))))
    width, height = round((right - left) * across), round((bottom - top) * _ROWS)
    xs, ys = np.meshgrid(np.arange(width), np.arange(height))
    owner: dict[Cell, str] = {}
    for zone, polygon in board.geometry.polygons.items():
        inside = shapely.contains_xy(polygon.buffer(0.02), left + (xs + 0.5) / across, top + (ys + 0.5) / _ROWS)
        owner |= dict.fromkeys(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True), zone)
    return owner, width, height, across


def _style(board: ZoneBoard, one: str | None, other: str | None, closed: Collection[str]) -> str:
    if one == other:
        return ""
    if not (one and other and (name := board.border_between(one, other))):
        return "floor" if one and other else "wall"
    if name in board.doors:
        return "open" if name not in closed else "secure" if board.doors[name].secure else "closed"
    return {parts.WALL: "wall", parts.FENCE: "fence"}.get(board.borders[name].kind, "floor")


def _joint(arms: tuple[str, str, str, str], *, gap: bool) -> Mark:
    """Return the character where some lines meet. A dotted line is blank where there is a `gap`."""
    north, east, south, west = arms
    if north == south and not (east or west):
        return Mark(_LINES[north][0], north)
    if east == west and not (north or south):
        return Mark(" " if east in ("floor", "fence") and gap else _LINES[east][1], east)
    solid = sum(1 << bit for bit, arm in enumerate(arms) if arm not in ("", "floor", "fence"))
    if solid:
        return Mark(JOINTS[solid], "wall")
    return Mark(_LINES["fence"][0], "fence") if "fence" in arms else Mark("·", "floor")


def _fill(canvas: list[list[Mark]], rows: dict[int, list[int]], zone: str, terrain: str, marks: list[Mark]) -> None:
    """Write a zone's name and marks on its two longest lines. What does not fit is shown as an ellipsis."""
    chosen = sorted(sorted(rows, key=lambda y: -len(rows[y]))[:2])
    tokens = [mark for mark in marks if mark.style not in _FIGURES]
    figures = [mark for mark in marks if mark.style in _FIGURES]
    upper, lower = [Mark(zone, "axis"), Mark(terrain or " ", "terrain")], figures
    for token in tokens:
        fits = chosen and sum(len(mark.text) for mark in (*upper, token)) <= len(rows[chosen[0]])
        (upper if fits else lower).append(token)
    for y, line in zip(chosen, [upper, lower] if len(chosen) > 1 else [lower or upper], strict=False):
        chars = [Mark(char, mark.style) for mark in line for char in mark.text]
        if len(chars) > len(rows[y]):
            chars[len(rows[y]) - 1 :] = [Mark("…")]
        for x, char in zip(rows[y], chars, strict=False):
            canvas[y][x] = char
