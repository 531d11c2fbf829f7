"""Reading a position: the table at one moment of a mission, in a file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.content.overrides import Settings, read_overrides, read_settings
from opfor.engine.content.owner import owner_facts
from opfor.engine.core import Draft, Figure, Mode, Setup, World, later
from opfor.engine.core.data import Fact, Field
from opfor.engine.core.events import Warned
from opfor.engine.core.figures import DEAD, EXITED, MARK_NAMES, NEUTRAL
from opfor.engine.core.state import State
from opfor.engine.core.trackers import RESUME_AT, TURN, Flag
from opfor.engine.core.world import IN_PLAY, MAP
from opfor.engine.tactics.corrections import shift_warning
from opfor.engine.tactics.positions import END, GOES_FIRST, START, a_figure, a_side, is_note
from opfor.maps.board import Board
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import check_format, read_toml
from opfor.maps.formats.loading import board_in, load_board
from opfor.maps.names import pick, slug, unknown

_KEYS = (
    *("mission", "board", "figure", "rules", "flags", "side", "format"),
    *("map", "phase", "first", "doors", "in_play", "notes", "numbers"),
)
FIGURE_KEYS = ("id", "type", "name", "side", "at", "covers", "facing", "entry", "gone", "wounds", "card", "marks")


class Position(NamedTuple):
    """A position that has been read, but not yet laid out on a board."""

    mission: Mission
    table: Mapping[str, Any]
    """What it says is on the table: the file's keys, properly spelt, without its board and its numbers."""
    facts: Mapping[str, Fact] = {}
    board: Board | None = None
    """None if it is on the mission's own board."""

    def all_facts(self, settings: Settings = ()) -> dict[str, Fact]:
        """The owner's numbers, then the position's, then the `settings`."""
        own = owner_facts(self.mission)
        return own | dict(self.facts) | read_settings(self.mission.data.with_facts(own), settings)

    def map_index(self, facts: Mapping[str, Fact]) -> int:
        """Which of the mission's maps it is on, from 0, given the numbers in force."""
        chosen = facts.get(f"rules.{self.mission.game.map_setting}")
        with located("map"):
            maps = Field("it", low=1, high=len(self.mission.boards))
            return int(maps.check(self.table.get("map", chosen.value if chosen else 1))) - 1


def load_position(
    path: str | Path, *, side: str | None = None, board: str | Path | Board | None = None, settings: Settings = ()
) -> State:
    """The state in which the opponent is about to act. Raises `InputError` for a bad file, or one with no board.

    `side`, `board` and `settings` replace the file's own.
    """
    position = read_position(path, side, board)
    if not position.board:
        raise InputError(f"{path}: has no [board] table.")
    setup = one_turn_setup(position, position.board, settings)
    with located(path):
        return opponent_to_act(*lay_out(position, setup))


def one_turn_setup(position: Position, board: Board, settings: Settings = ()) -> Setup:
    """The set-up for one turn of the opponent's, which needs no other map and only the places that its rules use."""
    facts = position.all_facts(settings)
    return position.mission.setup(Mode.POSITION, boards=[board] * len(position.mission.boards), facts=facts)


def opponent_to_act(world: World, warnings: Sequence[str] = ()) -> State:
    told = (later(Draft.emit, Warned(text)) for text in warnings)
    return State(world, (later(mission_of(world).game.opponent_turn), *told))


def read_position(path: str | Path, side: str | None = None, board: str | Path | Board | None = None) -> Position:
    """The position in a file. `side` and `board` replace its own. Raises `InputError` for a bad file."""
    document = read_toml(path := Path(path))
    given = board if isinstance(board, Board) else load_board(board) if board else None
    with located(path):
        position = parse_position(document, side)
        if given or (key := next((key for key in document if slug(key) == "board"), None)) is None:
            return position._replace(board=given)
        return position._replace(board=board_in({"board": document[key]}, path))


