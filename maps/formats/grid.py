"""Grid boards from the `[board]` TOML table of a file, and from Moving AI `.map` files."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from opfor.maps.board import Door
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, validated
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.limits import MAX_DOORS, MAX_PLACE_SQUARES, MAX_PLACES, MAX_SIDE, MAX_WALLS, check_count
from opfor.maps.grid.squares import square_name, square_xy
from opfor.maps.names import pick, slug

_MOST_SPELT_OUT = 100

_Block = tuple[int, int, int, int]
"""A square or a rectangle: its first column and row, and the column and row after its last."""


class DoorSchema(Schema):
    between: tuple[str, str]
    open: StrictBool = False


class BoardSchema(Schema):
    name: str = ""
    grid: str
    walls: list[tuple[str, str]] = Field(default_factory=list)
    windows: list[tuple[str, str]] = Field(default_factory=list)
    doors: list[DoorSchema] = Field(default_factory=list)
    places: dict[str, str | list[str]] = Field(default_factory=dict)
    blocked: list[str] = Field(default_factory=list)
    rolls: dict[str, list[Annotated[int, Field(ge=1, le=6)]]] = Field(default_factory=dict)


class BoardFile(Schema):
    format: Literal[1] = 1
    board: BoardSchema


def from_dict(fields: object, name: str = "") -> GridBoard:
    spec = validated(BoardFile, {"board": fields}).board
    with located("board"):
        check_count(len(spec.walls) + len(spec.windows), MAX_WALLS, "thin walls and windows")
        check_count(len(spec.doors), MAX_DOORS, "doors")
        check_count(len(spec.places), MAX_PLACES, "places")
    with located("board.grid"):
        bare = GridBoard(_rows([line.strip() for line in spec.grid.strip().split("\n")]))
    walls, windows, doors, places, marked = [], [], [], {}, 0
    for number, wall in enumerate(spec.walls, 1):
        with located(f"board.walls {number}"):
            walls.append(_neighbours(bare, wall))
    taken = dict.fromkeys(map(frozenset, walls), "a wall or a door")
    for number, window in enumerate(spec.windows, 1):
        with located(f"board.windows {number}"):
            windows.append(_opening(bare, window, "a window", taken))
    for number, door in enumerate(spec.doors, 1):
        with located(f"board.doors {number}"):
            doors.append(Door(_opening(bare, door.between, "a wall or a door", taken), door.open))
    for place, parts in spec.places.items():
        with located(f"board.places.{place}"):
            if slug(place) in places:
                raise InputError("is named twice.")
            blocks = [_block(bare, part) for part in ([parts] if isinstance(parts, str) else parts)]
        marked += sum((right - left) * (bottom - top) for left, top, right, bottom in blocks)
        with located("board.places"):
            check_count(marked, MAX_PLACE_SQUARES, "squares in all")
        with located(f"board.places.{place}"):
            places[slug(place)] = _floor_in(bare, blocks)
    with located("board.blocked"):
        blocked = [pick("place", place, places) for place in spec.blocked]
    with located("board.rolls"):
        rolls = {pick("place", place, places): tuple(faces) for place, faces in spec.rolls.items()}
    name = spec.name or name
    return GridBoard(
        bare.rows, walls=walls, windows=windows, doors=doors, places=places, blocked=blocked, rolls=rolls, name=name
    )


def to_toml(fields: Mapping[str, Any]) -> str:
    """Return the text of a board file, from `GridBoard.to_dict`.

    tomlkit is too slow for a large board's lists. They hold only names of squares and numbers, which TOML writes just
    as JSON does.
    """
    import tomlkit

    lines = ["format = 1", "", "[board]"]
    for key, value in sorted(fields.items(), key=lambda item: isinstance(item[1], Mapping)):
        if not value:
            continue
        if key == "grid":
            lines.append(f'grid = """\n{value}"""')
        elif key in ("walls", "windows"):
            lines += [f"{key} = [", *(f"    {json.dumps(pair)}," for pair in value), "]"]
        elif key == "doors":
            doors = (f"between = {json.dumps(door['between'])}, open = {json.dumps(door['open'])}" for door in value)
            lines += ["doors = [", *(f"    {{{door}}}," for door in doors), "]"]
        elif isinstance(value, Mapping):
            lists = {name: _runs(listed) if key == "places" else listed for name, listed in value.items()}
            named = (f"{tomlkit.key(name).as_string()} = {json.dumps(listed)}" for name, listed in lists.items())
            lines += ["", f"[board.{key}]", *named]
        else:
            lines.append(tomlkit.dumps({key: value}).rstrip("\n"))
    return "\n".join(lines) + "\n"


def _runs(squares: Sequence[str]) -> Sequence[str]:
    """A large place's squares in the same order, with each run along a row or a column as a rectangle."""
    if len(squares) <= _MOST_SPELT_OUT:
        return squares
    runs: list[tuple[int, int, int, int]] = []
    for x, y in map(square_xy, squares):
        left, top, right, bottom = runs[-1] if runs else (-2, -2, -2, -2)
        if (y == top == bottom and x == right + 1) or (x == left == right and y == bottom + 1):
            runs[-1] = left, top, x, y
        else:
            runs.append((x, y, x, y))
    return [":".join(dict.fromkeys((square_name(*run[:2]), square_name(*run[2:])))) for run in runs]


