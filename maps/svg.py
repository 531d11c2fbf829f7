"""Any kind of board as SVG."""

from html import escape

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.board import Board

UNIT = 100
"""Drawing units to one of the board's, so that coordinates are whole and type is not tiny."""
_STYLES = {
    "floor": 'fill="#fffdf7" fill-rule="evenodd"',
    "place": 'fill="#a34700" fill-opacity="0.15" fill-rule="evenodd"',
    "location": 'fill="none" stroke="#ddd8cc" stroke-width="2"',
    "wall": 'fill="none" stroke="#3a3f47" stroke-width="12" stroke-linecap="square"',
    "door": 'stroke="#b45f06" stroke-width="26"',
    "open": 'stroke="#b45f06" stroke-width="10" stroke-dasharray="10 12"',
}


def path_data(geometry: BaseGeometry) -> str:
    lines = shapely.get_parts(geometry.boundary if geometry.area else geometry)
    return "".join(
        "M" + "L".join(f"{round(x * UNIT)} {round(y * UNIT)}" for x, y in line.coords) + "Z" * line.is_closed
        for line in lines
    )


def board_svg(board: Board) -> str:
    shapes = board.shapes()
    left, top, right, bottom = (round(edge * UNIT) for edge in shapely.total_bounds([s.geometry for s in shapes]))
    x, y, width, height = left - UNIT, top - UNIT, right - left + 2 * UNIT, bottom - top + 2 * UNIT
    paths = dict.fromkeys(_STYLES, "")
    labels = []
    for kind, name, geometry in shapes:
        paths["open" if kind == "door" and name not in board.closed else kind] += path_data(geometry)
        if kind == "place":
            at = geometry.point_on_surface()
            labels.append(f'<text x="{at.x * UNIT:.0f}" y="{at.y * UNIT + 12:.0f}">{escape(name)}</text>')
    title = "".join(filter(str.isprintable, board.name))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}">',
            f"<title>{escape(title)}</title>",
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#d9d3c5"/>',
            *(f'<path {_STYLES[kind]} d="{data}"/>' for kind, data in paths.items() if data),
            '<g font-family="sans-serif" font-size="36" font-weight="bold" text-anchor="middle" fill="#7a3500">',
            *labels,
            "</g></svg>\n",
        ]
    )