def parse_position(document: Mapping[str, Any], side: str | None = None) -> Position:
    """The position in a file's TOML, without any board that it gives."""
    check_format(document)
    if "mission" not in document:
        stray = [key for key in document if key not in _KEYS]
        raise unknown("key", stray[0], _KEYS) if stray else InputError("'mission' is missing.")
    with located("mission"):
        mission = find_mission(_text(document["mission"]))
    document = mission.game.complete_position(document)
    settable = [name for name, tracker in mission.rules.trackers.items() if tracker.label]
    table = {pick("key", key, [*_KEYS, *settable]): value for key, value in document.items()}
    with located("side"):
        mission = mission.played_as(side or (_text(table["side"]) if "side" in table else None))
    data = mission.data.with_facts(owner_facts(mission))
    with located("numbers"):
        facts = read_overrides(data, _table(table.pop("numbers", {})))
    facts |= read_overrides(data, {"rules": table.pop("rules", {})})
    table.pop("board", None)
    return Position(mission, table, facts)


def lay_out(position: Position, setup: Setup) -> tuple[World, list[str]]:
    """A world with just what a position says, and a warning for each figure that could not stand just there."""
    table, index = position.table, position.map_index(setup.data.facts)
    values = {"real": setup.real, TURN.name: 1} | ({MAP.name: index} if index else {})
    world = World(setup, setup.data, {}, values, _closed(setup.boards[index], table))
    # The figures come first, since a tracker may name them.
    world = world.with_figures(_figures(world, table))
    world = world.with_values(_values(world, table) | _stage(world, table) | _notes(world, table))
    written, world = world, _without_struck_marks(with_placement_rules(world), table)
    _check_overlaps(world)
    moved = (shift_warning(world, world.figures[figure.id], figure.location) for figure in written.on_board())
    return world, list(filter(None, moved))


def with_placement_rules(world: World) -> World:
    """The world with each figure placed by its game's rules. Vehicles come first, since others may ride in them."""
    for figure in sorted(world.on_board(), key=lambda figure: figure.side != NEUTRAL):
        for adjust in world.rules.placements:
            figure = adjust(world, figure)
        world = world.with_figures({figure.id: figure})
    return world


def _without_struck_marks(world: World, document: Mapping[str, Any]) -> World:
    """A mark that a figure's `marks` give as 0 is one that placing it must not add."""
    for figure, written in zip(list(world.figures.values()), document.get("figure", ()), strict=True):
        struck = {mark for mark, count in _marks(written.get("marks", {})).items() if not count}
        kept = {mark: count for mark, count in figure.marks.items() if mark not in struck}
        world = world.with_figures({figure.id: figure._replace(marks=kept)})
    return world


def _check_overlaps(world: World) -> None:
    for figure in () if world.board.shared else world.on_board():
        if shared := [(other, at) for at in figure.covers for other in world.at(at) if other is not figure]:
            raise InputError(f"figure {figure.id}: its base covers {shared[0][1]}, where {shared[0][0].id} is.")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"should be text in quotes (found {value!r:.60}).")
    return value.strip()


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError("should be a table.")
    return value


def _list(value: object, of: type, name: str = "figure") -> list[Any]:
    if not isinstance(value, list) or not all(isinstance(item, of) for item in value):
        raise InputError("should be a list of names." if of is str else f"each should be a [[{name}]] table.")
    return value


def _closed(board: Board, document: Mapping[str, Any]) -> frozenset[str]:
    closed = board.closed
    names = {"-".join(door.between[::way]): name for name, door in board.doors.items() for way in (1, -1)}
    names |= {name: name for name in board.doors}
    with located("doors"):
        for written, state in _table(document.get("doors", {})).items():
            door = names[pick("door", written, names)]
            with located(written):
                is_closed = pick("state", _text(state), ("open", "closed")) == "closed"
            closed = closed | {door} if is_closed else closed - {door}
    return closed


def _values(world: World, document: Mapping[str, Any]) -> dict[str, Any]:
    trackers, values = world.rules.trackers, dict[str, Any]()
    for name in (name for name in document if name in trackers and name not in _KEYS):
        with located(name):
            values[name] = trackers[name].read(document[name], world)
    if "in_play" in document:
        with located("in_play"):
            values[IN_PLAY.name] = tuple(_card(world, table) for table in _list(document["in_play"], dict, "in_play"))
    with located("flags"):
        flags = [name for name, tracker in trackers.items() if isinstance(tracker, Flag)]
        return values | {pick("flag", name, flags): True for name in _list(document.get("flags", []), str)}


