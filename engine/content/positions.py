"""Positions: a board and its figures in a file, from which the opponent plays one turn."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import mission_of
from opfor.engine.content.overrides import Settings, read_overrides, read_settings
from opfor.engine.content.owner import owner_facts
from opfor.engine.core import Draft, Figure, Mode, World, later
from opfor.engine.core.data import Fact, Field
from opfor.engine.core.events import Warned
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.state import State
from opfor.engine.core.trackers import TURN, Flag
from opfor.engine.tactics.corrections import shift_warning
from opfor.maps.board import Board
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import check_format, read_toml
from opfor.maps.formats.loading import board_in, load_board
from opfor.maps.names import pick, unknown

_KEYS = ("mission", "board", "figure", "rules", "flags", "side", "format")
_FIGURE_KEYS = ("id", "type", "at", "facing", "name", "entry", "wounds", "covers")


def load_position(
    path: str | Path, *, side: str | None = None, board: str | Path | Board | None = None, settings: Settings = ()
) -> State:
    """The state in which the opponent is about to act. Raises `InputError` for a bad file.

    `side`, `board` and `settings` replace the file's own.
    """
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
            mission = mission.played_as(side or (_text(document["side"]) if "side" in document else None))
        settable = [name for name, tracker in mission.rules.trackers.items() if tracker.label]
        document = {pick("key", key, [*_KEYS, *settable]): value for key, value in document.items()}
        facts: dict[str, Fact] = read_overrides(mission.data, {"rules": document.get("rules", {})})
        board = board or board_in(document, path)
    facts = (own := owner_facts(mission)) | facts | read_settings(mission.data.with_facts(own), settings)
    setup = mission.setup(Mode.POSITION, boards=[board if isinstance(board, Board) else load_board(board)], facts=facts)
    with located(path):
        world = World.blank(setup)
        # The figures come first, since a tracker may name them.
        world = world.with_figures(_figures(world, document))
        world = world.with_values(_values(world, document))
        written, world = world, with_placement_rules(world)
        _check_overlaps(world)
    moved = (shift_warning(world, world.figures[figure.id], figure.location) for figure in written.on_board())
    warnings = (later(Draft.emit, Warned(text)) for text in moved if text)
    return State(world, (later(mission.game.opponent_turn), *warnings))


def with_placement_rules(world: World) -> World:
    """The world with each figure placed by its game's rules. Vehicles come first, since others may ride in them."""
    for figure in sorted(world.on_board(), key=lambda figure: figure.side != NEUTRAL):
        for adjust in world.rules.placements:
            figure = adjust(world, figure)
        world = world.with_figures({figure.id: figure})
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
                underfoot = {*figure.marks, *other.marks} & {*world.setup.info.underfoot}
                if figure.at and other.at == figure.at and not (underfoot or world.board.shared):
                    raise InputError(f"at: {other.id} is already on {figure.at}.")
            figures[figure.id] = figure
    return figures


def _figure(world: World, table: Mapping[str, Any]) -> Figure:
    data, board, info = world.data, world.board, world.setup.info
    stat_names = data.field_names("type")
    readers: dict[str, Any] = {
        "id": lambda value: _id(_text(value)),
        "type": lambda value: data.find("type", _text(value)),
        "at": lambda value: board.locate(_text(value)),
        "facing": lambda value: board.read_facing(_text(value)),
        "name": _text,
        "side": lambda value: pick("side", _text(value), [info.player, info.opponent]),
        "entry": lambda value: board.entry(_text(value)),
        "covers": lambda value: tuple(map(board.locate, _list(value, str))),
        "wounds": Field("wounds").check,
        **{stat: data.field(f"type.{stat}").check for stat in stat_names},
        **{mark: Field(mark, "count").check for mark in info.marks},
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
    names: dict[str, Any] = {member.id: member.name for member in mission_of(world).force}
    blank = world.new_figure(read["type"], name=names.get(read["id"], ""))
    return blank._replace(
        **{key: read[key] for key in (*_FIGURE_KEYS, "side") if key in read and key != "type"},
        stats={**blank.stats, **{stat: read[stat] for stat in stat_names if stat in read}},
        marks={mark: read[mark] for mark in info.marks if read.get(mark)},
    )


def _id(text: str) -> str:
    if len(text.split()) != 1 or ";" in text:
        raise InputError(f"{text!r} should be one word, such as z1.")
    return text
