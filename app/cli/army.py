"""`opfor army`: showing and saving army lists, and refreshing the profiles that they are read by."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.screen import Screen, warn
from opfor.app.service.armies import armies_of, text_or_file
from opfor.app.storage import armies as storage
from opfor.engine.content.armies import FOLDER, Armies, Army
from opfor.engine.content.owner import home
from opfor.maps.errors import InputError


@click.command()
@click.argument("words", metavar="[CODE]", nargs=-1)
@click.option("--save", "name", metavar="NAME", help="Keep the list under this name.")
@click.option("--like", "likes", multiple=True, metavar="ENTRY=PROFILE", help="A profile for an unknown entry.")
@click.option("--points", type=click.IntRange(1, 1000), help="The limit.  [default: the list's own, or else 300]")
@click.option("--seed", type=int, default=0, help="Another seed builds another list of a faction.")
@click.option("--refresh", type=options.FILE, metavar="FOLDER", help="Read newer profiles from Infinity Army's files.")
@click.option(
    "--to", type=options.FILE, callback=options.ending_in(".gz"), help="With --refresh: only write the table here."
)
@click.option("--bundled", is_flag=True, help="Go back to the profiles that come with OpFor.")
@options.as_json
def army(
    words: Sequence[str],
    name: str | None,
    likes: Sequence[str],
    points: int | None,
    seed: int,
    refresh: Path | None,
    to: Path | None,
    bundled: bool,
    as_json: bool,
) -> None:
    """Show an Infinity army list, or list those that you have saved.

    CODE is an army code, a link that holds one, a file, the name of a saved list, or a faction for OpFor to build a
    list of.
    """
    armies, text = armies_of(), " ".join(words)
    if to and not refresh:
        raise InputError("--to goes with --refresh.")
    if not text and (name is not None or likes or points):
        raise InputError("give the list too: a code, a link, a file, a saved list or a faction.")
    if refresh or bundled:
        if text or (refresh and bundled):
            raise InputError("give only one of: a list, --refresh, --bundled.")
        storage.refresh(armies, refresh, to) if refresh else storage.use_the_bundled_table(armies)
        Screen().say(f"Wrote {to}." if to else armies.table_credit())
    elif not text:
        _list_saved(armies, as_json)
    else:
        if not all("=" in like for like in likes):
            raise InputError("--like: write it as ENTRY=PROFILE, as in: --like '1762-1-9=fusilier hmg'")
        profiles = {entry.strip(): profile for entry, _, profile in (like.partition("=") for like in likes)}
        found = armies.find(text_or_file(armies, text), points or 0, seed, profiles)
        saved_as = None if name is None else storage.save(armies, found, name)
        click.echo(json.dumps(found.fields, indent=2)) if as_json else _show(armies, found)
        if saved_as:
            click.echo(f"Saved. To field it: opfor play MISSION --army {saved_as}", err=as_json)


def _show(armies: Armies, army: Army) -> None:
    screen = Screen()
    screen.title(army.name)
    screen.say(f"{army.summary}.")
    for title, entries in army.groups.items():
        screen.say()
        screen.say(title, "bold underline")
        for name, cost, profiles in entries:
            screen.say(f"{name}: {cost}" if cost else name, "bold", indent=2)
            for profile in profiles.splitlines():
                screen.say(profile, indent=4)
    screen.say()
    for warning in army.warnings:
        screen.say(f"Warning: {warning}", "yellow")
    for note in army.notes:
        screen.say(note)
    screen.say(f"{armies.table_credit()} [public]", "dim")


def _list_saved(armies: Armies, as_json: bool) -> None:
    screen, saved = Screen(), dict[str, Army]()
    for name, read in armies.saved().items():
        try:
            saved[name] = read()
        except InputError as error:
            warn(error)
    if as_json:
        click.echo(json.dumps([{**army.fields, "name": name} for name, army in saved.items()], indent=2))
        return
    if saved:
        screen.table([(name, army.summary) for name, army in saved.items()])
    else:
        screen.say("You have saved no list yet. To save one: opfor army CODE --save NAME")
    screen.say(f"Lists are kept in {home() / FOLDER}.", "dim")
    screen.say(f"OpFor builds lists of: {', '.join(armies.factions())}.", "dim")
