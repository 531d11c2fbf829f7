"""Tiled maps (.tmx, .tmj), with the tilesets, templates and classes that they refer to."""

from opfor.maps.formats.tiled.documents import parse_tiled
from opfor.maps.formats.tiled.importer import from_tiled
from opfor.maps.formats.tiled.solids import Solids

__all__ = ["Solids", "from_tiled", "parse_tiled"]
