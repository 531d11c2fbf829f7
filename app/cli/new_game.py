"""The command that starts a new game's package."""

from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.screen import printable, quoted
from opfor.app.scaffold import write_game


@click.command("new-game")
@click.argument("folder", type=options.FILE)
def new_game(folder: Path) -> None:
    """Write a small game that already plays, as a Python package in FOLDER. The game takes the folder's name.

    No file is ever written over. docs/new-game.md is a tutorial that goes on from here.
    """
    game = write_game(folder)
    click.echo(printable(f"Wrote the game {game} in {folder}. Install it beside OpFor, and play:"))
    click.echo(printable(f"  pip install -e {quoted(folder.absolute())}\n  opfor play {game}/escape --mode screen"))