def _card(world: World, written: Mapping[str, Any]) -> tuple[str, str, bool]:
    table = {pick("key", key, ("card", "on", "by_hand")): value for key, value in written.items()}
    if "card" not in table:
        raise InputError("'card' is missing.")
    on = a_figure(table["on"], world) if "on" in table else ""
    by_hand = Field("by_hand", "switch").check(table.get("by_hand", False))
    return world.data.find("card", _text(table["card"])), on, not by_hand


def stages(mission: Mission) -> list[str]:
    """What a position's `phase` may be."""
    return [START, *mission.game.stages, mission.info.player, mission.info.opponent, END]


def _stage(world: World, document: Mapping[str, Any]) -> dict[str, str]:
    values = {}
    if "phase" in document:
        with located("phase"):
            values[RESUME_AT.name] = pick("phase", _text(document["phase"]), stages(mission_of(world)))
    if "first" in document:
        with located("first"):
            values[GOES_FIRST.name] = a_side(document["first"], world)
    return values


def _notes(world: World, document: Mapping[str, Any]) -> dict[str, Any]:
    notes, values = {name: note for name, note in world.rules.trackers.items() if is_note(note)}, {}
    with located("notes"):
        for written, value in _table(document.get("notes", {})).items():
            with located(name := pick("note", written, notes)):
                values[name] = notes[name].read(value, world)
    return values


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
    stat_names = [stat for stat in data.field_names("type") if stat not in FIGURE_KEYS]
    readers: dict[str, Any] = {
        "id": lambda value: _id(_text(value)),
        "type": lambda value: data.find("type", _text(value)),
        "at": lambda value: board.locate(_text(value)),
        "facing": lambda value: board.read_facing(_text(value)),
        "name": _text,
        "side": lambda value: pick("side", _text(value), [info.player, info.opponent, NEUTRAL]),
        "gone": lambda value: pick("word", _text(value), [DEAD, EXITED, *mission_of(world).game.absences]),
        "card": lambda value: data.find("type", _text(value)),
        "marks": _marks,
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
    pose = ("at", "facing") if world.facings and not ("type" in read and _is_marker(world, read["type"])) else ("at",)
    if "gone" in read and (clash := next((key for key in ("at", "entry") if key in read), None)):
        raise InputError(f"it is {read['gone']}, so it can have no {clash!r}.")
    for key in ("id", "type", *(() if read.keys() & {"entry", "gone"} and "at" not in read else pose)):
        if key not in read:
            raise InputError(f"{key!r} is missing.")
    names = {member.id: member.name for member in mission_of(world).force}
    figure = world.new_figure(read.pop("type"), name=names.get(read["id"], ""))
    if "gone" in read and read.get("side", figure.side) == info.player and read["gone"] != DEAD:
        figure = figure._replace(name=figure.name or world.title(figure))  # or the next turn would forget it
    stats = {**figure.stats, **{stat: read[stat] for stat in (*stat_names, "card") if stat in read}}
    marks = {mark: read[mark] for mark in info.marks if mark in read} | read.pop("marks", {})
    fields = {key: read[key] for key in FIGURE_KEYS if key in read and key != "card"}
    return figure._replace(**fields, stats=stats, marks={mark: count for mark, count in marks.items() if count})


def _is_marker(world: World, kind: str) -> bool:
    """True for a type of figure that needs no facing."""
    return bool(world.data[f"type.{kind}.side"] == NEUTRAL or kind in mission_of(world).spec.without_facing)


def _marks(value: object) -> dict[str, int]:
    marks = {pick("mark", name, sorted(MARK_NAMES)): count for name, count in _table(value).items()}
    return {mark: Field(mark, "count", low=-999, high=999).check(count) for mark, count in marks.items()}


def _id(text: str) -> str:
    if len(text.split()) != 1 or ";" in text:
        raise InputError(f"{text!r} should be one word, such as z1.")
    return text
