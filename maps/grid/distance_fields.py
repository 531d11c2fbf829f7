"""Distance fields over a weighted graph, worked out only as far as they are asked about."""

from array import array
from collections import defaultdict
from collections.abc import Mapping, MutableSequence, Sequence

# One number ranks paths: by cost, then by squares moved, then by how awkward they look.
COST, STEP = 1 << 34, 1 << 16
FAR = 1 << 62

EdgeIn = tuple[int, float, int]
"""An edge into a node: what to add to the node's number to get the edge's origin, its weight, and its cost."""


class DistanceField:
    """The weight from any node to the nearest of some `ends`, each of which has a weight still to pay on arrival.

    The weights are whole, but Python adds floats much faster than integers of their size.
    """

    def __init__(self, into: Sequence[Sequence[EdgeIn]], ends: Mapping[int, int], *, small: bool) -> None:
        self._into, self._changed = into, bytearray(len(into))
        far = [float(FAR)] if small else array("d", [FAR])  # a list is faster, and larger
        self._weights: MutableSequence[float] = far * len(into)
        self._waiting = defaultdict[int, list[int]](list)
        self._settled_below = 0.0
        for node, weight in ends.items():
            self._weights[node], self._changed[node] = float(weight), True
            self._waiting[weight // COST].append(node)

    def weight(self, node: int) -> float:
        """`FAR` if there is no way."""
        while (weight := self._weights[node]) >= self._settled_below:
            self._spread()
        return weight

    def finish(self) -> None:
        """Work out every weight now."""
        while self._waiting:
            self._spread()

    def _spread(self) -> None:
        """Settle the nodes of the next cost. They may come in any order: one that a free move betters is retaken."""
        weights, changed, into, waiting = self._weights, self._changed, self._into, self._waiting
        if not waiting:
            self._settled_below = 2.0 * FAR
            return
        for here in waiting[cost := min(waiting)]:
            if changed[here]:
                changed[here], onward = False, weights[here]
                for origin, step, price in into[here]:
                    if onward + step < weights[origin := origin + here]:
                        weights[origin], changed[origin] = onward + step, True
                        waiting[cost + price].append(origin)
        del waiting[cost]
        self._settled_below = float((cost + 1) * COST)
