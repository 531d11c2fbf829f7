"""The map as it stands: where a figure can go, and what it can attack. Sets of squares are `Bits` masks."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from opfor.engine.core import PRINTED, PUBLIC, RULING, STAND_IN, Figure, World
from opfor.engine.core.trackers import Names
from opfor.engine.games.level7.rules import core
from opfor.engine.games.level7.rules.core import COMMANDOS, rules
from opfor.engine.tactics.declared_sight import DECLARED
from opfor.maps.errors import InputError
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.large_figures import LargeReach
from opfor.maps.grid.reach import Obstacles, Reach, SmallReach, union_of

rules.note("A move has one diagonal step at most: one in a commando's turn, or in an enemy's activation.", PUBLIC)
rules.note(
    "A large figure covers four spaces. It may squeeze past a wall, for 1 more movement the first time.", PRINTED
)
rules.note("No move ends squeezed. A large figure sees, reaches and is attacked by any of its spaces.", RULING)
rules.note("A commando cannot end a move in the same space as another figure.", PRINTED)
rules.note("Figures pass through their own side. An enemy stops on nobody, and opens no doors.", STAND_IN)
rules.note(
    "Sight follows a shortest path of spaces whose diagonals all head one way, with no two in a row unless all are.",
    PUBLIC,
)
rules.note("One clear path is enough. Walls and closed doors block it, and figures do not.", STAND_IN)
rules.note(
    "Rubble costs 1 more to enter. A barricade blocks movement. Rubble underfoot, or a barricade adjacent, is cover.",
    STAND_IN,
)


@dataclass(frozen=True)
class _SightLines(Names):
    def read(self, value: object, world: World) -> tuple[str, ...]:
        words = value.replace(",", " ").split() if isinstance(value, str) else value
        if not isinstance(words, list) or any(str(word).count("-") != 1 for word in words if word != "none"):
            raise InputError(f"{self.name} should be pairs of squares, such as C2-F5.")
        return tuple("-".join(map(world.board.locate, str(word).split("-"))) for word in words if word != "none")


OVERRULED = rules.track(_SightLines("overruled", label="Sight overruled"))
"""Pairs of squares for which the player has reversed our verdict on line of sight."""


def grid(world: World) -> GridBoard:
    return cast(GridBoard, world.board)


class Ground:
    """Movement, range and sight on the map of one world."""

    def __init__(self, world: World) -> None:
        self.world, self.board, self.closed = world, grid(world), world.closed
        self.bits = bits = self.board.bits
        self.sides: dict[str, int] = {}
        for figure in world.figures.values():
            if figure.at:
                self.sides[figure.side] = self.sides.get(figure.side, 0) | self.under(figure)
        self.rubble, self.barricades = bits.mask(world[core.RUBBLE]), bits.mask(world[core.BARRICADES])
        self.filled = union_of(list(self.sides.values())) | self.barricades
        self._one_diagonal = world.setting("range_diagonals") == "one"

    def under(self, figure: Figure) -> int:
        return self.bits.mask(figure.footprint) if figure.covers or not figure.at else self.bits.bit[figure.at]

    def place(self, name: str) -> int:
        return self.bits.mask(core.marked(self.world, name))

    def around(self, mask: int) -> int:
        return self.bits.around(mask, self.closed)

    def adjacent(self, figure: Figure, mask: int) -> bool:
        """True if a figure is on or next to one of the squares."""
        return bool(self.around(self.under(figure)) & mask)

    @cached_property
    def revealed(self) -> int:
        """The part of the map that no closed door separates from the commandos, or from where they began."""
        start = self.place("start")
        found = union_of(self.bits.rings(start, self.closed)) if start else 0
        strays = self.sides.get(COMMANDOS, 0) & ~found
        return found | union_of(self.bits.rings(strays, self.closed)) if strays else found

    def near(self, mask: int, spaces: int) -> int:
        """The squares within so many spaces by a path, whoever stands in the way."""
        if self._one_diagonal:
            return union_of(SmallReach(self.bits, mask, spaces, Obstacles(self.closed)).by_cost)
        for _ in range(spaces):
            mask |= self.around(mask)
        return mask

    # Moving

    def reach(self, figure: Figure, points: int, avoiding: int = 0) -> Reach:
        blocked = self.filled & ~self.sides.get(figure.side, 0) | avoiding
        going = Obstacles(self.closed, blocked, self.rubble, core.DIAGONAL not in figure.marks)
        if figure.covers:
            return LargeReach(self.board.large, figure.footprint, points, going)
        return SmallReach(self.bits, self.under(figure), points, going)

    def stands(self, figure: Figure, mask: int) -> int:
        """The squares at which a figure would cover part of `mask`."""
        return self.board.large.corners(mask) & self.bits.floor if self.world.base(figure, "large") else mask

    def room_for(self, figure: Figure) -> int:
        """The squares at which a figure could stop."""
        others = self.filled & ~self.under(figure)
        if self.world.base(figure, "large"):
            return self.board.large.fitting & ~self.board.large.corners(others)
        return self.bits.floor & ~others

    def moved(self, figure: Figure, square: str) -> Figure:
        if self.world.base(figure, "large"):
            at, *covers = self.board.large.footprint(square)
            return figure._replace(at=at, covers=tuple(covers))
        return figure._replace(at=square)

    # Attacking

    def sight(self, square: str) -> int:
        seen = self.board.path_sight.seen_from(square, self.closed)
        for line in self.world[OVERRULED]:
            if square in (ends := line.split("-")):
                seen ^= self.bits.mask(ends) & ~self.bits.bit[square]
        return seen

    def shots(self, target: Figure, distance: int, *, blind: bool = False) -> int:
        """The squares from which an attack with that range reaches a figure. A `blind` attack needs no sight."""
        if distance <= 1:
            return self.around(self.under(target))
        found = 0
        for square in target.footprint:
            within = self.board.path_sight.within(square, distance, self._one_diagonal)
            found |= within if blind else within & self.sight(square)
        for one, here, other, there, sees in self.world[DECLARED] if not blind else ():
            if target.id in (one, other):
                square = there if target.id == one else here
                within = self.board.path_sight.within(target.location, distance, self._one_diagonal)
                found = found | within & self.bits.bit[square] if sees else found & ~self.bits.bit[square]
        return found

    def sees(self, figure: Figure, mask: int) -> bool:
        return any(self.sight(square) & mask for square in figure.footprint)

    @cached_property
    def cover(self) -> int:
        return self.rubble | self.around(self.barricades) if self.barricades else self.rubble
