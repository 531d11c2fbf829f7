"""Bringing the worlds in a log up to today's rules.

A checkpoint names the version of the rules that wrote it. A game's `migrations` lead from each version to the next. One
may be given a world that it has already migrated, and must then leave it as it is.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from opfor.engine.content.game import Migration
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Setup


def rules_version(setup: Setup) -> int:
    return 1 + len(mission_of(setup).game.migrations)


def rename_tracker(old: str, new: str | None) -> Migration:
    """The migration for a tracker that has a new name or, with None, whose stored values are dropped."""

    def rename(stored: dict[str, Any]) -> None:
        if old in (values := stored.get("values", {})):
            value = values.pop(old)
            values |= {new: value} if new else {}

    return rename


def migrated(entries: Sequence[dict[str, Any]], stored: Setup, today: Setup) -> list[dict[str, Any]]:
    """A log's entries as today's rules would store them. A tracker that has kept its label needs no migration."""
    old, new = stored.info.trackers, today.info.trackers
    added = {label: name for name, label in new.items() if name not in old}
    renamings = [rename_tracker(name, added[old[name]]) for name in old.keys() - new.keys() if old[name] in added]
    found, due = [], renamings
    for entry in entries:
        if entry["entry"] == "checkpoint":
            due = [*mission_of(today).game.migrations[entry.get("rules", 1) - 1 :], *renamings]
        found.append(entry := deepcopy(entry) if due else entry)
        for migrate in due:
            migrate(entry.get("world") or entry.get("changes") or {})
    return found
