"""Boards from other programs' files."""

from pathlib import Path

from shapely.errors import GEOSException

from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import decode, parse_json, read_bytes
from opfor.maps.formats.tiled import Solids, from_tiled, parse_tiled
from opfor.maps.formats.tracing import Imported
from opfor.maps.formats.uvtt import from_uvtt

MAX_BYTES = 128 * 2**20
"""The limit on a file's size. It is high, since a Universal VTT file carries its picture."""
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError, ArithmeticError, GEOSException)


def import_map(path: Path, solids: Solids | None = None) -> Imported:
    raw = read_bytes(path, MAX_BYTES)
    with located(path):
        try:
            if not (text := decode(raw)).strip():
                raise InputError("is empty.")
            document = parse_json(text) if path.suffix.lower().endswith("vtt") else parse_tiled(text)
            if "resolution" in document or path.suffix.lower().endswith("vtt"):
                return from_uvtt(document, path)
            if "layers" not in document:
                raise InputError("is not a Tiled or Universal VTT map: it has no layers.")
            return from_tiled(document, path, solids or Solids())
        except InputError:
            raise
        except RecursionError:
            raise InputError("is nested too deeply.") from None
        except _MALFORMED as error:
            raise InputError(f"is damaged, or is not the kind of map that its name says ({error!r:.100}).") from None
