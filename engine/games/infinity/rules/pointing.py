"""Turning a tap on a small screen, or typed words, into the point where a base goes."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from opfor.engine.core import Figure, World
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.infinity.rules import core, moving, orders, sight
from opfor.engine.games.infinity.rules.orders import CAUTIOUS, CLIMB, JUMP, MOVE, Deed
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.naming import find_figure
from opfor.maps.errors import InputError
from opfor.maps.table import parts
from opfor.maps.table.routes import along, length

_FINGER, _ONE_BASE = 0.6, 1.2
"""In inches: how far out a finger may be, and the largest radius of a template that a base is meant to sit in."""
_SLIP = 0.4
"""The inches past one Move within which a tap still means one Move."""
POSTURES = "prone", "crawl"
_INCHES = re.compile(r"\d{1,2}(\.\d+)?|\.\d+", re.ASCII)
_MOVES = MOVE, CLIMB, JUMP, CAUTIOUS


def snap_tap(world: World, figure: Figure, at: str, *, contact: bool = True) -> str:
    """The point that a tap means: touching a marker that it is near or an enemy that it is on, or the nearest free."""
    there = figure._replace(at=at)
    markers = [
        other
        for other in (world.on_board(NEUTRAL) if contact else ())
        if core.role(world, other) and other.type not in sight.CLOUDS and core.gap(world, there, other) <= _FINGER
    ]
    for marker in sorted(markers, key=lambda marker: parts.apart(at, marker.location)):
        if not world.base(marker, "template"):
            spots = moving.beside(world, figure, marker)
        else:
            inside = parts.apart(at, marker.location) < core.radius(world, marker) <= _ONE_BASE
            spots = [marker.location] * (inside and not moving.obstruction(world, figure, core.point(marker)))
        if spots:
            return min(spots, key=lambda spot: parts.apart(spot, at) + parts.apart(spot, figure.at or at) / 10)
    for enemy in world.enemies(figure.side) if contact else ():
        is_on_it = enemy.at and parts.apart(at, enemy.at) <= core.radius(world, enemy)
        if is_on_it and (spot := _contact_point(world, figure, enemy)) != enemy.at:
            return spot or at
    return moving.nearest_free(world, figure, parts.xy(at), 2 * _FINGER) or at


def as_meant(world: World, deed: Deed, is_legal: Callable[[Deed], bool]) -> Deed:
    """A deed at the legal point that its tapped one most likely means, or at that one if there is none near."""
    figure, tapped = world.figures[deed.figure], deed.target
    if deed.do in _MOVES:
        tapped = snap_tap(world, figure, tapped)
        on_the_way = (snap_tap(world, figure, at, contact=False) if world.board.has(at) else at for at in deed.details)
        deed = deed._replace(details=tuple(on_the_way))
    if deed.do == MOVE:
        tapped = _within_one_move(world, figure, deed._replace(target=tapped))
    near = (deed._replace(target=at) for at in _points_meant(world, figure, deed.do, tapped) if world.board.has(at))
    return next(filter(is_legal, near), deed._replace(target=tapped))


def _within_one_move(world: World, figure: Figure, move: Deed) -> str:
    """A finger that slips just past the first MOV must not spend the order's second skill."""
    at, moves = move.target, moving.moves_left(world, figure)
    most = moves[0] / (1 + ("crawl" in move.details)) if len(moves) > 1 else math.inf
    for stop in filter(world.board.has, move.details):
        leg = moving.path(world, figure, stop)
        figure, most = figure._replace(at=stop), most - (length(leg) if leg else math.inf)
    way = moving.path(world, figure, at) if most > 0 else None
    is_a_slip = way and most + moving.SLACK < length(way) <= most + _SLIP
    is_in_contact = any(core.in_contact(world, figure._replace(at=at), other) for other in world.on_board())
    return (way and is_a_slip and not is_in_contact and moving.toward(world, figure, way, most)) or at


