from .board import Board, Route
from .errors import InputError
from .formats.loading import load_board
from .grid.board import GridBoard
from .table.board import TableBoard
from .zones.board import ZoneBoard

__all__ = ["Board", "GridBoard", "InputError", "Route", "TableBoard", "ZoneBoard", "load_board"]
