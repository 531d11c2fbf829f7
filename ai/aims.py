"""What a mission's own module tells a general policy. A game keeps one for each mission, in its package `aims`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from opfor.ai.trees.vocabulary import Cannot, Plan, Situation


@cache
def module_for(game: str, mission: str) -> ModuleType | None:
    name = f"opfor.ai.games.{game}.aims.{mission.replace('-', '_')}"
    return import_module(name) if find_spec(name) else None


def missions_pick(module: ModuleType | None, situation: Situation) -> list[Plan]:
    """The answer of the module's `pick(view, question)`, if it has one."""
    pick = getattr(module, "pick", None)
    if not (option := pick and pick(situation.view, situation.question)):
        raise Cannot("the mission has no view on it")
    return [Plan(option)]
