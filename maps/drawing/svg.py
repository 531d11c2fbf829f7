"""Any kind of board as SVG."""

from collections.abc import Iterator
from html import escape
from itertools import islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.board import Board
from opfor.maps.drawing.pictures import shapes_of
from opfor.maps.names import printable
from opfor.maps.shape import Shape

UNIT = 100
"""The drawing units to one of the board's, so that coordinates are whole and text is not tiny."""
_STYLES = {
    "floor": 'fill="#fffdf7" fill-rule="evenodd"',
    "paved": 'fill="#dedede" fill-rule="evenodd"',
    "indoor": 'fill="#efe4d2" fill-rule="evenodd"',
    "water": 'fill="#bcdcf2" fill-rule="evenodd"',
    "partial-trees": 'fill="#dcebc8" fill-rule="evenodd"',
    "full-trees": 'fill="#a9cf97" fill-rule="evenodd"',
    "zone": 'fill="#f3e3c3" fill-rule="evenodd"',
    "special": 'fill="#bcdcf2" fill-opacity="0.7" fill-rule="evenodd"',
    "screen": 'fill="#a9cf97" fill-rule="evenodd"',
    "low": 'fill="#c9a877" fill-rule="evenodd"',
    "building": 'fill="#b4b8bf" fill-rule="evenodd"',
    "tall": 'fill="#8d929b" fill-rule="evenodd"',
    "roof": 'fill="none" stroke="#3a3f47" stroke-width="4"',
    "landmark": 'fill="none"',
    "ruler": 'fill="none" stroke="#7d7768" stroke-opacity="0.3" stroke-width="2"',
    "place": 'fill="#a34700" fill-opacity="0.15" fill-rule="evenodd"',
    "location": 'fill="none" stroke="#7d7768" stroke-opacity="0.3" stroke-width="2"',
    "tile": 'fill="none" stroke="#7d7768" stroke-width="5"',
    "fence": 'fill="none" stroke="#3a3f47" stroke-width="12" stroke-dasharray="2 22" stroke-linecap="round"',
    "wall": 'fill="none" stroke="#3a3f47" stroke-width="12" stroke-linecap="square"',
    "door": 'fill="none" stroke="#b45f06" stroke-width="26"',
    "secure": 'fill="none" stroke="#b8281e" stroke-width="40"',
    "open": 'fill="none" stroke="#b45f06" stroke-width="10" stroke-dasharray="10 12"',
}


def path_data(geometry: BaseGeometry) -> str:
    lines = shapely.get_parts(geometry.boundary if geometry.area else geometry)
    points = iter(np.rint(shapely.get_coordinates(lines) * UNIT).astype(int).tolist())
    return "".join(
        "M" + "L".join(f"{x} {y}" for x, y in islice(points, count)) + "Z" * closed
        for count, closed in zip(shapely.get_num_points(lines).tolist(), shapely.is_closed(lines).tolist(), strict=True)
    )


def corner(area: BaseGeometry, way: tuple[int, int] = (-1, -1)) -> tuple[float, float]:
    """A point just inside an area's corner, for a label: its top left, or the one that lies that `way`."""
    inner = area.buffer(-0.12, join_style="mitre")
    points = shapely.get_coordinates(area if inner.is_empty else inner).tolist()
    x, y = max(points, key=lambda point: point[0] * way[0] + point[1] * way[1])
    return x, y


def board_svg(board: Board) -> str:
    shapes = shapes_of(board, still=True)
    left, top, right, bottom = (round(edge * UNIT) for edge in shapely.total_bounds([s.geometry for s in shapes]))
    x, y, width, height = left - UNIT, top - UNIT, right - left + 2 * UNIT, bottom - top + 2 * UNIT
    paths: dict[str, list[str]] = {kind: [] for kind in _STYLES}
    for kind, name, geometry in shapes:
        if kind == "door":
            kind = "open" if name not in board.closed else "secure" if board.doors[name].secure else kind
        if kind != "note" and not (kind == "place" and board.shared):
            paths[name if kind == "terrain" else kind].append(path_data(geometry))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}">',
        f"<title>{escape(printable(board.name))}</title>",
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#d9d3c5"/>',
        *(f'<path {_STYLES[kind]} d="{"".join(data)}"/>' for kind, data in paths.items() if data),
        '<g font-family="sans-serif" font-size="36" font-weight="bold" text-anchor="middle" fill="#7a3500">',
        *(_zone_labels(board, shapes) if board.shared else _labels(shapes)),
        "</g></svg>\n",
    ]
    return "\n".join(lines)


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x * UNIT:.0f}" y="{y * UNIT + 12:.0f}"{style}>{escape(printable(text))}</text>'


def _labels(shapes: list[Shape]) -> Iterator[str]:
    for kind, name, geometry in shapes:
        if kind in ("place", "landmark"):
            at = geometry.point_on_surface()
            yield _text(at.x, at.y, name)
        elif kind == "note":
            yield from (_text(x, y + 0.4, name, ' fill="#1c222b"') for x, y in shapely.get_coordinates(geometry))


def _zone_labels(board: Board, shapes: list[Shape]) -> Iterator[str]:
    """Yield labels for a board whose locations have room for their own names and those of their places."""
    for kind, name, geometry in shapes:
        if kind == "tile":
            x, y = corner(geometry, (1, -1))
            yield _text(x, y + 0.12, name, ' text-anchor="end" fill="#3a3f47" font-size="32"')
        elif kind == "location":
            x, y = corner(geometry)
            yield _text(x, y + 0.12, name, ' text-anchor="start" fill="#545c68" font-weight="normal"')
            at, here = geometry.point_on_surface(), [place for place, inside in board.places.items() if name in inside]
            for row, place in enumerate(here):
                yield _text(at.x, at.y + 0.32 * (row - (len(here) - 1) / 2) + 0.1, place, ' font-size="28"')