def from_movingai(text: str, name: str = "") -> GridBoard:
    """Read a Moving AI map. Ground (".", "G") and swamp ("S") are floor; trees, water and the rest are solid."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    header = [line.lower().split() for line in lines[:4]]
    sizes = {words[0]: words[-1] for words in header}
    if header[3:] != [["map"]] or not all(sizes.get(key, "").isdecimal() for key in ("height", "width")):
        raise InputError("a Moving AI map starts with four lines: 'type octile', 'height N', 'width N' and 'map'.")
    rows = _rows([line.translate(str.maketrans("GS@OTW", "..####")) for line in lines[4:]])
    if (str(len(rows)), str(len(rows[0]))) != (sizes["height"], sizes["width"]):
        stated = f"{sizes['height']} rows of {sizes['width']}"
        raise InputError(f"the header says {stated}, but the map has {len(rows)} rows of {len(rows[0])}.")
    return GridBoard(rows, name=name)


def _rows(rows: Sequence[str]) -> Sequence[str]:
    if not any("." in row for row in rows):
        raise InputError("has no floor. Write '.' for floor and '#' for a solid square.")
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise InputError(f"is over the limit of {MAX_SIDE} squares a side.")
    [(usual, _)] = Counter(map(len, rows)).most_common(1)
    for y, row in enumerate(rows):
        if odd := row.lstrip("#."):
            square = square_name(len(row) - len(odd), y)
            raise InputError(f"{square} is {odd[0]!r}. Write '.' for floor and '#' for a solid square.")
        if len(row) != usual:
            raise InputError(f"row {y + 1} is {len(row)} squares long, but other rows are {usual}. Make them equal.")
    return rows


def _on_board(board: GridBoard, text: str) -> tuple[int, int]:
    x, y = square_xy(text)
    if x >= board.width or y >= board.height:
        board.locate(text)  # raises, with the board's extent
    return x, y


def _neighbours(board: GridBoard, pair: tuple[str, str]) -> tuple[str, str]:
    (x0, y0), (x1, y1) = (_on_board(board, square) for square in pair)
    one, other = square_name(x0, y0), square_name(x1, y1)
    if abs(x1 - x0) + abs(y1 - y0) != 1:
        raise InputError(f"{one} and {other} do not share a side.")
    return one, other


def _opening(board: GridBoard, pair: tuple[str, str], kind: str, taken: dict[frozenset[str], str]) -> tuple[str, str]:
    """Return the two floor squares that a door or a window is between, and add them to those `taken`."""
    one, other = (board.locate(square) for square in _neighbours(board, pair))
    if (side := frozenset((one, other))) in taken:
        raise InputError(f"there is already {taken[side]} between {one} and {other}.")
    taken[side] = kind
    return one, other


def _block(board: GridBoard, text: str) -> _Block:
    if ":" not in text:
        x, y = board.xy[board.locate(text)]
        return x, y, x + 1, y + 1
    (x0, y0), (x1, y1) = (_on_board(board, corner) for corner in text.split(":", 1))
    return min(x0, x1), min(y0, y1), max(x0, x1) + 1, max(y0, y1) + 1


def _floor_in(board: GridBoard, blocks: Iterable[_Block]) -> tuple[str, ...]:
    found: list[str] = []
    for left, top, right, bottom in blocks:
        for y in range(top, bottom):
            found += filter(None, board.cells[y * board.width + left : y * board.width + right])
    if not found:
        raise InputError("holds no floor square.")
    return tuple(dict.fromkeys(found))