def _points_meant(world: World, figure: Figure, do: str, tapped: str) -> Iterator[str]:
    """A tapped point, and then the others that it may stand for, the likeliest first."""
    yield tapped
    radius = core.radius(world, figure)
    if do == CLIMB:  # the near edge of the surface that was tapped
        ring = _ring(figure.location, 2 * radius + 0.2) + _ring(figure.location, 2 * radius + 0.6)
        level = core.level(world, figure, tapped)
        yield from sorted(
            (at for at in ring if core.level(world, figure, at) == level), key=partial(parts.apart, tapped)
        )
    elif do in _MOVES:
        yield from (
            parts.location(*along((parts.xy(tapped), core.point(figure)), back)[-1]) for back in (0.2, 0.4, 0.6)
        )
    elif do == "place":  # against its base
        ring = [at for centre in orders.points_of(world, figure) for at in _ring(centre, radius + 0.6)]
        yield from sorted((at for at in ring if parts.apart(at, tapped) < 2), key=partial(parts.apart, tapped))


def _ring(centre: str, inches: float) -> list[str]:
    (x, y), angles = parts.xy(centre), (step * math.tau / 16 for step in range(16))
    return [parts.location(x + inches * math.sin(angle), y + inches * math.cos(angle)) for angle in angles]


def split_words(text: str) -> list[str]:
    """Split a typed line into words, with "12, 30" as one, and without fillers such as "to"."""
    words = re.sub(r"(?<=\d)\s*,\s*(?=\d)", ",", text).replace('"', " ").split()
    return [word for word in words if word.lower() not in ("to", "at", "the", "inch", "inches")]


def is_part_of_a_way(world: World, word: str) -> bool:
    """True for a distance or a compass point."""
    with suppress(InputError):
        return bool(_INCHES.fullmatch(word) or world.board.read_facing(word))
    return False


def read_point(world: World, figure: Figure, words: Sequence[str], usual: float = 0) -> str | None:
    """The point that "12,30", "4 north" or "south generator" means. A bare "north" goes `usual` inches."""
    if len(words) == 1 and "," in words[0]:
        return world.board.locate(words[0])
    numbers = [word for word in words if _INCHES.fullmatch(word)]
    try:
        dx, dy = parts.ahead(world.board.read_facing(" ".join(word for word in words if word not in numbers)))
    except InputError:
        with suppress(InputError):
            return _contact_point(world, figure, find_figure(world, " ".join(words), world.on_board()))
        return None
    if len(numbers) > 1 or not (inches := float(numbers[0]) if numbers else usual):
        raise InputError(f"give one distance, as in: {figure.id} 4 north")
    # Rounded toward the figure, so that a whole Move on the slant is not a hair too long.
    (x, y), (east, south) = core.point(figure), (int(round(step * inches * 10, 6)) / 10 for step in (dx, dy))
    if not world.board.has(at := parts.location(x + east, y + south)):
        raise InputError("that is off the table.")
    return at


def _contact_point(world: World, figure: Figure, other: Figure) -> str | None:
    """The nearest point of base contact with another figure, or the middle of a template."""
    if other.id == figure.id:
        return None
    if world.base(other, "template"):
        return other.at
    ways = {at: length(way) for at in moving.beside(world, figure, other) if (way := moving.path(world, figure, at))}
    return min(ways, key=ways.__getitem__, default=other.at)


def normalize_move(world: World, team: Sequence[Figure], last: str, text: str) -> str:
    """Rewrite a typed move as "move TROOPER POINT". Any other line is returned unchanged."""
    words = split_words(text)
    words = [word for index, word in enumerate(words) if index > 1 or word.lower() not in ("go", "move")]
    if ";" in text or not words or any(word.lower() in (*actions_in(world), "end") for word in words[:2]):
        return text
    readings = [(figure, words) for figure in team if figure.id == last or len(team) == 1]
    for count in (1, 2, 3):
        with suppress(InputError):
            named = find_figure(world, " ".join(words[:count]), list(world.figures.values()))
            readings.insert(0, (named, words[count:]))
    for figure, rest in readings:
        if figure.side == team[0].side and (figure not in team or not rest):
            break  # it names a trooper that cannot move, or gives it nowhere to go
        if figure in team and (at := read_point(world, figure, rest)):
            return f"move {figure.id} {at}"
        if figure in team and len(rest) == 2 and rest[0].replace(".", "", 1).isdecimal() and rest[1].isalpha():
            raise InputError(f"{rest[1]!r} is not a direction. Give a compass point, as in: {figure.id} 4 north")
    return text
