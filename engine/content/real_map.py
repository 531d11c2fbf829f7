"""All that quick play knows of the player's real map: which of the mission's places it has, and how many."""

import fnmatch
from typing import Any

from opfor.engine.content.mission_spec import MissionSpec
from opfor.engine.core import STAND_IN
from opfor.engine.core.setup import MOST_OF_A_PLACE, MissionInfo, Place, count_setting
from opfor.maps.no_board import NoBoard

SHEET = "Your map"


def _numbered(spec: MissionSpec) -> dict[str, Place]:
    """The places of which a map may have several, such as "entry-*"."""
    several = {name: place for name, place in spec.places.items() if name.endswith("-*") and not place.optional}
    listed = [name for name in spec.places if name.rpartition("-")[2].isdecimal()]
    return {name: place for name, place in several.items() if not fnmatch.filter(listed, name)}


def counts(spec: MissionSpec) -> dict[str, Any]:
    """A stand-in setting for how many the map has of each such place, as a part of a mission's data."""
    places = {count_setting(name): place for name, place in _numbered(spec).items() if place.usual}
    fields = {
        setting: {"label": _label(place), "low": 1, "high": MOST_OF_A_PLACE, "sheet": SHEET}
        for setting, place in places.items()
    }
    return {"fields": {"rules": fields}, "rules": {STAND_IN: {key: place.usual for key, place in places.items()}}}


def _label(place: Place) -> str:
    return f"How many it has of {place.label.replace('#', '1')}, {place.label.replace('#', '2')} and so on"


def no_board(spec: MissionSpec, info: MissionInfo) -> NoBoard:
    names = [name for name, place in spec.places.items() if "*" not in name and not place.optional]
    for pattern, place in _numbered(spec).items():
        names += [pattern.replace("*", str(number + 1)) for number in range(MOST_OF_A_PLACE if place.usual else 0)]
    return NoBoard({name: info.place_label(name) for name in names})
