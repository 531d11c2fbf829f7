"""Any kind of board as lines of styled text."""

from collections.abc import Collection, Mapping

from opfor.maps.board import Board
from opfor.maps.drawing import grid_text, table, zone_text
from opfor.maps.drawing.marks import Mark
from opfor.maps.grid.board import GridBoard
from opfor.maps.table.board import TableBoard
from opfor.maps.zones.board import ZoneBoard


def draw(board: Board, marks: Mapping[str, Mark | list[Mark]], closed: Collection[str]) -> list[list[Mark]]:
    """The board with marks on it. Where a location has room for one mark of several, the last is shown."""
    if isinstance(board, GridBoard):
        return grid_text.draw(board, marks, closed)
    if isinstance(board, ZoneBoard):
        return zone_text.draw(board, marks, closed)
    assert isinstance(board, TableBoard)
    return table.draw(board, marks, frozenset(closed))


def legend_of(board: Board) -> dict[str, str]:
    """Return the meaning of each of the board's own characters."""
    if isinstance(board, TableBoard):
        return table.legend(board)
    doors = {"║": "closed door", "┆": "open door"} if board.doors else {}
    if isinstance(board, ZoneBoard):
        return doors | zone_text.legend(board)
    return doors | ({grid_text.WINDOW: "window"} if isinstance(board, GridBoard) and board.windows else {})
