"""Logic trees as an SVG flowchart: a column of tests, each with its action to the right."""

import textwrap
from xml.etree.ElementTree import Element, SubElement, tostring

from opfor.ai.trees.tree import Branch, Tree, TreePolicy
from opfor.maps.names import printable

_MARGIN, _TEST_WIDTH, _GAP, _ACTION_WIDTH, _LINE, _PAD, _DROP = 24, 330, 60, 370, 18, 12, 34
_WIDTH = 2 * _MARGIN + _TEST_WIDTH + _GAP + _ACTION_WIDTH
_STYLE = """
svg { --paper: #fbfaf7; --ink: #1d232b; --soft: #555f6b; --test: #fff3d1; --action: #e2f0e6; }
@media (prefers-color-scheme: dark) {
  svg { --paper: #161a20; --ink: #eceff3; --soft: #aab3bf; --test: #3b3320; --action: #1f3628; }
}
text { font: 13px system-ui, sans-serif; fill: #1d232b; fill: var(--ink); }
.title { font-size: 20px; font-weight: 700; } .name { font-weight: 700; }
.word { font-family: ui-monospace, monospace; font-size: 12px; } .soft { fill: #555f6b; fill: var(--soft); }
rect, path { stroke: #555f6b; stroke: var(--soft); } path { fill: none; } marker path { fill: #555f6b; }
.paper { fill: #fbfaf7; fill: var(--paper); stroke: none; } .end { fill: none; }
.test { fill: #fff3d1; fill: var(--test); } .action { fill: #e2f0e6; fill: var(--action); }
"""

Lines = list[tuple[str, str]]


def flowchart(policy: TreePolicy) -> str:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    SubElement(svg, "title").text = printable(policy.title or "Logic trees", " ")
    SubElement(svg, "style").text = _STYLE
    head = SubElement(svg, "marker", id="head", viewBox="0 0 8 8", refX="8", refY="4", orient="auto")
    head.attrib |= {"markerWidth": "8", "markerHeight": "8"}
    SubElement(head, "path", d="M0 0L8 4L0 8z")
    SubElement(svg, "rect", {"class": "paper"}, width="100%", height="100%")
    y = _MARGIN + _LINE
    _text(svg, _MARGIN, y, policy.title or "Logic trees", "title")
    if policy.order:
        _text(svg, _MARGIN, y := y + 24, f"Order of acting: {', '.join(map(str, policy.order))}", "soft")
    for tree in policy.trees:
        y = _tree(svg, tree, y + _DROP)
    height = y + _MARGIN
    svg.attrib |= {"viewBox": f"0 0 {_WIDTH} {height}", "width": str(_WIDTH), "height": str(height)}
    return tostring(svg, encoding="unicode") + "\n"


def _tree(svg: Element, tree: Tree, y: int) -> int:
    middle, right = _MARGIN + _TEST_WIDTH // 2, _MARGIN + _TEST_WIDTH
    y = _box(svg, _MARGIN, y, _TEST_WIDTH, "end", _wrapped(f"{tree.name} has something to spend", "name", 44))
    bottom, label = y, ""
    for number, branch in enumerate(tree.branches, 1):
        top = bottom + _DROP
        _arrow(svg, f"M{middle} {y}V{top}", middle + 8, top - 12, label)
        y, label = _box(svg, _MARGIN, top, _TEST_WIDTH, "test", _test(number, branch)), "no"
        _arrow(svg, f"M{right} {top + 21}h{_GAP}", right + 16, top + 14, "yes")
        action = _wrapped(str(branch.do), "word", 46) + _wrapped(branch.summary, "", 52)
        action.append((f"[{branch.source}]", "soft"))
        bottom = max(y, _box(svg, right + _GAP, top, _ACTION_WIDTH, "action", action))
    _arrow(svg, f"M{middle} {y}V{bottom + _DROP}", middle + 8, bottom + _DROP - 12, label)
    return _box(svg, _MARGIN, bottom + _DROP, _TEST_WIDTH, "end", [("Hold", "name")])


def _test(number: int, branch: Branch) -> Lines:
    lines = _wrapped(f"{number}. {branch.name}?", "name", 42)
    for condition in branch.when:
        lines += _wrapped(f"when {condition}", "word", 41)
    lines += _wrapped(f"target {branch.target}", "word", 41) if branch.target else []
    return [*lines, ("and the action is possible", "soft")]


def _wrapped(text: str, style: str, width: int) -> Lines:
    return [(line, style) for line in textwrap.wrap(text, width)]


def _box(svg: Element, x: int, y: int, width: int, style: str, lines: Lines) -> int:
    """Draw a box of text, and return its bottom edge."""
    height, corner = len(lines) * _LINE + 2 * _PAD, "20" if style == "end" else "6"
    SubElement(svg, "rect", {"class": style}, x=str(x), y=str(y), width=str(width), height=str(height), rx=corner)
    for row, (line, line_style) in enumerate(lines):
        _text(svg, x + _PAD + 4, y + _PAD + 13 + row * _LINE, line, line_style)
    return y + height


def _arrow(svg: Element, path: str, x: int, y: int, label: str) -> None:
    SubElement(svg, "path", {"marker-end": "url(#head)"}, d=path)
    if label:
        _text(svg, x, y, label, "soft")


def _text(svg: Element, x: int, y: int, text: str, style: str) -> None:
    SubElement(svg, "text", {"class": style} if style else {}, x=str(x), y=str(y)).text = printable(text, " ")
