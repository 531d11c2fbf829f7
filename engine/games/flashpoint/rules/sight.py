"""Line of sight, range and cover between figures, with trees, towers and trucks."""

from collections.abc import Iterator

from opfor.engine.core import PRINTED, RULING, STAND_IN, Figure, World
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.core import CAB, CARGO, COVER, LEFT, RIGHT, XETHAN, rules
from opfor.engine.tactics import declared_sight
from opfor.maps.zones.parts import TREES, WATER

_ON_THE_LINE = 0.2
"""A zone whose centre is this near a truck's long axis is ahead of it or behind it, and on neither side."""

rules.note("Sight runs from centre to centre, and is blocked by walls and closed doors. Figures block none.", STAND_IN)
rules.note("Sight goes into trees but not through. Unaware enemies cannot see an Operative in cover there.", PRINTED)
rules.note("Range is counted in zones, and a figure's own zone is 0.", RULING)


class Sight:
    """Answers sight, range and cover questions about one world. Reuse it while that world is unchanged."""

    def __init__(self, world: World, closed: frozenset[str] | None = None) -> None:
        self.world, self.board = world, core.zones(world)
        self.closed = world.closed if closed is None else closed
        self.trucks = core.of_type(world, core.TRUCK)
        self._corners: bool = world.setting("diagonals")

    def sees(self, viewer: Figure, target: Figure) -> bool:
        return next(self.lines(viewer, target), None) is not None

    def sees_zone(self, viewer: Figure, zone: str) -> bool:
        return self.sees(viewer, Figure("", "", "", zone))

    def range(self, one: str, other: str) -> float:
        return self.board.distance(one, other, self._corners)

    def shot(self, attacker: Figure, target: Figure, least: int, most: int) -> tuple[str, str] | None:
        """The shortest line of sight that is within range. A large figure uses, or is hit in, any of its zones."""
        usable = (line for line in self.lines(attacker, target) if least <= self.range(*line) <= most)
        return min(usable, key=lambda line: self.range(*line), default=None)

    def lines(self, viewer: Figure, target: Figure) -> Iterator[tuple[str, str]]:
        if (
            (declared := declared_sight.between(self.world, viewer.at, target.at)) is not None
            and viewer.id
            and target.id
        ):
            yield from [(viewer.location, target.location)] * declared
            return
        if CARGO in viewer.marks or not target.at or self._is_hidden(viewer, target):
            return
        for here in viewer.footprint:
            for there in target.footprint:
                if self._is_clear(viewer, here, target, there):
                    yield here, there

    def has_cover(self, target: Figure, attacker: Figure) -> bool:
        world, here, there = self.world, target.at, attacker.at
        if here is None:
            return False
        terrain = self.board.terrain(here)
        if terrain == WATER or core.is_rider(target):
            return True
        if core.in_tower(world, target):
            return not (here == there and core.in_tower(world, attacker))
        if COVER not in target.marks:
            return False
        beside = (truck for truck in self.trucks if here in truck.footprint)
        sheltered = any(self._opposite(truck, target, here, attacker, there) for truck in beside if there)
        return sheltered or terrain in TREES or here in core.marked(world, "cover")

    def side_of(self, truck: Figure, zone: str) -> int:
        """The side of a truck that a zone is on: 1 for its right, -1 for its left, and 0 for in line with it."""
        across = self._bearing(truck, zone)[1]
        return 0 if abs(across) < _ON_THE_LINE else 1 if across > 0 else -1

    def _is_hidden(self, viewer: Figure, target: Figure) -> bool:
        hunting = viewer.side == XETHAN and target.side == core.OPERATIVES
        if hunting and core.is_aware_of(self.world, viewer, target):
            return False
        lurking = hunting and COVER in target.marks and self.board.terrain(target.location) in TREES
        return lurking or CARGO in target.marks

    def _is_clear(self, viewer: Figure, here: str, target: Figure, there: str) -> bool:
        screens: list[str] = []
        for truck in self.trucks:
            beside = [end for end in ((viewer, here, there), (target, there, here)) if end[1] in truck.footprint]
            screens += () if beside else truck.footprint
            for figure, _, far in beside:
                if CAB in figure.marks and self._is_behind(truck, far):
                    return False
                if COVER not in figure.marks and self._opposite(truck, viewer, here, target, there):
                    return False
        return self.board.sees(here, there, self.closed, screens)

    def _opposite(self, truck: Figure, one: Figure, here: str, other: Figure, there: str) -> bool:
        def side(figure: Figure, zone: str) -> int:
            return figure.mark(RIGHT) - figure.mark(LEFT) if zone in truck.footprint else self.side_of(truck, zone)

        return side(one, here) * side(other, there) < 0

    def _is_behind(self, truck: Figure, zone: str) -> bool:
        ahead, across = self._bearing(truck, zone)
        return abs(across) + _ON_THE_LINE < -ahead

    def _bearing(self, truck: Figure, zone: str) -> tuple[float, float]:
        """How far a zone is ahead of the truck's rear, and to its right."""
        if not truck.covers:
            return 0, 0
        centres = self.board.geometry.centres
        (x0, y0), (x1, y1), (x, y) = centres[truck.covers[-1]], centres[truck.location], centres[zone]
        length = ((x1 - x0) ** 2 + (y1 - y0) ** 2) ** 0.5
        ux, uy = (x1 - x0) / length, (y1 - y0) / length
        return (x - x0) * ux + (y - y0) * uy, (y - y0) * ux - (x - x0) * uy
