"""Positions: a board and its figures in a file, from which the opponent plays one turn."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from opfor.engine.catalogue import find_mission
from opfor.engine.corrections import shifted
from opfor.engine.data import Fact, Field
from opfor.engine.draft import Draft
from opfor.engine.events import Warned
from opfor.engine.owner import owner_facts
from opfor.engine.setups import Mode
from opfor.engine.state import State, Step
from opfor.engine.trackers import TURN, Flag
from opfor.engine.world import NEUTRAL, Figure, World
from opfor.maps.errors import InputError, located, pick, unknown
from opfor.maps.files import check_format, read_toml
from opfor.maps.loading import board_in

_KEYS = ("mission", "board", "figure", "rules", "flags", "side", "format")
_FIGURE_KEYS = ("id", "type", "at", "facing", "name", "entry", "wounds", "covers")


def load_position(path: str | Path) -> State:
    """The state in which the opponent is about to act. Raises `InputError` for a bad file."""
    path = Path(path)
    document = read_toml(path)
    with located(path):
        check_format(document)
        if "mission" not in document:
            stray = [key for key in document if key not in _KEYS]
            raise unknown("key", stray[0], _KEYS) if stray else InputError("'mission' is missing.")
        with located("mission"):
            mission = find_mission(_text(document["mission"]))
        with located("side"):
            mission = mission.played_as(_text(document["side"]) if "side" in document else None)
        settable = [name for name, tracker in mission.rules.trackers.items() if tracker.label]
        document = {pick("key", key, [*_KEYS, *settable]): value for key, value in document.items()}
        facts: dict[str, Fact] = mission.data.read_overrides({"rules": document.get("rules", {})})
        board = board_in(document, path)
    setup = mission.setup(Mode.POSITION, boards=[board], facts=owner_facts(mission) | facts)
    with located(path):
        world = World.blank(setup)
        # The figures come first, since a tracker may name them.
        world = World(setup, world.data, _figures(world, document), world.values, world.closed)
        world = World(setup, world.data, world.figures, _values(world, document), world.closed)
        written, world = world, settled(world)
        _check_overlaps(world)
    moved = (shifted(world, world.figures[figure.id], figure.at or "") for figure in written.on_board())
    return State(world, (Step(mission.game.opponent_turn), *(Step(_warn, (text,)) for text in moved if text)))


def _warn(draft: Draft, text: str) -> None:
    draft.emit(Warned(text))


def settled(world: World) -> World:
    """With each figure set down by its game's rules: vehicles and the like first, since others may ride in them."""
    for figure in sorted(world.on_board(), key=lambda figure: figure.side != NEUTRAL):
        figures = {**world.figures, figure.id: world.setup.mission.game.settled(world, figure)}
        world = World(world.setup, world.data, figures, world.values, world.closed)
    return world


def _check_overlaps(world: World) -> None:
    for figure in () if world.board.shared else world.on_board():
        if shared := [(other, at) for at in figure.covers for other in world.at(at) if other is not figure]:
            raise InputError(f"figure {figure.id}: its base covers {shared[0][1]}, where {shared[0][0].id} is.")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"should be text in quotes (found {value!r:.60}).")
    return value.strip()


def _list(value: object, of: type) -> list[Any]:
    if not isinstance(value, list) or not all(isinstance(item, of) for item in value):
        raise InputError("should be a list of names." if of is str else "each should be a [[figure]] table.")
    return value


def _values(world: World, document: Mapping[str, Any]) -> dict[str, Any]:
    trackers, values = world.rules.trackers, {**world.values, TURN.name: 1}
    for name in document.keys() & trackers.keys():
        with located(name):
            values[name] = trackers[name].read(document[name], world)
    with located("flags"):
        flags = [name for name, tracker in trackers.items() if isinstance(tracker, Flag)]
        return values | {pick("flag", name, flags): True for name in _list(document.get("flags", []), str)}


def _figures(world: World, document: Mapping[str, Any]) -> dict[str, Figure]:
    with located("figure"):
        tables = _list(document.get("figure", []), dict)
    figures: dict[str, Figure] = {}
    for number, table in enumerate(tables, 1):
        with located(f"figure {number}" + (f" ({table['id']})" if "id" in table else "")):
            figure = _figure(world, table)
            if figure.id in figures:
                raise InputError("another figure has the same id.")
            for other in figures.values():
                underfoot = {*figure.marks, *other.marks} & {*world.setup.sheet.underfoot}
                if figure.at and other.at == figure.at and not (underfoot or world.board.shared):
                    raise InputError(f"at: {other.id} is already on {figure.at}.")
            figures[figure.id] = figure
    return figures


def _figure(world: World, table: Mapping[str, Any]) -> Figure:
    data, board, sheet = world.data, world.board, world.setup.sheet
    stat_names = data.field_names("type")
    readers: dict[str, Any] = {
        "id": lambda value: _id(_text(value)),
        "type": lambda value: data.find("type", _text(value)),
        "at": lambda value: board.locate(_text(value)),
        "facing": lambda value: board.read_facing(_text(value)),
        "name": _text,
        "side": lambda value: pick("side", _text(value), [sheet.player, sheet.opponent]),
        "entry": lambda value: board.entry(_text(value)),
        "covers": lambda value: tuple(map(board.locate, _list(value, str))),
        "wounds": Field("wounds").check,
        **{stat: data.field(f"type.{stat}").check for stat in stat_names},
        **{mark: Field(mark, "count").check for mark in sheet.marks},
    }
    read = {}
    for written, value in table.items():
        key = pick("key", written, readers)
        with located(key):
            read[key] = readers[key](value)
    pose = ("at", "facing") if world.facings else ("at",)
    for key in ("id", "type", *(() if "entry" in read and "at" not in read else pose)):
        if key not in read:
            raise InputError(f"{key!r} is missing.")
    names: dict[str, Any] = {member.id: member.name for member in world.setup.mission.force}
    return Figure(
        **{"name": names.get(read["id"], "")} | {key: read[key] for key in _FIGURE_KEYS if key in read},
        side=read.get("side", data[f"type.{read['type']}.side"]),
        stats={stat: read[stat] for stat in stat_names if stat in read},
        marks={mark: read[mark] for mark in sheet.marks if read.get(mark)},
    )


def _id(text: str) -> str:
    if len(text.split()) != 1 or ";" in text:
        raise InputError(f"{text!r} should be one word, such as z1.")
    return text
