"""The command that plays the opponent's turn in a position."""

import json
from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.screen import Screen, warn
from opfor.app.service.turn import play_turn
from opfor.engine.content.catalogue import games


def _read_rolls(ctx: click.Context, param: click.Parameter, text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if odd := [face for face in faces if not (face.isascii() and face.isdigit() and 1 <= int(face[:3]) <= 20)]:
        raise click.BadParameter(f"{odd[0]!r} is not the face of a die. Write them as 4,1,6.")
    return list(map(int, faces))


@click.command()
@click.argument("position", type=options.FILE, required=False)
@click.option("--rolls", default="", callback=_read_rolls, metavar="4,1,6", help="Dice, in the order they are needed.")
@options.seed
@options.policy
@click.option("--why", "explain", is_flag=True, help="Also show the branches that were tried.")
@options.as_json
def turn(position: Path | None, rolls: list[int], seed: int, policy: str, explain: bool, as_json: bool) -> None:
    """Say what the enemy does now in a position, and why. With no file, in a bundled example."""
    example = next(path for game in games().values() for path in game.folder.glob("positions/*.toml"))
    played = play_turn(position or example, policy=policy, seed=seed, rolls=rolls)
    for fault in played.faults:
        warn(fault)
    if as_json:
        click.echo(json.dumps({"mission": played.before.setup.info.id, "orders": played.orders}, indent=2))
        return
    screen = Screen()
    screen.title(played.before.setup.info.title)
    screen.board(played.after, played.passages)
    screen.story(played.passages, played.before, explain=explain)
