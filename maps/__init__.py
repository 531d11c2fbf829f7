"""Boards: routes, sight, footprints, drawing and file formats. This package knows no game."""

from opfor.maps.board import Board, Route
from opfor.maps.errors import InputError
from opfor.maps.grid.board import GridBoard
from opfor.maps.loading import load_board

__all__ = ["Board", "GridBoard", "InputError", "Route", "load_board"]
