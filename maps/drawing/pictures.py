"""Any kind of board as shapes. x runs to the east and y to the south."""

from opfor.maps.board import Board
from opfor.maps.drawing import table, zone_shapes
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.squares import AHEAD
from opfor.maps.shape import Shape
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import SCALE, xy
from opfor.maps.zones.board import ZoneBoard


def shapes_of(board: Board, *, still: bool = False) -> list[Shape]:
    """The board's shapes. For a `still` picture, many may be joined into one."""
    if isinstance(board, GridBoard):
        return board.geometry.shapes(still=still)
    if isinstance(board, ZoneBoard):
        return zone_shapes.shapes(board)
    assert isinstance(board, TableBoard)
    return table.shapes(board)


def point_beside(board: Board, location: str) -> tuple[float, float]:
    """Where to draw a figure that waits to enter at a location. On a free table, that is the location itself."""
    if isinstance(board, GridBoard):
        (x, y), (dx, dy) = board.xy[location], AHEAD[board.inward(location)]
        return x + 0.5 - dx, y + 0.5 - dy
    if isinstance(board, ZoneBoard):
        return zone_shapes.beside(board, location)
    return xy(location)[0] * SCALE, xy(location)[1] * SCALE
