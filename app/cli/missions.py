"""The commands that describe missions."""

import json

import click

from opfor.app.cli import options
from opfor.app.cli.screen import Screen, warn
from opfor.app.service import armies, briefing
from opfor.app.service.setups import prepare
from opfor.engine.content import catalogue
from opfor.engine.content.catalogue import find_mission, full_title
from opfor.engine.core import Mode


@click.command()
@click.argument("game", required=False)
@options.as_json
def missions(game: str | None, as_json: bool) -> None:
    """List the missions, of every game or of one."""
    listed = [m for m in catalogue.missions(warn) if not game or m.game is catalogue.find_game(game)]
    if as_json:
        click.echo(json.dumps([{"id": m.id, "game": m.game.id, "title": m.title} for m in listed], indent=2))
        return
    Screen().table([(m.id, full_title(m), f"you are {m.info.called(m.info.player)}") for m in listed])


@click.command()
@click.argument("mission")
@options.army
@options.enemy_army
def brief(mission: str, army: str | None, enemy_army: str | None) -> None:
    """Show a mission's set-up, goals, special rules and enemy logic, each with its source."""
    found = find_mission(mission)
    setup = prepare(found, Mode.TABLE, settings=armies.as_settings(found.game, army, enemy_army))
    Screen().briefing(setup.info, briefing.brief(setup))
