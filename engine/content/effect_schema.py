"""The vocabulary of effects, as an owner writes it in a file. `effects.py` carries them out."""

from typing import Annotated, Any

from pydantic import Field

from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, validated
from opfor.maps.names import pick

Amount = Annotated[int, Field(ge=-99, le=99, strict=True)]
Count = Annotated[int, Field(ge=1, le=20, strict=True)]


class _Effect(Schema):
    do: str
    on: Annotated[int, Field(ge=1, le=6)] | None = None
    """It happens only if a d6 reaches this."""


class Stat(Schema):
    """While the card is in play, change a stat of its target, or of every figure of the given types."""

    do: str
    stat: str
    by: Amount
    types: list[str] | None = None


class Damage(_Effect):
    """Attack the target."""

    dice: Count
    bonus: Amount = 0


class Heal(_Effect):
    """Take wounds off the target."""

    wounds: Count


class Change(_Effect):
    """Add to a counter, which stops at zero."""

    counter: str
    by: Amount


class Spawn(_Effect):
    """Bring in figures, by the game's rule for arrivals."""

    type: str
    count: Count


class Replace(_Effect):
    """The target dies, and a figure of this type takes its place."""

    type: str


class Move(_Effect):
    """Move the target straight ahead, or back if negative, as far as there is room."""

    by: Amount


class Place(_Effect):
    """Put a token where the target stands."""

    token: str


class Mark(_Effect):
    """Give the target a token to carry, such as a condition."""

    mark: str


EFFECTS: dict[str, type[Schema]] = {
    kind.__name__.lower(): kind for kind in (Stat, Damage, Heal, Change, Spawn, Replace, Move, Place, Mark)
}


def checked_effects(effects: object) -> list[dict[str, Any]]:
    if not isinstance(effects, list) or not all(isinstance(effect, dict) for effect in effects):
        raise InputError('should be a list of tables, such as [{ do = "heal", wounds = 1 }].')
    checked = []
    for number, effect in enumerate(effects, 1):
        with located(f"effect {number}"):
            do = pick("effect", str(effect.get("do", "")), EFFECTS)
            checked.append(validated(EFFECTS[do], effect | {"do": do}).model_dump(exclude_none=True))
    return checked
