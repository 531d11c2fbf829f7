"""The commands for boards."""

from pathlib import Path

import click


@click.group("map")
def map_() -> None:
    """Show boards."""


@map_.command()
@click.argument("source", metavar="FILE|MISSION")
def show(source: str) -> None:
    """Draw a board file, a position, a Moving AI map, or a mission's bundled boards."""
    from opfor.app.cli.screen import Screen
    from opfor.engine.catalogue import find_mission
    from opfor.engine.positions import load_position
    from opfor.engine.world import World
    from opfor.maps.files import read_toml
    from opfor.maps.loading import load_board

    screen, path = Screen(), Path(source)
    if not path.suffix and not path.is_file():
        setup = find_mission(source).setup()
        for index, board in enumerate(setup.boards):
            screen.title(f"{setup.sheet.title}, map {index + 1}: {board.name} (stand-in)")
            screen.board(World.blank(setup).changed({"values": {"map": index}, "closed": board.closed}))
            screen.places(board, setup.sheet)
    elif path.suffix.lower() == ".toml" and "mission" in read_toml(path):
        screen.board(world := load_position(path).world)
        screen.places(world.board, world.setup.sheet)
    else:
        screen.bare_board(load_board(path))
