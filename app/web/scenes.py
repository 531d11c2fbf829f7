"""Boards, worlds and passages as the page draws them. No rule runs here, so any log can be shown."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.app.service import status
from opfor.app.service.narration import Passage, verdict
from opfor.engine.core.events import Attacked, Killed, Noted, Placed
from opfor.engine.core.figures import ACTIVATED, NEUTRAL, Figure
from opfor.engine.core.setup import Setup
from opfor.engine.core.world import MAP, World
from opfor.maps.board import Board
from opfor.maps.drawing.pictures import point_beside, shapes_of
from opfor.maps.drawing.svg import UNIT, corner, path_data
from opfor.maps.drawing.token_layout import token_positions

Json = dict[str, Any]
_LONGEST_ROW = 3
_MILLIMETRES, _TOKEN = 25.4, 74
"""To the inch; and the width of a token as the page draws it."""


def stage(setup: Setup) -> Json:
    """What never changes during a game."""
    info = setup.info
    return {
        "mission": info.id,
        "title": info.title,
        "mode": setup.mode,
        "turn": info.turn.capitalize(),
        "wound": info.wound,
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
    by_kind: dict[str, dict[str, BaseGeometry]] = defaultdict(dict)
    for shape in shapes_of(board):
        by_kind[shape.kind][shape.name] = shape.geometry
    return by_kind


@lru_cache(16)
def _board(board: Board) -> Json:
    shapes = _shapes(board)
    left, top, right, bottom = shapely.total_bounds(list(shapes["floor"].values()))
    return {
        "name": board.name,
        "noun": board.noun,
        "shared": board.shared,
        **({"free": _ruled(board)} if board.free else {}),
        "terrain": {name: path_data(area) for name, area in shapes["terrain"].items()},
        "tiles": [
            {"name": name, "path": path_data(area), "xy": _point(corner(area, (1, -1)))}
            for name, area in shapes["tile"].items()
        ],
        "fences": "".join(map(path_data, shapes["fence"].values())),
        "corners": [_point((left - 1.3, top - 1.3)), _point((right + 1.3, bottom + 1.3))],
        "floor": "".join(map(path_data, shapes["floor"].values())),
        "walls": "".join(map(path_data, shapes["wall"].values())),
        "doors": {
            name: {"path": path_data(line), "xy": _centre(line), **board.doors[name]._asdict()}
            for name, line in shapes["door"].items()
        },
        "locations": {name: _location(board, area) for name, area in shapes["location"].items()},
        "facings": dict(board.facings),
    }


def _ruled(board: Board) -> Json:
    """What a free table has in place of locations. `inch` is in drawing units."""
    shapes = _shapes(board)
    return {
        "inch": point_beside(board, "1,0")[0] * UNIT,
        "size": _point(board.extent or (0, 0)),
        "ruler": "".join(map(path_data, shapes["ruler"].values())),
        "landmarks": [{"name": name, "xy": _centre(area)} for name, area in shapes["landmark"].items()],
    }


def _location(board: Board, area: BaseGeometry) -> Json:
    """One that figures share has room in its corners: at the `head` for its name, and at the `foot` for tokens."""
    corners = {"head": _point(corner(area)), "foot": _point(corner(area, (-1, 1)))} if board.shared else {}
    return {"path": path_data(area), "xy": _centre(area), **corners}


def _places(setup: Setup, board: Board) -> list[Json]:
    blank = World.blank(setup)
    return [
        {
            "name": name,
            "label": getattr(setup.info.place(name), "caption", "")
            or setup.info.place_label(name).removeprefix("the "),
            "path": path_data(area),
            "xy": _centre(area),
            "size": len(board.places[name]),
            "mark": status.place_mark(blank, name),
            "at": board.places[name] if board.shared else (),
            "blocked": not any(location in board.graph for location in board.places[name]),
        }
        for name, area in _shapes(board)["place"].items()
        if status.place_mark(blank, name)
    ]


def scene(world: World) -> Json:
    """A world as the player may see it."""
    info, result, spots = world.setup.info, world.result, _spots(world)
    areas = {name: {"label": info.trackers[name], "at": at} for name in info.areas if (at := world.values.get(name))}
    return {
        "map": world[MAP],
        "turn": world.turn,
        "closed": sorted(world.closed),
        "figures": [_figure(world, figure) | spots[figure.id] for figure in world.in_play() if figure.id in spots],
        "areas": [area for name, area in areas.items() if name not in info.tokens],
        "tokens": [area | {"mark": info.areas[name]} for name, area in areas.items() if name in info.tokens],
        "trackers": [
            {"label": label, "value": value} for name, label, value in status.trackers(world) if name != "turn"
        ],
        "inPlay": status.cards_in_play(world),
        "result": result
        and {"won": result.winner == info.player, "text": verdict(world, result.winner), "why": result.why},
    }


@lru_cache(4096)
def _radius(board: Board, location: str) -> float:
    """The room round a location's centre."""
    centre = shapely.Point([along / UNIT for along in _board(board)["locations"][location]["xy"]])
    return float(_shapes(board)["location"][location].boundary.distance(centre))


