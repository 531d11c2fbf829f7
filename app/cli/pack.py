"""The commands for the owner's own boards, numbers and missions."""

import json
from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.screen import Screen, warn
from opfor.app.service.narration import counted
from opfor.app.storage import packs
from opfor.app.storage.disk import write_new, write_whole
from opfor.app.storage.schemas import schemas
from opfor.engine.content.owner import home
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import read_bytes


@click.group(invoke_without_command=True)
def pack() -> None:
    """List, export and import your boards, numbers, missions and trees."""
    if click.get_current_context().invoked_subcommand is None:
        screen, found = Screen(), packs.survey()
        screen.say(f"In {home()}:")
        for name in found.files or ["nothing yet" if not found.left_out else "nothing that can be used"]:
            screen.say(name, indent=2)
        for problem in found.left_out + found.warnings:
            warn(problem)


@pack.command("export")
@click.argument("file", type=options.FILE)
def export(file: Path) -> None:
    """Write them all as one file to share. Saves stay out of it."""
    screen, found = Screen(), packs.survey()
    write_new(file, packs.export_pack(found))
    for problem in found.left_out:
        screen.complain(f"Left out: {problem}")
    screen.say(f"Wrote {file}, with {counted(len(found.files), 'file')}.")


@pack.command("import")
@click.argument("file", type=options.FILE)
@click.option("--replace", is_flag=True, help="Let it change files that you already have. Copies are kept.")
@click.option("--game", help="The game that stat lines are for.  [default: the one that has those models]")
def import_(file: Path, replace: bool, game: str | None) -> None:
    """Take in a pack, a mission's TOML file, or a spreadsheet of stat lines. If any is wrong, nothing changes."""
    raw = read_bytes(file, packs.size_limit(file.name))
    with located(file):
        try:
            done = packs.import_file(raw, file.name, replace=replace, game=game)
        except packs.PackClash as clash:
            raise InputError(f"{clash} With --replace it does, and keeps a copy of each.") from None
    for line in done:
        Screen().say(line)


@pack.command("schemas")
@click.argument("folder", type=options.FILE)
def write_schemas(folder: Path) -> None:
    """Write a JSON Schema for each kind of file."""
    for name, schema in schemas().items():
        write_whole(path := folder / f"{name}.schema.json", json.dumps(schema, indent=2) + "\n")
        click.echo(path)
