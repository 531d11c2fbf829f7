"""The vocabulary of effects, as an owner writes it in a file or types it. `effects.py` carries them out."""

import re
from collections.abc import Iterable, Mapping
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


def read_effects(text: str) -> list[dict[str, Any]]:
    """Typed effects, such as "spawn guard 2, on 4 damage 1". Each is its verb, and then its values in order."""
    effects = []
    for words in filter(None, (part.split() for part in re.split("[,;]", text.lower()))):
        if words[0] in ("none", "nothing"):
            continue
        chance, words = ({"on": words[1]}, words[2:]) if words[0] == "on" and words[2:] else ({}, words)
        do = pick("effect", words[0], EFFECTS)
        keys, given = _keys(do), words[1:]
        if (
            not sum(EFFECTS[do].model_fields[key].is_required() for key in keys)
            <= len(given)
            <= (99 if do == "stat" else len(keys))
        ):
            raise InputError(f"write it as: {usage(do)}")
        numbered = {
            key: int(word) if re.fullmatch(r"[+-]?[0-9]{1,3}", word) else word
            for key, word in (chance | dict(zip(keys, given, strict=False))).items()
        }
        effects.append({"do": do, **numbered, **({"types": given[2:]} if "types" in numbered else {})})
    return checked_effects(effects)


def write_effects(effects: Iterable[Mapping[str, Any]]) -> str:
    """Effects as `read_effects` takes them."""
    written = []
    for effect in effects:
        values = (effect.get(key) for key in _keys(effect["do"]))
        words = [
            " ".join(value) if isinstance(value, list | tuple) else str(value) for value in values if value is not None
        ]
        written.append(" ".join([*([f"on {effect['on']}"] if "on" in effect else []), effect["do"], *words]))
    return ", ".join(written) or "nothing"


def usage(do: str) -> str:
    fields = EFFECTS[do].model_fields
    return " ".join([do, *(key.upper() if fields[key].is_required() else f"[{key.upper()}]" for key in _keys(do))])


def _keys(do: str) -> list[str]:
    return [key for key in EFFECTS[do].model_fields if key not in ("do", "on")]


def effect_keys(names: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """The keys of each kind of effect. A kind is left out if there are no `names` for one of its keys."""
    kinds = {do: [name for name in model.model_fields if name != "do"] for do, model in EFFECTS.items()}
    return {do: keys for do, keys in kinds.items() if all(names.get(key, True) for key in keys)}
