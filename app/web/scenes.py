"""Boards, worlds and passages as the page draws them. No rule runs here, so any log can be shown."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.app.service import status
from opfor.app.service.narration import Passage, summed, verdict
from opfor.app.web import replies, reporting
from opfor.engine.core import Figure, Mode, Setup, World
from opfor.engine.core.events import Activated, Attacked, CardDealt, Event, Killed, Noted, Placed, Remarked, Wounded
from opfor.engine.core.figures import ACTIVATED, NEUTRAL
from opfor.engine.core.world import MAP
from opfor.maps.board import Board
from opfor.maps.drawing.pictures import point_beside, shapes_of
from opfor.maps.drawing.svg import UNIT, corner, path_data
from opfor.maps.drawing.token_layout import token_positions
from opfor.maps.table import parts
from opfor.maps.table.board import TableBoard

_LONGEST_ROW, _ROOM_FOR_A_WORD = 3, 3
_MILLIMETRES, _TOKEN = 25.4, 74
"""Millimetres to the inch, and the width of a token in drawing units."""
_IN_ITS_SHAPE = "prone", "marker", "unconscious"
_AS_A_PIP = {"fireteam": "F", "impersonating": "I", "own_orders": "", "tactical_orders": "", "impetuous_order": ""}
"""On a free table, the marks that are not written out beside a figure. A tap on it shows them all."""


class _Position(NamedTuple):
    """Where a figure is drawn, and how large."""

    xy: replies.Point
    scale: float = 1


def stage(setup: Setup) -> replies.Stage:
    info, boards = setup.info, () if setup.mode is Mode.QUICK else setup.boards
    return {
        "title": info.title,
        "mode": setup.mode,
        "turn": info.turn.capitalize(),
        "wound": info.wound,
        "boards": [{**_board(board), "places": _places(setup, board)} for board in boards],
    }


def _point(xy: Sequence[float]) -> replies.Point:
    return round(xy[0] * UNIT), round(xy[1] * UNIT)


def _centre(geometry: BaseGeometry) -> replies.Point:
    inside = geometry.area == 0 or geometry.contains(geometry.centroid)
    return _point((geometry.centroid if inside else geometry.point_on_surface()).coords[0])


@lru_cache(16)
def _shapes(board: Board) -> dict[str, dict[str, BaseGeometry]]:
    by_kind: dict[str, dict[str, BaseGeometry]] = defaultdict(dict)
    for shape in shapes_of(board):
        by_kind[shape.kind][shape.name] = shape.geometry
    return by_kind


@lru_cache(16)
def _board(board: Board) -> replies.Board:
    """A board's drawing, without the places, which depend on the mission."""
    shapes = _shapes(board)
    left, top, right, bottom = shapely.total_bounds(list(shapes["floor"].values()))
    edge = 0.4 if board.shared and not board.free else 1.3  # a ruler takes some of the margin
    return {
        "name": board.name,
        "noun": board.noun,
        "shared": board.shared,
        "free": _free_table(board) if board.free else None,
        "terrain": {name: path_data(area) for name, area in shapes["terrain"].items()},
        "tiles": [
            {"name": name, "path": path_data(area), "xy": _point(corner(area, (1, -1)))}
            for name, area in shapes["tile"].items()
        ],
        "fences": "".join(map(path_data, shapes["fence"].values())),
        "corners": (_point((left - edge, top - edge)), _point((right + edge, bottom + edge))),
        "floor": "".join(map(path_data, shapes["floor"].values())),
        "walls": "".join(map(path_data, shapes["wall"].values())),
        "doors": {
            name: {"path": path_data(line), "xy": _centre(line), "between": door.between, "secure": door.secure}
            for name, door in board.doors.items()
            if (line := shapes["door"].get(name))
        },
        "locations": {name: _location(board, area) for name, area in shapes["location"].items()},
        "places": [],
        "facings": dict(board.facings),
    }


def _free_table(board: Board) -> replies.FreeTable:
    shapes = _shapes(board)
    return {
        "inch": point_beside(board, "1,0")[0] * UNIT,
        "size": _point(board.extent or (0, 0)),
        "ruler": "".join(map(path_data, shapes["ruler"].values())),
        "landmarks": {name: _centre(area) for name, area in shapes["landmark"].items()},
        "roofs": "".join(map(path_data, shapes["roof"].values())),
        "notes": [(text, _point(xy)) for text, at in shapes["note"].items() for xy in shapely.get_coordinates(at)],
    }


