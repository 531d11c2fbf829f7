"""Tiled's files as plain data. Its XML is read into the shape of its JSON, so that one importer serves both."""

import re
import sys
import zlib
from base64 import b64decode
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from opfor.maps.errors import InputError
from opfor.maps.formats.files import parse_json
from opfor.maps.formats.tracing import MAX_POINTS
from opfor.maps.grid.limits import check_count

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Json = dict[str, Any]

MAX_XML_ITEMS = 4_000_000
"""The limit on tags and attributes together."""
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group", "imagelayer": "imagelayer"}


def parse_tiled(text: str) -> Json:
    """Read a map, a tileset, a template or a project."""
    document = _parse_xml(text) if text.lstrip().startswith("<") else parse_json(text)
    if not isinstance(document, dict):
        raise InputError("is not a Tiled map.")
    return document


def number(thing: Json, key: str, default: float = 0) -> float:
    given = thing.get(key)
    try:
        value = float(default if given in (None, "") else given)
    except (TypeError, ValueError):
        value = float("nan")
    if not abs(value) < 1e10:
        raise InputError(f"{key} should be a number of ordinary size (found {given!r:.40}).")
    return value


def is_true(value: object) -> bool:
    return str(value).strip().lower() not in ("false", "0", "0.0", "no", "off", "none", "")


def tile_ids(data: object, layer: Json, width: int, height: int) -> NDArray[np.uint32]:
    """The rows of a layer's or a chunk's tiles. No more is ever unpacked than its size calls for."""
    count = width * height
    try:
        if not isinstance(data, str):
            ids = np.array(data, np.int64)
        elif layer.get("encoding") == "csv":
            ids = np.array(data.replace(",", " ").split(maxsplit=count)[: count + 1], object)
            ids = ids.astype(np.int64) if len(ids) == count else ids
        else:
            ids = np.frombuffer(_unpacked(b64decode(data), layer.get("compression"), 4 * count + 4), "<u4")
    except InputError:
        raise
    except (ValueError, TypeError, OverflowError, zlib.error, zstd.ZstdError) as error:
        raise InputError(f"its tiles are damaged ({error!s:.80}).") from None
    if ids.shape != (count,):
        raise InputError(f"does not hold {width} by {height} tiles.")
    return ids.astype(np.uint32).reshape(height, width)


def _unpacked(raw: bytes, compression: str | None, limit: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(wbits=zlib.MAX_WBITS | 32).decompress(raw, limit)  # 32 takes either header
    if compression == "zstd":
        return zstd.ZstdDecompressor().decompress(raw, limit)
    if compression:
        raise InputError(f"uses {compression!r:.40} compression. In Tiled, save it as CSV, zlib, gzip or Zstandard.")
    return raw


def _parse_xml(text: str) -> Json:
    if "<!ENTITY" in text:
        raise InputError("declares XML entities, which Tiled never writes.")
    check_count(text.count("<") + text.count("="), MAX_XML_ITEMS, "XML tags and attributes")
    try:
        root = ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text))
    except ElementTree.ParseError as error:
        raise InputError(f"is not valid XML: {error}.") from None
    check_count(sum(line.get("points", "").count(",") for line in root.iter()), MAX_POINTS, "points in its shapes")
    return _element(root)


def _element(element: ElementTree.Element) -> Json:
    found: Json = dict(element.attrib)
    for child in element:
        match element.tag, child.tag:
            case _, "properties":
                found["properties"] = _properties(child)
            case ("tile", "objectgroup") | ("template", "tileset" | "object") | (_, "tileoffset"):
                found[child.tag] = _element(child)
            case _, tag if tag in _LAYERS:
                found.setdefault("layers", []).append(_element(child) | {"type": _LAYERS[tag]})
            case _, "tileset" | "tile" | "object":
                found.setdefault(f"{child.tag}s", []).append(_element(child))
            case _, "image":
                found |= {"imagewidth": child.get("width"), "imageheight": child.get("height")}
            case _, "polygon" | "polyline":
                pairs = (pair.split(",") for pair in child.attrib["points"].split(maxsplit=MAX_POINTS))
                found[child.tag] = [{"x": x, "y": y} for x, y in pairs]
            case _, "ellipse" | "capsule" | "point" | "text":
                found[child.tag] = True
            case _, "data":
                encoding, chunks = child.get("encoding"), child.findall("chunk")
                found |= child.attrib
                found["chunks"] = [chunk.attrib | {"data": _tiles(chunk, encoding)} for chunk in chunks]
                found["data"] = None if chunks else _tiles(child, encoding)
    return found


def _properties(element: ElementTree.Element) -> list[Json]:
    """Read a list of properties. One whose type is a class holds properties of its own."""
    return [
        {"value": item.text if (members := item.find("properties")) is None else _properties(members), **item.attrib}
        for item in element
    ]


def _tiles(element: ElementTree.Element, encoding: str | None) -> str | list[int]:
    return (element.text or "").strip() if encoding else [int(tile.get("gid", 0)) for tile in element]
