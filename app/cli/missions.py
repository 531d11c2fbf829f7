"""The commands that describe missions."""

import json

import click

from opfor.app.cli import options


@click.command()
@click.argument("game", required=False)
@options.as_json
def missions(game: str | None, as_json: bool) -> None:
    """List the missions, of every game or of one."""
    from opfor.engine.content import catalogue

    problems: list[str] = []
    listed = [m for m in catalogue.missions(problems) if not game or m.game is catalogue.find_game(game)]
    for problem in problems:
        click.echo(f"Warning: {problem if problem.isprintable() else ascii(problem)}", err=True)
    if as_json:
        click.echo(json.dumps([{"id": m.id, "game": m.game.id, "title": m.title} for m in listed], indent=2))
        return
    from opfor.app.cli.screen import Screen

    Screen().table(
        [
            (m.id, f"{m.label}: {m.title}" if m.label else m.title, f"you are {m.info.called(m.info.player)}")
            for m in listed
        ]
    )


@click.command()
@click.argument("mission")
def brief(mission: str) -> None:
    """Show a mission's set-up, goals, special rules and enemy logic, each with its source."""
    from opfor.app.cli.screen import Screen
    from opfor.app.service.hosting import prepare
    from opfor.engine.content.catalogue import find_mission
    from opfor.engine.core.setup import Mode

    Screen().briefing(prepare(find_mission(mission), Mode.TABLE))
