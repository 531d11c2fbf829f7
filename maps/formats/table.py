"""Free tables from the `[board]` TOML table of a file."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, validated
from opfor.maps.names import pick, slug
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import BUILDING, EFFECTS, KINDS, ZONE, Piece, Point, rectangle

MAX_SIDE, MAX_PIECES, MAX_CORNERS = 120, 120, 600

Inches = Annotated[float, Field(ge=0, le=MAX_SIDE, allow_inf_nan=False)]
Side = Annotated[float, Field(ge=4, le=MAX_SIDE, allow_inf_nan=False)]


class PieceSchema(Schema):
    """A piece of terrain: either the corners of its `shape`, or a `box` of its west, north, east and south sides."""

    shape: Annotated[list[tuple[Inches, Inches]], Field(max_length=60)] = Field(default_factory=list)
    box: tuple[Inches, Inches, Inches, Inches] | None = None
    kind: str = BUILDING
    name: Annotated[str, Field(max_length=40)] = ""
    gate: StrictBool = False
    fixed: StrictBool = False
    height: Inches = 0
    effects: Annotated[list[str], Field(max_length=len(EFFECTS))] = Field(default_factory=list)


class TableBoardSchema(Schema):
    name: str = ""
    inches: tuple[Side, Side] = (48, 48)
    terrain: Annotated[list[PieceSchema], Field(max_length=MAX_PIECES)] = Field(default_factory=list)


class TableBoardFile(Schema):
    format: Literal[1] = 1
    board: TableBoardSchema


def from_dict(fields: object, name: str = "") -> TableBoard:
    spec = validated(TableBoardFile, {"board": fields}).board
    pieces = []
    for number, piece in enumerate(spec.terrain, 1):
        with located(f"board.terrain {number}" + f" ({piece.name})" * bool(piece.name)):
            pieces.append(_piece(piece, spec.inches))
            if piece.gate and sum(other.gate and slug(other.name) == slug(piece.name) for other in pieces) > 1:
                raise InputError("another gate has the same name.")
    if sum(len(piece.shape) for piece in pieces) > MAX_CORNERS:
        raise InputError(f"board.terrain: has over {MAX_CORNERS} corners in all. Trace it more roughly.")
    return TableBoard(pieces, size=spec.inches, name=spec.name or name)


def _piece(spec: PieceSchema, size: Point) -> Piece:
    import shapely

    if bool(spec.box) == bool(spec.shape):
        raise InputError("give either a 'box' or a 'shape'.")
    if spec.box and (spec.box[0] > spec.box[2] or spec.box[1] > spec.box[3]):  # most likely a corner and a size
        raise InputError("a box is its west, north, east and south sides, in inches from the west and north edges.")
    shape = rectangle(*spec.box) if spec.box else tuple(spec.shape)
    if len(shape) < 3 or not shapely.Polygon(shape).is_valid:
        raise InputError("its outline has no area, or crosses itself.")
    if any(x > size[0] or y > size[1] for x, y in shape):
        raise InputError(f"runs off the table, which is {size[0]:g} by {size[1]:g} inches.")
    if spec.gate and not slug(spec.name):
        raise InputError("a gate needs a name.")
    kind, effects = pick("kind of terrain", spec.kind, KINDS), [pick("effect", name, EFFECTS) for name in spec.effects]
    if effects and kind != ZONE:
        raise InputError('only a piece with kind = "zone" can have effects.')
    return Piece(shape, kind, spec.name, spec.gate, spec.fixed, spec.height, tuple(effects))


def to_toml(fields: Mapping[str, Any]) -> str:
    """Return the text of a board file, from `TableBoard.to_dict`."""
    import tomlkit

    terrain = tomlkit.array().multiline(True)
    terrain.extend(fields["terrain"])
    return tomlkit.dumps({"format": 1, "board": {**fields, "terrain": terrain}})