def _location(board: Board, area: BaseGeometry) -> replies.LocationShape:
    shape: replies.LocationShape = {"path": path_data(area), "xy": _centre(area)}
    return {**shape, "head": _point(corner(area)), "foot": _point(corner(area, (-1, 1)))} if board.shared else shape


def _places(setup: Setup, board: Board) -> list[replies.Place]:
    blank = World.blank(setup)
    return [
        {
            "label": getattr(setup.info.place(name), "caption", "")
            or setup.info.place_label(name).removeprefix("the "),
            "path": path_data(area),
            "xy": _centre(area),
            "size": len(board.places[name]),
            "at": () if board.free else board.places[name],
            "blocked": not any(location in board.graph for location in board.places[name]),
        }
        for name, area in _shapes(board)["place"].items()
        if status.place_mark(blank, name)
    ]


def scene(world: World) -> replies.Scene:
    info, result, positions = world.setup.info, world.result, {} if world.is_quick else _positions(world)
    areas = [area(world, name) for name in info.areas if world.values.get(name) and not world.is_quick]
    shown: replies.Scene = {
        "map": world[MAP],
        "turn": world.turn,
        "closed": sorted(world.closed),
        "figures": [_figure(world, one, positions[one.id]) for one in world.in_play() if one.id in positions],
        "areas": [one for one in areas if one["name"] not in info.tokens],
        "tokens": [one for one in areas if one["name"] in info.tokens],
        "trackers": [(label, value) for name, label, value in status.trackers(world) if name != "turn"],
        "inPlay": status.cards_in_play(world),
        "result": {"won": result.winner == info.player, "text": verdict(world, result.winner), "why": result.why}
        if result
        else None,
    }
    return {**shown, "roster": reporting.roster(world)} if world.is_quick else shown


def area(world: World, name: str) -> replies.Area:
    info = world.setup.info
    at, is_token = world.values.get(name, ()), name in info.tokens
    gone = (
        not is_token
        and any({*at} >= {*place} for place in world.board.places.values())
        and status.over_places(world, name)
    )
    return {"name": name, "label": info.trackers[name], "mark": info.areas[name], "at": at, "gone": bool(gone)}


@lru_cache(4096)
def _radius(board: Board, location: str) -> float:
    """The distance from a location's centre to its nearest edge."""
    centre = shapely.Point([along / UNIT for along in _board(board)["locations"][location]["xy"]])
    return float(_shapes(board)["location"][location].boundary.distance(centre))


def _position_on_table(world: World, figure: Figure) -> _Position:
    across = world.base(figure, world.setup.info.base) / _MILLIMETRES * point_beside(world.board, "1,0")[0] * UNIT
    return _Position(_point(point_beside(world.board, figure.location)), across / _TOKEN)


