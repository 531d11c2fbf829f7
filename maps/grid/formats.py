"""Grid boards from the `[board]` table of a TOML file, and from Moving AI `.map` files."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from opfor.maps.board import Door
from opfor.maps.errors import InputError, located, pick, slug
from opfor.maps.files import Schema, validated
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.squares import square_name, square_xy

MAX_SIDE = 1024


class DoorTable(Schema):
    between: tuple[str, str]
    open: StrictBool = False


class BoardTable(Schema):
    name: str = ""
    grid: str
    walls: list[tuple[str, str]] = Field(default_factory=list)
    doors: list[DoorTable] = Field(default_factory=list)
    places: dict[str, str | list[str]] = Field(default_factory=dict)
    blocked: list[str] = Field(default_factory=list)
    rolls: dict[str, list[Annotated[int, Field(ge=1, le=6)]]] = Field(default_factory=dict)


class BoardFile(Schema):
    format: Literal[1] = 1
    board: BoardTable


def from_table(table: object, name: str = "") -> GridBoard:
    spec = validated(BoardFile, {"board": table}).board
    with located("board.grid"):
        bare = GridBoard(_rows([line.strip() for line in spec.grid.strip().split("\n")]))
    walls, places = [], {}
    doors: list[Door] = []
    for number, wall in enumerate(spec.walls, 1):
        with located(f"board.walls {number}"):
            walls.append(_neighbours(bare, wall))
    for number, door in enumerate(spec.doors, 1):
        with located(f"board.doors {number}"):
            one, other = (bare.locate(square) for square in _neighbours(bare, door.between))
            if {one, other} in [set(pair) for pair in (*walls, *(door.between for door in doors))]:
                raise InputError(f"there is already a wall or a door between {one} and {other}.")
            doors.append(Door((one, other), door.open))
    for place, parts in spec.places.items():
        with located(f"board.places.{place}"):
            if slug(place) in places:
                raise InputError("is named twice.")
            places[slug(place)] = _place(bare, [parts] if isinstance(parts, str) else parts)
    with located("board.blocked"):
        blocked = [pick("place", place, places) for place in spec.blocked]
    with located("board.rolls"):
        rolls = {pick("place", place, places): tuple(faces) for place, faces in spec.rolls.items()}
    return GridBoard(
        bare.rows, walls=walls, doors=doors, places=places, blocked=blocked, rolls=rolls, name=spec.name or name
    )


def to_toml(table: Mapping[str, Any]) -> str:
    """A board file, from `GridBoard.to_table`."""
    import tomlkit

    board = tomlkit.table()
    for key, value in table.items():
        if key == "grid":
            board[key] = tomlkit.string(value, multiline=True)
        elif key in ("walls", "doors") and value:
            board[key] = rows = tomlkit.array().multiline(True)
            rows.extend(value)
        elif value:
            board[key] = value
    return tomlkit.dumps({"format": 1, "board": board})


def from_movingai(text: str, name: str = "") -> GridBoard:
    """Ground (".", "G") and swamp ("S") are floor; trees, water and out-of-bounds are solid."""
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
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count)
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


def _place(board: GridBoard, parts: Sequence[str]) -> tuple[str, ...]:
    """The floor squares of a list of squares and rectangles."""
    found = []
    for part in parts:
        if ":" not in part:
            found.append(board.locate(part))
            continue
        (x0, y0), (x1, y1) = (_on_board(board, corner) for corner in part.split(":", 1))
        inside = ((x, y) for y in range(min(y0, y1), max(y0, y1) + 1) for x in range(min(x0, x1), max(x0, x1) + 1))
        found += [board.square_at[xy] for xy in inside if xy in board.square_at]
    if not found:
        raise InputError("holds no floor square.")
    return tuple(dict.fromkeys(found))
