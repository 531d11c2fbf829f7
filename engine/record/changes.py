"""The difference between two worlds, which is how a log keeps them."""

from collections.abc import Mapping
from typing import Any

from opfor.engine.core import Figure, World
from opfor.engine.core.data import read_facts, with_tuples

_NO_FIGURE = Figure("", "", "")


def changes_between(before: World, world: World) -> dict[str, Any]:
    """What `changed` needs in order to make `world` from `before`, ready for JSON."""
    changes: dict[str, Any] = {}
    if world.figures is not before.figures:
        changes["figures"] = dict.fromkeys(name for name in before.figures if name not in world.figures)
        for name, figure in world.figures.items():
            if figure != (old := before.figures.get(name, _NO_FIGURE)):
                fields = zip(Figure._fields, figure, old, strict=True)
                changes["figures"][name] = {field: now for field, now, was in fields if now != was}
    if world.values is not before.values:
        old_values = before.values
        changes["values"] = {k: v for k, v in world.values.items() if k not in old_values or v != old_values[k]}
    if world.data is not before.data:
        changes["data"] = {key: fact for key, fact in world.data.facts.items() if fact != before.data.facts.get(key)}
    changes = {part: change for part, change in changes.items() if change}
    return changes if world.closed == before.closed else changes | {"closed": sorted(world.closed)}


def apply_changes(world: World, changes: Mapping[str, Any]) -> World:
    """The world after logged changes. No rule runs."""
    figures = dict(world.figures)
    for name, fields in changes.get("figures", {}).items():
        if fields is None:
            del figures[name]
        else:
            figures[name] = figures.get(name, _NO_FIGURE)._replace(**with_tuples(fields))
    values = {**world.values, **{name: with_tuples(value) for name, value in changes.get("values", {}).items()}}
    data = world.data.with_facts(read_facts(changes.get("data", {})))
    return World(world.setup, data, figures, values, frozenset(changes.get("closed", world.closed)))
