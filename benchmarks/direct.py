"""A grid board that asks networkx for every search and shapely for every sight line, to measure our tables against.

Only the choice among routes that networkx finds equally short stays ours, so that both boards play the same games.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

import networkx as nx

from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.floods import COST, FAR
from opfor.maps.grid.poses import Doors, Gait, Goal, Pose, PoseSearch, Reach, weight_of
from opfor.maps.grid.sight import Rays


class DirectFlood(dict[int, float]):
    def weight(self, node: int) -> float:
        return self.get(node, FAR)


class DirectPoses(PoseSearch):
    def __init__(self, board: GridBoard, gait: Gait) -> None:
        super().__init__(board, gait)
        self._graph, self._field = board.pose_graph(gait), self.flood

    def _weigher(
        self, doors: Doors, blocked: Collection[str] = ()
    ) -> Callable[[Pose, Pose, Mapping[str, Any]], int | None]:
        def weigh(origin: Pose, target: Pose, edge: Mapping[str, Any]) -> int | None:
            if edge["kind"] != "turn" and (
                target[0] in blocked or (edge["flanks"] and set(edge["flanks"]) <= set(blocked))
            ):
                return None
            if edge["door"] not in doors.closed:
                return weight_of(edge["kind"], edge["cost"])
            opens = self._opening is not None and edge["kind"] == "forward" and edge["door"] not in doors.locked
            return weight_of(edge["kind"], edge["cost"]) + (self._opening or 0) if opens else None

        return weigh

    def flood(self, goals: tuple[Goal, ...], doors: Doors) -> Any:
        weigh, field, ends = self._weigher(doors), DirectFlood(), self._ends(goals, doors)
        for toll in set(ends.values()):
            sources = {self._poses[node] for node, due in ends.items() if due == toll}
            backward = self._graph.reverse(copy=False)
            found = nx.multi_source_dijkstra_path_length(backward, sources, weight=lambda a, b, edge: weigh(b, a, edge))
            for pose, weight in found.items():
                field[self._index[pose]] = min(field.weight(self._index[pose]), weight + toll)
        return field

    def _connected(self, start: str, goals: Iterable[Goal], doors: Doors, blocked: Collection[str]) -> bool:
        return True

    def within(self, start: Pose, budget: int, doors: Doors, blocked: Collection[str] = ()) -> Reach:
        reach = super().within(start, budget, doors, blocked)
        limit = (budget + 1) * COST - 1
        found = nx.single_source_dijkstra_path_length(self._graph, start, limit, self._weigher(doors, blocked))
        assert found.keys() == reach.costs().keys()
        return reach


class DirectRay(NamedTuple):
    board: GridBoard
    origin: str
    target: str
    squares: frozenset[str] = frozenset()
    corners: tuple[()] = ()

    def clear(self, closed: frozenset[str], blockers: Collection[str]) -> bool:
        between = [square for square in blockers if square not in (self.origin, self.target)]
        return self.board.geometry.sees(self.origin, self.target, closed, between)


def direct(board: GridBoard) -> GridBoard:
    """A copy."""
    copy: Any = GridBoard(
        board.rows,
        walls=board.walls,
        windows=board.windows,
        doors=board.doors.values(),
        places=board.places,
        blocked=board.blocked,
        rolls=board.rolls,
        name=board.name,
    )
    tables: dict[Gait, PoseSearch] = {}
    copy.poses = lambda gait: tables.get(gait) or tables.setdefault(gait, DirectPoses(copy, gait))
    copy._rays = Rays(lambda origin, target: DirectRay(copy, origin, target))
    made: GridBoard = copy
    return made
