"""Card effects described in Level 7's own terms."""

from itertools import groupby

from opfor.engine.core.data import Data
from opfor.engine.core.setup import MissionInfo
from opfor.engine.games.level7.rules import core
from opfor.engine.tactics import effects

_GENERAL = " where the target stands", " this turn", " while in play", " (1 for melee)"


def describe(data: Data, card: str, info: MissionInfo) -> str:
    text = effects.describe(data, card, info).replace(" more ", " ")
    for phrase in _GENERAL:
        text = text.replace(phrase, "")
    return "; ".join(_reworded(part, len([*same])) for part, same in groupby(text.split("; ")))


def _reworded(part: str, times: int) -> str:
    for markers in core.MARKERS:
        if part == f"one {markers.label} token":
            return f"{times} {markers.label} marker{'s' * (times > 1)}"
    amount, _, what = part.partition(" ")
    if what == "refresh":
        part = f"{amount.removeprefix('+')} tokens come off every other piece"
    return "; ".join([part] * times)
