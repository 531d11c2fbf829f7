"""Boards, worlds and passages as the page draws them. No rule runs here, so any log can be shown."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.app import status
from opfor.app.narration import Passage, verdict
from opfor.engine.events import Attacked, Killed
from opfor.engine.setups import Setup
from opfor.engine.trackers import MAP
from opfor.engine.world import ACTIVATED, Figure, World
from opfor.maps.board import Board
from opfor.maps.svg import UNIT, path_data

Json = dict[str, Any]


def stage(setup: Setup) -> Json:
    """What never changes during a game."""
    sheet = setup.sheet
    return {
        "mission": sheet.id,
        "title": sheet.title,
        "mode": setup.mode,
        "boards": [_board(board) | {"places": _places(setup, board)} for board in setup.boards],
    }


def _point(xy: Sequence[float]) -> list[int]:
    return [round(xy[0] * UNIT), round(xy[1] * UNIT)]


def _centre(geometry: BaseGeometry) -> list[int]:
    centre = (
        geometry.centroid if geometry.area == 0 or geometry.contains(geometry.centroid) else geometry.point_on_surface()
    )
    return _point(centre.coords[0])


@lru_cache(16)
def _shapes(board: Board) -> dict[str, dict[str, BaseGeometry]]:
    by_kind: dict[str, dict[str, BaseGeometry]] = {kind: {} for kind in ("floor", "wall", "door", "place", "location")}
    for shape in board.shapes():
        by_kind[shape.kind][shape.name] = shape.geometry
    return by_kind


@lru_cache(16)
def _board(board: Board) -> Json:
    shapes = _shapes(board)
    left, top, right, bottom = shapely.total_bounds(list(shapes["floor"].values()))
    return {
        "name": board.name,
        "corners": [_point((left - 1.3, top - 1.3)), _point((right + 1.3, bottom + 1.3))],
        "floor": "".join(map(path_data, shapes["floor"].values())),
        "walls": "".join(map(path_data, shapes["wall"].values())),
        "doors": {
            name: {"path": path_data(line), "xy": _centre(line), "between": board.doors[name].between}
            for name, line in shapes["door"].items()
        },
        "locations": {
            name: {"path": path_data(area), "xy": _centre(area)} for name, area in shapes["location"].items()
        },
        "facings": dict(board.facings),
    }


def _places(setup: Setup, board: Board) -> list[Json]:
    blank = World.blank(setup)
    return [
        {
            "name": name,
            "label": setup.sheet.place_label(name).removeprefix("the "),
            "path": path_data(area),
            "xy": _centre(area),
            "size": len(board.places[name]),
            "blocked": not any(location in board.graph for location in board.places[name]),
        }
        for name, area in _shapes(board)["place"].items()
        if status.place_mark(blank, name)
    ]


def scene(world: World) -> Json:
    """A world as the player may see it."""
    sheet, result = world.setup.sheet, world.result
    return {
        "map": world[MAP],
        "turn": world.turn,
        "closed": sorted(world.closed),
        "figures": [_figure(world, figure) for figure in world.in_play()],
        "areas": [{"label": sheet.trackers[name], "at": at} for name in sheet.areas if (at := world.values.get(name))],
        "trackers": [
            {"label": label, "value": value} for name, label, value in status.trackers(world) if name != "turn"
        ],
        "inPlay": status.cards_in_play(world),
        "result": result
        and {"won": result.winner == sheet.player, "text": verdict(world, result.winner), "why": result.why},
    }


def _figure(world: World, figure: Figure) -> Json:
    board, sheet = world.board, world.setup.sheet
    entry = board.places.get(figure.entry, (figure.entry,))[0]
    return {
        "id": figure.id,
        "title": world.title(figure),
        "who": world.who(figure),
        "glyph": status.glyph(world, figure),
        "mine": figure.side == sheet.player,
        "at": figure.at,
        "xy": _board(board)["locations"][figure.at]["xy"] if figure.at else _point(board.beside(entry)),
        "facing": figure.facing if figure.at else "",
        "wounds": figure.wounds,
        "health": world.base(figure, sheet.health),
        "tokens": {mark: label for mark, label in sheet.marks.items() if mark in figure.marks},
        "pip": next((mark[0].upper() for mark in sheet.marks if mark in figure.marks and mark != ACTIVATED), ""),
    }


def told(passage: Passage, world: World, entries: dict[int, int]) -> Json:
    """`entries` gives the id of the log entry that each event came from, by the event's `id`."""
    who, _, what = passage.text.partition(": ") if passage.figure else ("", "", passage.text)
    attacks = [event for event in passage.events if isinstance(event, Attacked)] if passage.figure else []
    return {
        "kind": passage.kind,
        "who": who,
        "text": what,
        "mine": passage.side == world.setup.sheet.player,
        "why": passage.why,
        "sources": passage.sources,
        "route": passage.route,
        "sight": _unique([attack.origin, attack.at] for attack in attacks if attack.origin and attack.at),
        "deaths": [event.at for event in passage.events if isinstance(event, Killed) and event.at],
        "results": [{"text": result.text, "kind": result.kind} for result in passage.results],
        "decisions": [
            {"why": d.why, "source": d.source, "trace": d.trace, "ties": d.ties, "entry": entries.get(id(d), 0)}
            for d in passage.decisions
        ],
    }


def _unique(lines: Iterable[list[str]]) -> list[list[str]]:
    return [list(line) for line in dict.fromkeys(map(tuple, lines)) if line[0] != line[1]]
