"""A board of squares, with solid squares, thin walls, windows, doors and named places."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import networkx as nx

from opfor.maps.board import Board, Door, Mark, Route, Shape
from opfor.maps.errors import InputError, pick
from opfor.maps.grid import lookups, squares
from opfor.maps.grid.bits import WAYS_OUT, Bits
from opfor.maps.grid.drawing import WINDOW, draw
from opfor.maps.grid.large import LargeTable
from opfor.maps.grid.limits import MAX_FLOOR_IN_PLAY
from opfor.maps.grid.lookups import Computed
from opfor.maps.grid.pathsight import PathSight
from opfor.maps.grid.poses import Gait, PoseTable, pose_graph
from opfor.maps.grid.routes import RouteTable
from opfor.maps.grid.sight import Ray, Rays, trace

if TYPE_CHECKING:
    from opfor.maps.grid.geometry import Geometry


class GridBoard(Board):
    """`rows` hold "#" for a solid square and "." for floor. The squares of `blocked` places are solid too.

    A window is a thin wall that does not block sight.
    """

    kind = "grid"
    facings = MappingProxyType({facing: 90 * quarters for quarters, facing in enumerate(squares.FACINGS)})

    def __init__(
        self,
        rows: Sequence[str],
        *,
        walls: Iterable[tuple[str, str]] = (),
        windows: Iterable[tuple[str, str]] = (),
        doors: Iterable[Door] = (),
        places: Mapping[str, tuple[str, ...]] | None = None,
        blocked: Iterable[str] = (),
        rolls: Mapping[str, tuple[int, ...]] | None = None,
        name: str = "",
    ) -> None:
        self.name = name
        self.rows = tuple(rows)
        self.extent = self.width, self.height = len(rows[0]), len(rows)
        self.places = dict(places or {})
        self.rolls = dict(rolls or {})
        self.blocked = tuple(dict.fromkeys(blocked))
        solid = {square for place in self.blocked for square in self.places[place]}
        for place in sorted(self.places.keys() - set(self.blocked)) if solid else ():
            self.places[place] = tuple(square for square in self.places[place] if square not in solid)
            if not self.places[place]:
                raise InputError(f"{self.name or 'board'}: the place {place!r} is wholly on impassable squares.")
        self.small = self.width * self.height <= lookups.SMALL_BOARD
        """True if its tables are filled in advance. Those of a larger board are worked out as they are needed."""
        self.xy: dict[str, tuple[int, int]] = {}
        """The column and row of each floor square, from zero."""
        self.cells = [""] * (self.width * self.height)
        """The floor squares by `cell` number. A solid square has no name here."""
        columns = [(x, squares.column_name(x)) for x in range(self.width)]
        for y, row in enumerate(rows):
            for (x, column), char in zip(columns, row, strict=False):
                if char == "." and (square := f"{column}{y + 1}") not in solid:
                    self.xy[square], self.cells[y * self.width + x] = (x, y), square
        self.walls = tuple(dict.fromkeys(_ordered(wall) for wall in walls))
        self.windows = tuple(dict.fromkeys(_ordered(window) for window in windows))
        self.doors = {
            "-".join(_ordered(door.between)): Door(_ordered(door.between), door.open)
            for door in doors
            if solid.isdisjoint(door.between)
        }
        self.closed = frozenset(name for name, door in self.doors.items() if not door.open)

        self._edges: dict[tuple[str, str], str | None] = dict.fromkeys((*self.walls, *self.windows))
        self._edges |= {door.between: name for name, door in self.doors.items()}
        self._edges |= {(b, a): edge for (a, b), edge in self._edges.items()}
        clear = dict.fromkeys((pair for a, b in self.windows for pair in ((a, b), (b, a))), "")
        self._sight_edges = self._edges | clear if clear else self._edges
        self._rays = Rays(partial(trace, self))
        self.inward = lru_cache(1024)(self._inward)
        self._route_tables: dict[tuple[str, int], RouteTable] = {}
        self._pose_tables: dict[Gait, PoseTable] = {}

    def check_playable(self) -> None:
        if len(self.xy) > MAX_FLOOR_IN_PLAY:
            limit = f"Games are played on up to {MAX_FLOOR_IN_PLAY:,}, which is the limit"
            raise InputError(f"{self.name or 'the board'}: has {len(self.xy):,} floor squares. {limit}.")

    # Names

    @cached_property
    def square_at(self) -> dict[tuple[int, int], str]:
        """The floor square at each column and row."""
        return {xy: square for square, xy in self.xy.items()}

    def cell(self, square: str) -> int:
        """A floor square's number, counting every square of the grid in reading order from 0."""
        x, y = self.xy[square]
        return y * self.width + x

    def has(self, location: str) -> bool:
        return location in self.xy

    def locate(self, text: str) -> str:
        if text in self.xy:
            return text
        x, y = squares.square_xy(text)
        square = squares.square_name(x, y)
        if x >= self.width or y >= self.height:
            corner = squares.square_name(self.width - 1, self.height - 1)
            raise InputError(f"{square} is off the board, which runs from A1 to {corner}.")
        if square not in self.xy:
            raise InputError(f"{square} is solid wall, not floor.")
        return square

    def read_facing(self, text: str) -> str:
        return squares.read_facing(text)

    def facing_words(self, facing: str) -> tuple[str, str]:
        return squares.COMPASS[facing], "↑→↓←"[squares.FACINGS.index(facing)]

    def offset(self, origin: str, target: str) -> tuple[int, int]:
        (x0, y0), (x1, y1) = self.xy[origin], self.xy[target]
        return x1 - x0, y1 - y0

    def distance(self, origin: str, target: str) -> float:
        return math.hypot(*self.offset(origin, target))

    def heading(self, origin: str, target: str) -> str:
        return squares.heading(*self.offset(origin, target))

    # Neighbours

    def shifted(self, square: str, dx: int, dy: int) -> str | None:
        """The floor square at that offset, walls or no walls."""
        x, y = self.xy[square]
        return self.square_at.get((x + dx, y + dy))

    def ahead(self, square: str, facing: str) -> str | None:
        """The next square that way, unless a wall is in between. A door may be."""
        beyond = self.shifted(square, *squares.AHEAD[facing])
        return None if self.edge(square, beyond) is None else beyond

    def edge(self, one: str | None, other: str | None) -> str | None:
        """What parts two side-by-side squares: None for a wall or window, a door's name, or "" for nothing."""
        if one is None or other is None:
            return None
        return self._edges.get((one, other), "")

    def sight_edge(self, one: str | None, other: str | None) -> str | None:
        """Like `edge`, for a line of sight, to which a window is nothing."""
        return None if one is None or other is None else self._sight_edges.get((one, other), "")

    def door_between(self, one: str, other: str) -> str | None:
        return self.edge(one, other) or None

    def flanks(self, square: str, dx: int, dy: int) -> tuple[str, str] | None:
        """The two squares beside a diagonal, if both ways round it are free of walls and doors."""
        beyond, one, other = self.shifted(square, dx, dy), self.shifted(square, dx, 0), self.shifted(square, 0, dy)
        if not (beyond and one and other):
            return None
        edges = self._edges
        parted = (square, one) in edges or (square, other) in edges or (one, beyond) in edges
        return None if parted or (other, beyond) in edges else (one, other)

    def adjacent(self, one: str, other: str, closed: Collection[str]) -> bool:
        """Whether two squares touch, diagonals included, with nothing in the way."""
        dx, dy = self.offset(one, other)
        if max(abs(dx), abs(dy)) != 1:
            return False
        if dx and dy:
            return self.flanks(one, dx, dy) is not None
        edge = self.edge(one, other)
        return edge is not None and edge not in closed

    def _inward(self, square: str) -> str:
        """The way a figure faces on entering the board at a square: away from the nearest edge, or from a dead end."""
        x, y = self.xy[square]
        behind = {"N": self.height - 1 - y, "E": x, "S": y, "W": self.width - 1 - x}

        def unlikely(facing: str) -> tuple[bool, bool, int]:
            floor_behind = self.ahead(square, squares.turned(facing, 2)) is not None
            return self.ahead(square, facing) is None, floor_behind, behind[facing]

        return min(squares.FACINGS, key=unlikely)

    # Sight

    def ray(self, origin: str, target: str) -> Ray | None:
        """What could block the line between two squares, or None if walls do."""
        return self._rays[origin][target]

    def sees(
        self, origin: str, target: str, closed: frozenset[str] | None = None, blockers: Collection[str] = ()
    ) -> bool:
        """Centre to centre. The line may graze one corner. `blockers` are squares that figures fill."""
        ray = self._rays[origin][target]
        return ray is not None and ray.clear(self.closed if closed is None else closed, blockers)

    def in_arc(self, origin: str, facing: str, target: str) -> bool:
        """Whether `target` is in the front 180 degrees, which include straight left and right."""
        (x0, y0), (x1, y1), (dx, dy) = self.xy[origin], self.xy[target], squares.AHEAD[facing]
        return (x1 - x0) * dx + (y1 - y0) * dy >= 0

    def blast(self, centre: str, closed: frozenset[str] | None = None, radius: int = 1) -> list[str]:
        """The squares within `radius` of `centre` that walls and closed doors do not shelter."""
        span = range(-radius, radius + 1)
        around = (self.shifted(centre, dx, dy) for dy in span for dx in span)
        return [square for square in around if square and self.sees(centre, square, closed)]

    # Movement

    @cached_property
    def graph(self) -> nx.Graph[str]:
        """Floor squares. A diagonal edge weighs the root of 2 and has the `flanks` that it passes between."""
        # Stored, the edges take over a kilobyte a square. So a large board's graph is a view, as networkx makes them.
        view: Any = nx.Graph()
        view._node, view._adj = Computed(self.xy, lambda _: {}), Computed(self.xy, self._steps_from)
        graph: nx.Graph[str] = view.copy() if self.small else view
        nx.freeze(graph)  # the tables would not follow a change; work on `graph.copy()`
        return graph

    @cached_property
    def exits(self) -> bytes:
        """For each cell, a byte that says which steps lead from it. See `Bits.exits`."""
        return self.bits.exits(self.bits.graph_ways)

    def _steps_from(self, square: str) -> dict[str, dict[str, Any]]:
        cells, here, steps = self.cells, self.cell(square), dict[str, dict[str, Any]]()
        for dx, dy in WAYS_OUT[self.exits[here]]:
            beyond = cells[here + dy * self.width + dx]
            if dx and dy:
                across, along = cells[here + dx], cells[here + dy * self.width]
                steps[beyond] = {"weight": math.sqrt(2), "flanks": (across, along) if dy > 0 else (along, across)}
            elif door := self._edges.get((square, beyond)):
                steps[beyond] = {"weight": 1.0, "door": door}
            else:
                steps[beyond] = {"weight": 1.0}
        return steps

    def footprint(self, corner: str, size: int) -> list[str] | None:
        """The squares under a figure `size` across with its top left on `corner`, or None if it does not fit."""
        under = [square for dy in range(size) for dx in range(size) if (square := self.shifted(corner, dx, dy))]
        split = any((one, other) in self._edges and not self._edges[one, other] for one in under for other in under)
        return under if len(under) == size * size and not split else None

    def footprint_graph(self, size: int) -> nx.Graph[str]:
        """Like `graph`, for a figure `size` squares across. A node is its top left square."""
        if size == 1:
            return self.graph
        under = {corner: covered for corner in self.xy if (covered := self.footprint(corner, size))}
        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(under)
        for one, other, data in self.graph.subgraph(under).edges(data=True):
            slides = all(self.graph.has_edge(a, b) for a, b in zip(under[one], under[other], strict=True))
            if slides and all(flank in under for flank in data.get("flanks", ())):
                graph.add_edge(one, other, **data)
        return graph

    def route(self, origin: str, target: str, moves: str = "octile", size: int = 1) -> Route | None:
        """A shortest route by "octile" or "orthogonal" moves, whatever the facing. Doors are opened on the way."""
        key = pick("kind of move", moves, ("octile", "orthogonal")), size
        if key not in self._route_tables:
            self._route_tables[key] = RouteTable(self, size, diagonals=key[0] == "octile")
        return self._route_tables[key].route(self.locate(origin), self.locate(target))

    def pose_graph(self, gait: Gait) -> nx.DiGraph[tuple[str, str]]:
        """Squares times facings, for games where facing costs. See `poses.pose_graph`."""
        return pose_graph(self.graph, self.xy, gait)

    def poses(self, gait: Gait) -> PoseTable:
        """The searches of `pose_graph`."""
        if gait not in self._pose_tables:
            self._pose_tables[gait] = PoseTable(self, gait)
        return self._pose_tables[gait]

    # For games that count squares, and have no facing

    @cached_property
    def bits(self) -> Bits:
        return Bits(self)

    @cached_property
    def large(self) -> LargeTable:
        """Its `graph` is for figures two squares across that may squeeze. See `large.base_graph`."""
        return LargeTable(self)

    @cached_property
    def path_sight(self) -> PathSight:
        return PathSight(self)

    # Other forms

    @cached_property
    def geometry(self) -> Geometry:
        from opfor.maps.grid.geometry import Geometry  # shapely is slow to import, and play does not need it

        return Geometry(self)

    def shapes(self) -> list[Shape]:
        return self.geometry.shapes()

    def picture(self) -> list[Shape]:
        return self.geometry.picture()

    def beside(self, location: str) -> tuple[float, float]:
        (x, y), (dx, dy) = self.xy[location], squares.AHEAD[self.inward(location)]
        return x + 0.5 - dx, y + 0.5 - dy

    def draw(self, marks: Mapping[str, Mark | list[Mark]], closed: Collection[str]) -> list[list[Mark]]:
        return draw(self, marks, closed)

    def legend(self) -> dict[str, str]:
        return super().legend() | ({WINDOW: "window"} if self.windows else {})

    def blocking(self, places: Iterable[str]) -> GridBoard:
        blocked = [place for place in places if place in self.places and place not in self.blocked]
        if not blocked:
            return self
        return GridBoard(
            self.rows,
            walls=self.walls,
            windows=self.windows,
            doors=self.doors.values(),
            places=self.places,
            blocked=[*self.blocked, *blocked],
            rolls=self.rolls,
            name=self.name,
        )

    def to_table(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "grid": "\n".join(self.rows) + "\n",
            "walls": [list(wall) for wall in self.walls],
            **({"windows": [list(window) for window in self.windows]} if self.windows else {}),
            "doors": [{"between": list(door.between), "open": door.open} for door in self.doors.values()],
            "blocked": list(self.blocked),
            "places": {name: list(inside) for name, inside in self.places.items()},
            "rolls": {name: list(faces) for name, faces in self.rolls.items()},
        }


def _ordered(pair: tuple[str, str]) -> tuple[str, str]:
    one, other = sorted(pair, key=squares.square_xy)
    return one, other
