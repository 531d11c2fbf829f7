"""A mission's objectives, for the AI. A game keeps a module for each mission in its package `missions`."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from opfor.ai.trees.vocabulary import Plan, Situation, require


@cache
def mission_module(game: str, mission: str) -> ModuleType | None:
    name = f"opfor.ai.games.{game}.missions.{mission.replace('-', '_')}"
    return import_module(name) if find_spec(name) else None


def mission_choice(module: ModuleType | None, situation: Situation) -> list[Plan]:
    """Return the answer of a mission module's `pick(view, question)`. Raises `Cannot` if it gives none."""
    pick = getattr(module, "pick", None)
    return [Plan(require(pick and pick(situation.view, situation.question), "the mission has no view on it"))]


def pair_off(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Give each figure at most one location of its own, from pairs of a figure's id and a location, the best first."""
    paired: dict[str, str] = {}
    for figure, location in pairs:
        if location not in paired.values():
            paired.setdefault(figure, location)
    return paired
