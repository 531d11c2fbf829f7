"""Where to draw several figures that share a location."""

from math import ceil, sqrt

_PITCH, _SMALLEST, _LARGEST = 0.85, 0.55, 1.3


def token_positions(centre: tuple[float, float], radius: float, count: int) -> list[tuple[float, float, float]]:
    """A point and a scale for each figure, in rows round the centre. A figure at scale 1 is about 1 across."""
    if count == 1:
        return [(*centre, min(_LARGEST, max(1.0, 2 * radius)))]
    columns = ceil(sqrt(count))
    rows, pitch = ceil(count / columns), 1.7 * radius / columns
    found = []
    for row, column in (divmod(index, columns) for index in range(count)):
        in_row = min(columns, count - row * columns)
        x, y = centre[0] + (column - (in_row - 1) / 2) * pitch, centre[1] + (row - (rows - 1) / 2) * pitch * 0.92
        found.append((x, y, min(_LARGEST, max(_SMALLEST, pitch / _PITCH))))
    return found