def _on_its_base(world: World, figure: Figure) -> Json:
    across = world.base(figure, world.setup.info.base) / _MILLIMETRES * point_beside(world.board, "1,0")[0] * UNIT
    template = {"template": True} if world.data.stats[figure.type].get("template") else {}
    return {"xy": _point(point_beside(world.board, figure.location)), "scale": round(across / _TOKEN, 2), **template}


def _spots(world: World) -> dict[str, Json]:
    """Where each figure is drawn, and how large. One that covers a block of locations sits in its middle."""
    board, spots = world.board, dict[str, Json]()
    if board.free:
        return {figure.id: _on_its_base(world, figure) for figure in world.on_board()}
    locations, sharing = _board(board)["locations"], defaultdict(list)
    for figure in sorted(world.in_play(), key=lambda figure: figure.side != world.setup.info.player):
        hull = [locations[at]["xy"] for at in figure.footprint] if figure.covers else []
        if not figure.at:
            spots[figure.id] = {"xy": _point(point_beside(board, board.places.get(figure.entry, (figure.entry,))[0]))}
        elif len(hull) > _LONGEST_ROW:
            spots[figure.id] = {"xy": [sum(axis) // len(hull) for axis in zip(*hull, strict=True)], "scale": 2}
        else:
            spots[figure.id] = {"hull": hull} if hull else {}
            sharing[figure.at].append(figure.id)
    for at, figures in sharing.items():
        x, y = (along / UNIT for along in locations[at]["xy"])
        for name, (*xy, scale) in zip(figures, token_positions((x, y), _radius(board, at), len(figures)), strict=True):
            spots[name] |= {"xy": _point(xy)} | ({"scale": round(scale, 2)} if scale != 1 else {})
    return spots


def _figure(world: World, figure: Figure) -> Json:
    info = world.setup.info
    return {
        "id": figure.id,
        "title": world.title(figure),
        "who": world.who(figure),
        "glyph": status.glyph(world, figure),
        "mine": figure.side == info.player,
        "at": figure.at,
        **({"covers": figure.covers} if figure.covers else {}),
        **({"neutral": True} if figure.side == NEUTRAL else {}),
        **({"marker": True} if world.board.free and world.data.stats[figure.type].get("role") else {}),
        "facing": figure.facing if figure.at else "",
        "wounds": figure.wounds,
        "health": world.base(figure, info.health),
        "tokens": status.carried(world, figure),
        "pip": next((mark[0].upper() for mark in info.marks if mark in figure.marks and mark != ACTIVATED), ""),
    }


def told(passage: Passage, world: World, entries: dict[int, int]) -> Json:
    """`entries` gives the id of the log entry that each event came from, by the event's `id`."""
    who, _, what = passage.text.partition(": ") if passage.figure else ("", "", passage.text)
    attacks = [event for event in passage.events if isinstance(event, Attacked)] if passage.figure else []
    return {
        "kind": passage.kind,
        "who": who,
        "text": what,
        "mine": passage.side == world.setup.info.player,
        "why": passage.why,
        "notable": bool(passage.results) and any(isinstance(event, Noted | Placed) for event in passage.events),
        "sources": passage.sources,
        "route": passage.route,
        "sight": _unique([attack.origin, attack.at] for attack in attacks if attack.origin and attack.at),
        "deaths": [event.at for event in passage.events if isinstance(event, Killed) and event.at],
        "arrivals": [event.at for event in passage.events if isinstance(event, Placed) and event.at],
        "results": [{"text": result.text, "kind": result.kind} for result in passage.results],
        "decisions": [
            {"why": d.why, "source": d.source, "trace": d.trace, "ties": d.ties, "entry": entries.get(id(d), 0)}
            for d in passage.decisions
        ],
    }


def _unique(lines: Iterable[list[str]]) -> list[list[str]]:
    return [list(line) for line in dict.fromkeys(map(tuple, lines)) if line[0] != line[1]]
