"""Writing a world as a position."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from opfor.engine.content.mission import mission_of
from opfor.engine.content.positions import FIGURE_KEYS, with_placement_rules
from opfor.engine.core import YOURS, Figure, World
from opfor.engine.core.data import Data
from opfor.engine.core.trackers import REAL, RESUME_AT, TURN
from opfor.engine.core.world import IN_PLAY, MAP
from opfor.engine.tactics.positions import GOES_FIRST, is_note
from opfor.maps.board import Board
from opfor.maps.errors import InputError
from opfor.maps.formats.loading import board_toml


def position_toml(world: World, usual: Data, board: Board | None = None) -> str:
    """The text of a position with all that a world holds, so take its secrets out first.

    It has those of the player's numbers that are not the `usual` ones, and the `board` if one is given.
    """
    import tomlkit

    mission, info = mission_of(world), world.setup.info
    trackers = [world.rules.trackers[name] for name in sorted(world.values.keys() & world.rules.trackers.keys())]
    document: dict[str, Any] = {"mission": info.id, **({"side": info.player} if len(mission.sides) > 1 else {})}
    document |= {"map": world[MAP] + 1} if len(mission.boards) > 1 else {}
    document[TURN.name] = world.turn
    document |= {
        key: world[tracker] for key, tracker in (("phase", RESUME_AT), ("first", GOES_FIRST)) if world[tracker]
    }
    document |= {t.name: _readable(world, t) for t in trackers if t.label and t not in (TURN, REAL)}
    numbers = _numbers(world.data, usual)
    toggled, placed = sorted(world.closed ^ world.board.closed), with_placement_rules(world).figures
    tables = {
        "rules": numbers.pop("rules", {}),
        "numbers": numbers,
        "doors": {door: "closed" if door in world.closed else "open" for door in toggled},
        "notes": {t.name: _readable(world, t) for t in trackers if is_note(t)},
        "in_play": [_card(world, *played) for played in world[IN_PLAY]],
        "figure": [_figure(world, figure, placed[figure.id]) for figure in world.figures.values()],
    }
    text: str = tomlkit.dumps(document | {key: table for key, table in tables.items() if table})
    if not board:
        return text
    own_file = board_toml(board.to_dict())  # whose `format` would here be a key of the last figure's
    return f"{text}\n{own_file[own_file.index('[board') :]}"


def _readable(world: World, tracker: Any) -> Any:
    """A tracker's value, without any item of a list that could not be read back, such as a figure that is gone."""
    if isinstance(value := _plain(world[tracker]), Mapping):
        return {key: _inline(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    items = []
    for item in value:
        with suppress(InputError):
            items += [item] * len(tracker.read([item], world))
    return items


def _inline(value: Any) -> Any:
    """A value with each of its tables on one line."""
    import tomlkit

    if not isinstance(value, Mapping):
        return _plain(value)
    table = tomlkit.inline_table()
    table.update({key: _inline(item) for key, item in value.items() if item is not None})
    return table


def _plain(value: Any) -> Any:
    return [*map(_plain, value)] if isinstance(value, tuple | list) else value


def _numbers(data: Data, usual: Data) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for key, fact in data.facts.items():
        section, *entry, name = key.split(".")
        is_known = f"{section}.{name}" in usual.fields and usual.under(key.rpartition(".")[0])
        if fact.source is YOURS and is_known and fact != usual.facts.get(key):
            table = tables.setdefault(section, {})
            (table.setdefault(entry[0], {}) if entry else table)[name] = _plain(fact.value)
    return tables


def _card(world: World, card: str, on: str, applied: bool) -> dict[str, Any]:
    return {"card": card} | ({"on": on} if on else {}) | ({} if applied else {"by_hand": True})


def _figure(world: World, figure: Figure, placed: Figure) -> Mapping[str, Any]:
    """A figure's table. `placed` is the figure as the rules would adjust it on being read."""
    import tomlkit

    usual, stat_names = world.new_figure(kind := world.kind(figure)), world.data.field_names("type")
    changed = {key: value for key, value in figure._asdict().items() if value != getattr(usual, key)}
    stats = {stat: value for stat, value in figure.stats.items() if usual.stats.get(stat) != value}
    # A token goes by its own name, unless that is also a key's or a stat's.
    plain = world.setup.info.marks.keys() - {*FIGURE_KEYS, *stat_names}
    tokens = {mark: count for mark, count in figure.marks.items() if mark in plain and 0 < count < 100}
    marks = tomlkit.inline_table()
    marks.update({mark: figure.marks.get(mark, 0) for mark in {**figure.marks, **placed.marks} if mark not in tokens})
    table = {
        key: _plain(value) for key in FIGURE_KEYS if (value := (changed | {"type": kind, "marks": marks}).get(key))
    }
    return table | {stat: _plain(value) for stat, value in stats.items()} | tokens
