"""Boards: routes, sight, footprints, drawing and file formats. This package knows no game."""

from opfor.maps.board import Board, Route
from opfor.maps.errors import InputError
from opfor.maps.grid.board import GridBoard
from opfor.maps.loading import load_board
from opfor.maps.table.board import TableBoard
from opfor.maps.zones.board import ZoneBoard

__all__ = ["Board", "GridBoard", "InputError", "Route", "TableBoard", "ZoneBoard", "load_board"]
