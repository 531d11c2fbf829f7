"""The player's side of each mission: what its models set out to do."""

from opfor.ai.games.incursion.squad import Errand, Squad
from opfor.ai.policy import Policy
from opfor.ai.view import View
from opfor.engine.games.incursion.actions import door_ahead, exit_squares
from opfor.engine.games.incursion.core import grid
from opfor.engine.games.incursion.missions import zombie_country
from opfor.engine.games.incursion.movement import Mover, facing_square, leaving_by
from opfor.engine.mission import Mission
from opfor.engine.trackers import MAP
from opfor.engine.world import EXITED, Figure, World
from opfor.maps.grid.poses import Goal


def leave(world: World, why: str) -> Errand:
    return Errand(why, leaving_by(grid(world), exit_squares(world)), [("exit", "")], reserve=1, urgent=True)


def at_doors_of(world: World, place: str) -> tuple[Goal, ...]:
    """The poses outside a place that face one of its doors."""
    inside = world.place(place)
    pairs = (sorted(world.board.doors[door].between, key=inside.__contains__) for door in world.board.doors_of(place))
    return tuple(
        goal._replace(door=None)
        for outer, inner in pairs
        for goal in facing_square(world, inner)
        if goal.square == outer
    )


class Explorers(Squad):
    """Zombie Country: open rooms until the score is in hand, then get out."""

    def errand(self, view: View, figure: Figure) -> Errand:
        world = view.world
        out = sum(other.gone == EXITED for other in world.figures.values()) if world[MAP] else 0
        to_come = 0 if world[MAP] else 2
        enough = world[zombie_country.ROOMS] + to_come + out + 1 >= zombie_country.POINTS_TO_WIN
        mover = Mover(world, figure)
        rooms = [
            (distance, room)
            for room in world[zombie_country.UNEXPLORED]
            if (distance := mover.distance(at_doors_of(world, room)))
        ]
        if enough or not rooms:
            return leave(world, "It makes for the exit.")
        distance, room = min(rooms)
        door = door_ahead(world, figure) if distance == (0, 0) else None
        why = f"It goes to open {world.setup.sheet.place_label(room)}."
        return Errand(why, at_doors_of(world, room), [("open", door)] if door else (), reserve=3)


_PLAYERS = {"zombie-country": Explorers}


def player_for(mission: Mission, side: str) -> Policy | None:
    return _PLAYERS[mission.name]() if side == mission.sheet.player and mission.name in _PLAYERS else None
