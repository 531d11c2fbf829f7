"""Ratings and their intervals as a chart: lines of text for a terminal, or an SVG picture."""

import math
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

from opfor.app.simulation.ratings import Estimate
from opfor.maps.names import printable

_MARGIN, _PLOT, _ROW, _LETTER, _FIGURES = 24, 420, 30, 8, 190
_STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1d232b; } .title { font-size: 18px; font-weight: 700; }
.soft { fill: #555f6b; } .paper { fill: #fbfaf7; } .grid { stroke: #d9dce1; } .zero { stroke: #555f6b; }
.interval { stroke: #1f5fa8; stroke-width: 3; stroke-linecap: round; } circle { fill: #1f5fa8; }
@media (prefers-color-scheme: dark) {
  text { fill: #eceff3; } .soft { fill: #aab3bf; } .paper { fill: #161a20; } .grid { stroke: #333a44; }
  .zero { stroke: #aab3bf; } .interval { stroke: #7db4f0; } circle { fill: #7db4f0; }
}
"""


def points(elo: float) -> str:
    return f"{round(elo):+}" if round(elo) else "0"


def in_words(estimate: Estimate) -> str:
    return f"{points(estimate.elo)} ({points(estimate.low)} to {points(estimate.high)})"


def bars(ratings: Mapping[str, Estimate], width: int) -> list[str]:
    """A line for each policy, with its interval drawn through its rating, and a last line for the scale."""
    ticks = _ticks(ratings.values())

    def column(elo: float) -> int:
        return round(_along(ticks, elo) * (width - 1))

    lines = []
    for elo, low, high in ratings.values():
        drawn = {column(0): "┆"} | dict.fromkeys(range(column(low), column(high)), "─")
        drawn |= {column(low): "├", column(high): "┤", column(elo): "•"}
        lines.append("".join(drawn.get(at, " ") for at in range(width)))
    left, right = points(ticks[0]), points(ticks[-1])
    has_room = len(left) < column(0) < width - len(right) - 1
    start = left.ljust(column(0)) + "0" if has_room else left
    return [*lines, start + right.rjust(width - len(start))]


def svg(title: str, ratings: Mapping[str, Estimate]) -> str:
    ticks, left = _ticks(ratings.values()), 2 * _MARGIN + _LETTER * max(map(len, ratings))
    top, bottom = 3 * _MARGIN, 3 * _MARGIN + _ROW * len(ratings)
    width, height = max(left + _PLOT + _FIGURES, 2 * _MARGIN + 11 * len(title)), bottom + 2 * _MARGIN
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", viewBox=f"0 0 {width} {height}")
    root.attrib |= {"width": str(width), "height": str(height)}

    def add(tag: str, style: str = "", text: str = "", anchor: str = "", **numbers: float) -> None:
        given = {"class": style, "text-anchor": anchor} | {name: f"{value:.1f}" for name, value in numbers.items()}
        SubElement(root, tag, {name: value for name, value in given.items() if value}).text = printable(text, " ")

    def x_of(elo: float) -> float:
        return left + _PLOT * _along(ticks, elo)

    add("title", text=title)
    SubElement(root, "style").text = _STYLE
    add("rect", "paper", width=width, height=height)
    add("text", "title", title, x=_MARGIN, y=_MARGIN + 12)
    add("text", "soft", "Elo ratings, with 95% intervals. Their mean is 0.", x=_MARGIN, y=_MARGIN + 32)
    for tick in ticks:
        add("line", "grid" if tick else "zero", x1=x_of(tick), x2=x_of(tick), y1=top, y2=bottom)
        add("text", "soft", points(tick), "middle", x=x_of(tick), y=bottom + 18)
    for row, (name, estimate) in enumerate(ratings.items()):
        y = top + _ROW * (row + 0.5)
        add("text", text=name, x=_MARGIN, y=y + 4)
        add("line", "interval", x1=x_of(estimate.low), x2=x_of(estimate.high), y1=y, y2=y)
        add("circle", cx=x_of(estimate.elo), cy=y, r=6)
        add("text", text=in_words(estimate), x=left + _PLOT + _MARGIN, y=y + 4)
    return tostring(root, encoding="unicode") + "\n"


def _ticks(estimates: Iterable[Estimate]) -> range:
    """A few round numbers, 0 among them, that span all the intervals."""
    values = [-1.0, 1.0, *(value for estimate in estimates for value in estimate)]
    rough = max(10, (max(values) - min(values)) / 7)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    return range(math.floor(min(values) / step) * step, math.ceil(max(values) / step) * step + 1, step)


def _along(ticks: range, elo: float) -> float:
    return (elo - ticks[0]) / (ticks[-1] - ticks[0])
