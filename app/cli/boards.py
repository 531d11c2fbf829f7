"""The commands for boards."""

import json
import os
from contextlib import nullcontext
from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.screen import Screen
from opfor.app.service.positions import load_turn
from opfor.app.service.setups import prepare_by_name
from opfor.app.storage.disk import editing, write_whole
from opfor.engine.content.board_checks import faults, unreachable
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import mission_of
from opfor.engine.content.owner import own_file
from opfor.engine.content.paths import is_taken
from opfor.engine.core import World
from opfor.engine.core.world import MAP
from opfor.engine.record.changes import apply_changes
from opfor.maps.board import Board
from opfor.maps.drawing.svg import board_svg
from opfor.maps.errors import InputError
from opfor.maps.formats.files import read_toml
from opfor.maps.formats.importing import import_map
from opfor.maps.formats.loading import FOREIGN, board_toml, load_board
from opfor.maps.formats.tiled import Solids
from opfor.maps.grid.board import GridBoard

_source = click.argument("source", metavar="FILE|MISSION")
_number = click.option("--map", "number", type=click.IntRange(1), help="Which of a mission's maps.")


@click.group("map")
def map_() -> None:
    """Show, check and import boards; ask for a route or a sight line."""


def _open(source: str, number: int | None) -> list[tuple[Board, World | None]]:
    """The boards of a mission, or the one in a file, each with its world if it has one."""
    path = Path(source)
    if path.suffix.lower() == ".toml" and "mission" in read_toml(path):
        return [((world := load_turn(path).world).board, world)]
    if path.suffix or os.path.isfile(path):  # noqa: PTH113 - `Path.is_file` raises on a very long name
        return [(load_board(path), None)]
    setup = prepare_by_name(source)
    if number and number > len(setup.boards):
        raise InputError(f"{setup.info.title} has no map {number}.")
    return [
        (board, apply_changes(World.blank(setup), {"values": {"map": index}, "closed": board.closed}))
        for index, board in enumerate(setup.boards)
        if number in (None, index + 1)
    ]


@map_.command()
@_source
@_number
@click.option("--svg", type=options.FILE, callback=options.svg_name, help="Write it to this file as SVG instead.")
def show(source: str, number: int | None, svg: Path | None) -> None:
    """Draw a mission's boards, a position, or a board in any format."""
    screen, opened = Screen(), _open(source, number)
    if svg:
        write_whole(svg, board_svg(opened[0][0]))
        screen.say(f"Wrote {svg}.")
    for board, world in () if svg else opened:
        if world is None:
            screen.bare_board(board)
            continue
        if not world.figures:
            mission = mission_of(world)
            screen.title(f"{mission.title}, map {world[MAP] + 1}: {board.name} ({mission.source_of(board)})")
        screen.board(world)
        screen.places(board, world.setup.info)


@map_.command()
@_source
@click.option("--mission", metavar="MISSION", help="Also check that it has what this mission needs.")
@_number
def check(source: str, mission: str | None, number: int | None) -> None:
    """Check that a board reads, and that its places can be reached. Exits with 1 if it finds a fault."""
    screen, sound = Screen(), True
    for board, _ in _open(source, number):
        found = faults(find_mission(mission), number or 1, board) if mission else unreachable(board)
        counts = f"{len(board.graph)} {board.noun}s, {len(board.doors)} doors, {len(board.places)} places"
        counts = f"{len(board.graph)} corners to go round, {len(board.doors)} gates" if board.free else counts
        screen.say(f"{board.name}: {counts}. {' '.join(found) or 'No fault found.'}")
        sound &= not found
    click.get_current_context().exit(0 if sound else 1)


@map_.command()
@_source
@click.argument("origin")
@click.argument("target")
@click.option("--moves", type=click.Choice(["octile", "orthogonal"]), default="octile", show_default=True)
@_number
@options.as_json
def route(source: str, origin: str, target: str, moves: str, number: int | None, as_json: bool) -> None:
    """Give a shortest route between two squares, zones or points, through any doors."""
    found = _open(source, number)[0][0].route(origin, target, moves)
    if as_json:
        click.echo(json.dumps({"cost": found and found.cost, "route": found and found.locations}))
    else:
        click.echo(f"{found.cost:g}: {' '.join(found.locations)}" if found else "There is no route.")


@map_.command()
@_source
@click.argument("origin")
@click.argument("target")
@_number
@options.as_json
def sight(source: str, origin: str, target: str, number: int | None, as_json: bool) -> None:
    """Say whether walls and closed doors leave a line between two squares or zones."""
    board = _open(source, number)[0][0]
    one, other = board.locate(origin), board.locate(target)
    sees = board.sees(one, other)
    reach = {"range": board.distance(one, other)} if board.shared else {}
    words = f"{one} {'sees' if sees else 'does not see'} {other}" + "".join(f", at range {n}" for n in reach.values())
    click.echo(json.dumps({"sees": sees, **reach}) if as_json else f"{words}.")


@map_.command("import")
@click.argument("file", type=options.FILE)
@click.option("-o", "--output", type=options.FILE, help="Where to write the board.  [default: standard output]")
@click.option(
    "--layer", "layers", multiple=True, help="A Tiled layer whose tiles or shapes are solid. May be repeated."
)
@click.option("--property", "flag", default="", help="A Tiled property or class that means solid.")
@click.option("--shapes", is_flag=True, help="Take the Tiled tiles that have collision shapes as solid.")
@click.option("--floor", default="", help="A Tiled layer whose empty squares are solid.")
@click.option("--keep", is_flag=True, help="Put it among your boards, where the editor offers it.")
def import_(
    file: Path, output: Path | None, layers: tuple[str, ...], flag: str, shapes: bool, floor: str, keep: bool
) -> None:
    """Make a board file from a Tiled, Universal VTT or Moving AI map, and say what was approximated."""
    solids = Solids(layers, flag, floor, shapes)
    board, notes = import_map(file, solids) if file.suffix.lower() in FOREIGN else (load_board(file), [])
    text = board_toml(board.to_dict())
    with editing() if keep else nullcontext():
        targets = [path for path in (output, own_file("boards", board.name) if keep else None) if path]
        if taken := [path for path in targets if is_taken(path)]:
            raise InputError(f"{taken[0]}: already exists. Give another name, or delete it first.")
        for path in targets:
            write_whole(path, text)
    if not targets:
        click.echo(text, nl=False)
    for line in (_summary(board), *notes, *(f"Wrote {path}." for path in targets)):
        Screen().complain(line)


def _summary(board: Board) -> str:
    if not isinstance(board, GridBoard):
        return f"{len(board.graph)} {board.noun}s, {len(board.doors)} doors."
    windows = f", {len(board.windows)} windows" if board.windows else ""
    return f"{board.width} by {board.height} squares, {len(board.walls)} thin walls, {len(board.doors)} doors{windows}."
