"""A grid board that asks networkx for every search and shapely for every sight line, to measure our tables against.

Only the choice among routes that networkx finds equally short stays ours, so that both boards play the same games.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple, cast

import networkx as nx

from opfor.maps.formats.loading import board_from_dict
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.distance_fields import COST, FAR
from opfor.maps.grid.poses import Doors, Gait, Goal, Pose, PoseSearch, Reach, weight_of
from opfor.maps.grid.sight import Rays


class DirectFlood(dict[int, float]):
    def weight(self, node: int) -> float:
        return self.get(node, FAR)


class DirectPoses(PoseSearch):
    def __init__(self, board: GridBoard, gait: Gait) -> None:
        super().__init__(board, gait)
        self._graph, self._field = board.pose_graph(gait), self.flood

    def _weigh(self, doors: Doors, blocked: Collection[str], _: Pose, to: Pose, edge: Mapping[str, Any]) -> int | None:
        squeezed = edge.get("flanks") and set(edge["flanks"]) <= set(blocked)
        if edge["kind"] != "turn" and (to[0] in blocked or squeezed):
            return None
        if edge["door"] not in doors.closed:
            return weight_of(edge["kind"], edge["cost"])
        opens = self._opening is not None and edge["kind"] == "forward" and edge["door"] not in doors.locked
        return weight_of(edge["kind"], edge["cost"]) + (self._opening or 0) if opens else None

    def flood(self, goals: tuple[Goal, ...], doors: Doors) -> Any:
        weigh, field, ends = partial(self._weigh, doors, ()), DirectFlood(), self._ends(goals, doors)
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
        found = nx.single_source_dijkstra_path_length(self._graph, start, limit, partial(self._weigh, doors, blocked))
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
    """A copy of a board that uses none of our tables."""
    copy: Any = board_from_dict(board.to_dict())
    copy.poses = cache(partial(DirectPoses, copy))
    copy._rays = Rays(partial(DirectRay, copy))
    return cast(GridBoard, copy)
