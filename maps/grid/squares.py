"""Names of squares and facings. A1 is top left, and north is up."""

import re

from opfor.maps.errors import InputError

FACINGS = ("N", "E", "S", "W")
AHEAD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}

_SQUARE = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,4})")


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def square_name(x: int, y: int) -> str:
    return f"{column_name(x)}{y + 1}"


def square_xy(text: str) -> tuple[int, int]:
    match = _SQUARE.fullmatch(text.strip().upper())
    if not match:
        raise InputError(f"{text!r} is not a square. Give a column and a row, such as B2.")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(match[2]) - 1


def read_facing(text: str) -> str:
    for facing, word in COMPASS.items():
        if text.strip().lower() in (facing.lower(), word):
            return facing
    raise InputError(f"{text!r} is not a facing. Give N, E, S or W.")


def turned(facing: str, quarters: int) -> str:
    """The facing after so many quarter turns clockwise."""
    return FACINGS[(FACINGS.index(facing) + quarters) % 4]


def quarter_turns(facing: str, wanted: str) -> tuple[str, ...]:
    """The facings passed through on the shortest way round to `wanted`, which comes last."""
    if facing == wanted:
        return ()
    return (turned(facing, 1), wanted) if turned(facing, 2) == wanted else (wanted,)


def relative(facing: str, dx: int, dy: int) -> tuple[int, int]:
    """An offset as a figure sees it: how far ahead, and how far to its right."""
    ax, ay = AHEAD[facing]
    return dx * ax + dy * ay, dy * ax - dx * ay


def heading(dx: int, dy: int) -> str:
    """The compass word for an offset, such as "north-east"."""
    north_south = "" if not dy else "north" if dy < 0 else "south"
    east_west = "" if not dx else "west" if dx < 0 else "east"
    return "-".join(filter(None, (north_south, east_west)))