def _positions(world: World) -> dict[str, _Position]:
    """Where each figure is drawn. One that covers a block of locations is drawn in the block's middle."""
    board, found = world.board, dict[str, _Position]()
    if board.free:
        return {figure.id: _position_on_table(world, figure) for figure in world.on_board()}
    locations, sharing = _board(board)["locations"], defaultdict(list)
    for figure in sorted(world.in_play(), key=lambda figure: figure.side != world.setup.info.player):
        if not figure.at:
            entry = board.places.get(figure.entry, (figure.entry,))[0]
            found[figure.id] = _Position(_point(point_beside(board, entry)))
        elif len(figure.footprint) > _LONGEST_ROW:
            xs, ys = zip(*(locations[at]["xy"] for at in figure.footprint), strict=True)
            found[figure.id] = _Position((sum(xs) // len(xs), sum(ys) // len(ys)), 2)
        else:
            sharing[figure.at].append(figure)
    for at, figures in sharing.items():
        x, y = (along / UNIT for along in locations[at]["xy"])
        spread = token_positions((x, y), _radius(board, at), len(figures))
        for figure, (*xy, scale) in zip(figures, spread, strict=True):
            found[figure.id] = _Position(_point(xy), scale)
    return found


def _shape(world: World, figure: Figure) -> int:
    """A type's number among its side's. One that is not in the mission's roster comes after those that are."""
    data, kind = world.data, world.kind(figure)
    kinds = dict.fromkeys((*world.setup.info.roster, *data.entries("type"), kind))
    side = data.under(f"type.{kind}").get("side")
    return [other for other in kinds if data.under(f"type.{other}").get("side") == side].index(kind)


def _figure(world: World, figure: Figure, position: _Position) -> replies.Figure:
    info = world.setup.info
    shown: replies.Figure = {
        "xy": position.xy,
        "id": figure.id,
        "title": world.title(figure),
        "who": world.who(figure),
        "glyph": status.glyph(world, figure),
        "kind": world.data.under(f"type.{world.kind(figure)}").get("name", ""),
        "shape": _shape(world, figure),
        "mine": figure.side == info.player,
        "at": figure.at,
        "facing": figure.facing if figure.at else "",
        "wounds": figure.wounds,
        "health": world.base(figure, info.health),
        "tokens": status.carried(world, figure),
        "counts": {mark: count for mark, count in figure.marks.items() if mark in info.counted},
        "pip": next((mark[0].upper() for mark in info.marks if mark in figure.marks and mark != ACTIVATED), ""),
    }
    if position.scale != 1:
        shown["scale"] = round(position.scale, 2)
    if figure.covers:
        shown["covers"] = figure.covers
        if figure.at and len(figure.footprint) <= _LONGEST_ROW:
            shown["hull"] = [_board(world.board)["locations"][at]["xy"] for at in figure.footprint]
    if figure.side == NEUTRAL:
        shown["neutral"] = True
    if world.board.free:
        stats = world.data.stats[figure.type]
        shown |= {"marker": bool(stats.get("role")), "template": bool(stats.get("template"))}
        if figure.at and not shown["template"] and (level := _level(world, figure.at)):
            shown["level"] = level
        shown["states"] = [
            words for mark, words in shown["tokens"].items() if mark not in (*_IN_ITS_SHAPE, *_AS_A_PIP, ACTIVATED)
        ]
        shown["pip"] = next((pip for mark, pip in _AS_A_PIP.items() if pip and mark in figure.marks), "")
        if figure.side != NEUTRAL:
            shown["glyph"] = _number_or_initials(shown["title"])
        elif shown["template"] and position.scale > _ROOM_FOR_A_WORD:
            shown["glyph"] = shown["kind"].split()[-1]
    return shown


def _level(world: World, at: str) -> float | None:
    assert isinstance(world.board, TableBoard)
    return world.board.level(parts.xy(at), 0.02, world.closed)


def _number_or_initials(title: str) -> str:
    """A trooper's glyph. Its colour tells its side, so "Fusilier A12" needs only "12"."""
    number = re.search(r"\d\d?$", title)
    return number[0] if number else "".join(word[0] for word in title.split()[:2])


def passage(
    told: Passage, world: World, entries: dict[int, int], is_news: Callable[[Event], bool] = lambda _: True
) -> replies.Passage:
    """`entries` has the number of the log entry that each decision came from, by the decision's `id`.

    `is_news` says whether an event changes the table in a way that the player has yet to carry out.
    """

    def is_todo(note: Passage) -> bool:
        if isinstance(note.about, Remarked):
            return False
        return isinstance(note.about, Noted | Wounded | Killed | Placed | CardDealt) and is_news(note.about)

    who, _, what = told.text.partition(": ") if told.figure else ("", "", told.text)
    attacks = [event for event in told.events if isinstance(event, Attacked)] if told.figure else []
    # Attacks whose outcome the player has just given are done with.
    is_resumed = not any(isinstance(event, Activated) for event in told.events)
    reported = {attack.target for attack in attacks if is_resumed and not attack.faces and attack.figure == told.figure}
    has_more_to_do = any(act.target not in reported or act.origin != act.at for act in told.acts)
    lines = [(one.origin, one.at) for one in attacks if one.origin and one.at and one.origin != one.at]
    shown: replies.Passage = {
        "kind": told.kind,
        "who": who,
        "text": what,
        "mine": told.side == world.setup.info.player,
        "why": told.why,
        "figure": told.figure,
        "todo": has_more_to_do and told.side != world.setup.info.player if told.figure else is_todo(told),
        "sources": told.sources,
        "route": told.route,
        "sight": list(dict.fromkeys(lines)),
        "deaths": [event.at for event in told.events if isinstance(event, Killed) and event.at],
        "arrivals": [event.at for event in told.events if isinstance(event, Placed) and event.at],
        "results": [
            {
                "text": result.text,
                "todo": is_todo(result),
                "dice": isinstance(result.about, Attacked),
                "reaction": passage(result, world, entries, is_news) if result.decisions else None,
            }
            for result in summed(told, world).results
        ],
        "decisions": [
            {"why": d.why, "source": d.source, "trace": d.trace, "ties": d.ties, "entry": entries.get(id(d), 0)}
            for d in told.decisions
        ],
    }
    return {**shown, "card": reporting.card(told.about)} if isinstance(told.about, CardDealt) else shown
