"""Distance fields over a weighted graph, worked out only as far as they are asked about."""

import math
from array import array
from collections.abc import Mapping, MutableSequence, Sequence

# One number ranks paths: by cost, then by squares moved, then by how awkward they look.
COST, STEP = 1 << 34, 1 << 16
FAR = 1 << 62

EdgeIn = tuple[int, float, int]
"""An edge into a node: its origin, its weight, and its cost."""


class RelativeEdges:
    """The edges into each node, kept with origins that count from that node, so that like nodes can share them."""

    def __init__(self, relative: Sequence[Sequence[EdgeIn]]) -> None:
        self._relative = relative

    def __getitem__(self, node: int) -> list[EdgeIn]:
        return [(node + origin, weight, cost) for origin, weight, cost in self._relative[node]]

    def __len__(self) -> int:
        return len(self._relative)


Edges = list[list[EdgeIn]] | RelativeEdges


class DistanceField:
    """The weight from any node to the nearest of some `ends`, each of which has a weight still to pay on arrival.

    No edge or arrival costs more than `dearest`. The weights are whole, but Python adds floats much faster than
    integers of their size.
    """

    def __init__(self, into: Edges, ends: Mapping[int, int], dearest: int) -> None:
        far = [float(FAR)] if isinstance(into, list) else array("d", [FAR])  # a list is faster, and larger
        self._into, self._settled_below = into, 0.0
        self._weights: MutableSequence[float] = far * len(into)
        self._waiting: list[list[int]] = [[] for _ in range(dearest + 1)]
        """The nodes to spread from, by how much more they cost than those that are settled."""
        for node, weight in ends.items():
            self._weights[node] = float(weight)
            self._waiting[weight // COST].append(node)

    def weight(self, node: int) -> float:
        """`FAR` if there is no way."""
        if self._weights[node] >= self._settled_below:
            self._spread(node)
        return self._weights[node]

    def finish(self) -> None:
        """Work out every weight now."""
        self._spread(None)

    def _spread(self, wanted: int | None) -> None:
        """Settle the nodes a cost at a time, in any order within it: one that a free move betters is taken again."""
        weights, into, waiting, floor = self._weights, self._into, self._waiting, self._settled_below
        while any(waiting) and (wanted is None or weights[wanted] >= floor):
            for here in waiting[0]:
                if (onward := weights[here]) >= floor:
                    for origin, weight, cost in into[here]:
                        if onward + weight < weights[origin]:
                            weights[origin] = onward + weight
                            waiting[cost].append(origin)
            del waiting[0]
            waiting.append([])
            floor += COST
        self._settled_below = floor if any(waiting) else math.inf
