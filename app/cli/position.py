"""The command that prints a saved game as a position."""

from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.screen import warn
from opfor.app.service import positions
from opfor.app.service.errors import explaining_failure
from opfor.engine.record.reading import read_log
from opfor.maps.errors import located


@click.command()
@click.argument("path", metavar="LOG", type=options.FILE)
@click.option("--turn", type=click.IntRange(1), help="The board at your first decision in this turn.  [default: now]")
@explaining_failure()
def position(path: Path, turn: int | None) -> None:
    """Print a saved game as a position, without its secrets. 'opfor play' and 'opfor turn' read it."""
    log, torn, damage, *_ = read_log(path)
    if damage or torn:
        warn(f"{path}: {damage or 'the last line was cut off, and is left out.'}")
    with located(path):
        text = positions.from_log(log, turn)
    click.echo(text.encode(), nl=False)  # TOML is UTF-8, whatever the console's encoding
