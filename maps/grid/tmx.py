"""Tiled's XML, read into the shape of its JSON, so that one importer serves both."""

import re
from typing import Any
from xml.etree import ElementTree

from opfor.maps.errors import InputError

Json = dict[str, Any]
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_NUMBERS = {"x", "y", "width", "height", "rotation", "offsetx", "offsety", "tilewidth", "tileheight"}


def parse_tmx(text: str) -> Json:
    """A map or a tileset."""
    if "<!ENTITY" in text:
        raise InputError("declares XML entities, which Tiled never writes.")
    try:
        return _element(ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text)))
    except ElementTree.ParseError as error:
        raise InputError(f"is not valid XML: {error}.") from None


def _element(element: ElementTree.Element) -> Json:
    found: Json = {key: float(value) if key in _NUMBERS else value for key, value in element.attrib.items()}
    for child in element:
        if child.tag == "properties":
            found["properties"] = [{"value": item.text, **item.attrib} for item in child]
        elif child.tag == "objectgroup" and element.tag == "tile":
            found["objectgroup"] = _element(child)
        elif child.tag in _LAYERS:
            found.setdefault("layers", []).append(_element(child) | {"type": _LAYERS[child.tag]})
        elif child.tag in ("tileset", "tile", "object"):
            found.setdefault(f"{child.tag}s", []).append(_element(child))
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.attrib["points"].split())
            found[child.tag] = [{"x": float(x), "y": float(y)} for x, y in pairs]
        elif child.tag in ("ellipse", "point"):
            found[child.tag] = True
        elif child.tag == "data":
            encoding, chunks = child.get("encoding"), child.findall("chunk")
            found |= child.attrib
            found["chunks"] = [
                {**{k: int(v) for k, v in c.attrib.items()}, "data": _tiles(c, encoding)} for c in chunks
            ]
            found["data"] = None if chunks else _tiles(child, encoding)
    return found


def _tiles(element: ElementTree.Element, encoding: str | None) -> str | list[int]:
    if encoding == "base64":
        return (element.text or "").strip()
    if encoding == "csv":
        return [int(gid) for gid in (element.text or "").replace(",", " ").split()]
    return [int(tile.get("gid", 0)) for tile in element]
