"""Finding which of many lines from one point cross terrain. shapely's `intersects` must give the same.

Points are complex numbers. The lines are sorted by bearing, so that an edge is tried only against those that pass it.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
_Points = NDArray[np.complex128]
_HAIR = 1e-9


class Outlines:
    def __init__(self, areas: Sequence[BaseGeometry]) -> None:
        # Once normalized, every ring has its area on the same side.
        polygons, owners = shapely.get_parts(shapely.normalize(np.array(areas, dtype=object)), return_index=True)
        rings, of_polygon = shapely.get_rings(polygons, return_index=True)
        points, of_ring = shapely.get_coordinates(rings, return_index=True)
        joined, corners = np.flatnonzero(of_ring[1:] == of_ring[:-1]), _points(points)
        self._starts, self._ends = corners[joined], corners[joined + 1]
        self._areas: Indexes = owners[of_polygon[of_ring[joined]]]

    def blocked(self, hub: tuple[float, float], targets: Floats) -> Indexes:
        """The targets that a point outside every area has no straight line to. Some are listed more than once."""
        origin = complex(*hub)
        far, starts, ends = _points(targets) - origin, self._starts - origin, self._ends - origin
        turn = starts.conj() * ends
        facing = np.flatnonzero(turn.imag > 0)
        starts, ends, turn = starts[facing], ends[facing], turn[facing]
        lines, edges = _passing(far, np.angle(starts) - _HAIR, np.angle(turn) + 2 * _HAIR)
        beyond = (far[lines].conj() * (ends - starts)[edges]).imag >= turn.imag[edges]
        return lines[beyond]

    def crossings(
        self, hub: tuple[float, float], targets: Floats, asides: Sequence[tuple[float, float]]
    ) -> list[tuple[Indexes, Indexes, Floats]]:
        """For each of the `asides`: the targets whose lines cross an edge, its area, and how far along the line it is.

        An aside moves each line so far sideways, at the hub and at the target.
        """
        origin, width = complex(*hub), max(abs(aside) for pair in asides for aside in pair)
        far, starts, ends = _points(targets) - origin, self._starts - origin, self._ends - origin
        sweep, along = np.angle(starts.conj() * ends), ends - starts
        share = np.clip(-(starts * along.conj()).real / np.maximum(np.abs(along) ** 2, _HAIR), 0, 1)
        nearest = np.maximum(np.abs(starts + share * along), _HAIR)
        margin = np.where(nearest > width, np.arcsin(np.minimum(1, width / nearest)), np.pi) + _HAIR
        lines, edges = _passing(far, np.angle(starts) + np.minimum(sweep, 0) - margin, np.abs(sweep) + 2 * margin)
        reaching = nearest[edges] <= np.abs(far)[lines] + width + _HAIR
        lines, edges, found = lines[reaching], edges[reaching], []
        sideways = (-1j * far / np.maximum(np.abs(far), _HAIR))[lines]
        for at_hub, at_target in asides:
            crossed, shares = _meet(sideways * at_hub, far[lines] + sideways * at_target, starts[edges], along[edges])
            found.append((lines[crossed], self._areas[edges[crossed]], shares[crossed]))
        return found


def _points(pairs: Floats) -> _Points:
    return np.ascontiguousarray(pairs, dtype=np.float64).view(np.complex128).reshape(-1)


def _passing(far: _Points, low: Floats, span: Floats) -> tuple[Indexes, Indexes]:
    """Return each pair of a line and a sector that its bearing lies in, as two arrays of indexes."""
    order = np.argsort(bearings := np.angle(far))
    twice_round = np.concatenate([bearings[order], bearings[order] + 2 * np.pi])
    low = (low + np.pi) % (2 * np.pi) - np.pi
    first = twice_round.searchsorted(low)
    counts = np.minimum(twice_round.searchsorted(low + span, "right") - first, len(far))
    sectors = np.arange(len(low)).repeat(counts)
    ranks = np.arange(len(sectors)) + (first - counts.cumsum() + counts).repeat(counts)
    return order[ranks % max(1, len(far))], sectors


def _meet(origins: _Points, targets: _Points, starts: _Points, edges: _Points) -> tuple[NDArray[np.bool_], Floats]:
    """Return a flag for each line that meets its edge, and the share of the line that comes before that.

    Touching an edge counts, but lying along it does not.
    """
    line, between = (targets - origins).conj(), starts - origins
    across = (line * edges).imag
    on_line, on_edge = (between.conj() * edges).imag * np.sign(across), -(line * between).imag * np.sign(across)
    most = np.abs(across) + _HAIR
    within = (np.minimum(on_line, on_edge) >= -_HAIR) & (np.maximum(on_line, on_edge) <= most)
    return np.asarray((most > 2 * _HAIR) & within), on_line / most
