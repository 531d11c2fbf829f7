"""The commands for campaigns."""

import json
from typing import Any

import click

from opfor.app.cli import options
from opfor.app.cli.play import begin, resume
from opfor.app.cli.screen import Screen, warn
from opfor.app.cli.terminal import Terminal
from opfor.app.service.campaigns import readable, standing, start_mission
from opfor.app.service.narration import counted
from opfor.app.storage import campaign_files
from opfor.engine.content.campaigns import Campaign
from opfor.engine.content.catalogue import find_mission
from opfor.engine.record.reading import read_log
from opfor.maps.errors import InputError

_name = click.option("--name", default="", help="Which campaign.  [default: the one that last changed]")


@click.group(invoke_without_command=True)
@_name
@options.as_json
def campaign(name: str, as_json: bool) -> None:
    """Play a campaign's missions in order, and keep what each one brings. By itself, say where it stands."""
    if (ctx := click.get_current_context()).invoked_subcommand is None:
        ctx.invoke(show, name=name, as_json=as_json)
    elif name:
        ctx.default_map = {ctx.invoked_subcommand: {"name": name}}


@campaign.command()
@_name
@options.as_json
def show(name: str, as_json: bool) -> None:
    """Show the missions played, their rewards and consequences, and what may come next."""
    if not (name or as_json or campaign_files.names()):
        click.echo("There is no campaign yet. Start one with: opfor campaign new")
        return
    current = (None if name else next(readable(warn), None)) or campaign_files.load(name)
    if as_json:
        click.echo(json.dumps(standing(current), indent=2))
    else:
        _show(current)


@campaign.command()
@click.argument("name", default="")
@click.option("--game", default="", help="[default: the first that has a campaign]")
def new(name: str, game: str) -> None:
    """Start a campaign."""
    _show(campaign_files.create(name, game))


@campaign.command("list")
def list_() -> None:
    """List your campaigns, the latest first."""
    for current in readable(warn):
        Screen().say(current.name)


@campaign.command()
@click.argument("mission", required=False)
@_name
@options.playing
def play(mission: str | None, name: str, settings: tuple[str, ...], **how: Any) -> None:
    """Play the next mission, or go on with the one that is under way. Name a MISSION where there is a choice."""
    current = campaign_files.load(name) if name or campaign_files.names() else campaign_files.create()
    story = [choice for choice in current.choices if not choice.spec.side_mission]
    if (going := current.under_way) and (not mission or find_mission(mission) is current.mission(going)):
        try:
            read_log(log := campaign_files.log_path(going))
        except InputError as error:
            raise InputError(f"{error} To start the mission again, first run 'opfor campaign undo'.") from None
        click.get_current_context().invoke(resume, log=log)
    elif not mission and len(story) != 1:
        branches = " or ".join(choice.name for choice in story)
        raise InputError(f"the story branches here. Name {branches}." if story else "the campaign is complete.")
    else:
        chosen = find_mission(mission) if mission else story[0]
        game = start_mission(current.name, chosen, lambda kept: begin(chosen, settings=(*kept, *settings), **how))
        Terminal(game).run()
    _show(campaign_files.load(current.name))


@campaign.command()
@click.argument("mission")
@click.argument("result", type=click.Choice(["won", "lost"]))
@click.option("--rounds", "--turns", "turns", type=click.IntRange(1, 999), help="How many it took.")
@click.option("--set", "values", multiple=True, metavar="NAME=VALUE", help="How it ended, where its rewards ask.")
@_name
def record(mission: str, result: str, turns: int | None, values: tuple[str, ...], name: str) -> None:
    """Record a mission that you played without OpFor."""
    if odd := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"write {odd[0]!r} as NAME=VALUE.", param_hint="--set")
    if len(given := dict(value.split("=", 1) for value in values)) < len(values):
        raise click.BadParameter("give each value once.", param_hint="--set")
    played = find_mission(mission)
    _show(campaign_files.change(name, lambda current: current.with_result(played, result == "won", turns, given)))


@campaign.command()
@_name
def undo(name: str) -> None:
    """Take the last mission off the record. Its log is kept, and 'redo' puts it back."""
    _show(campaign_files.change(name, Campaign.undone))


@campaign.command()
@_name
def redo(name: str) -> None:
    """Put back the mission that 'undo' took off the record."""
    _show(campaign_files.change(name, Campaign.redone))


def _show(current: Campaign) -> None:
    screen, state = Screen(), standing(current)
    screen.title(f"{state['title']} campaign: {state['name']}")
    for played in state["played"]:
        result = {True: "won", False: "lost", None: "under way"}[played["won"]]
        length = f" in {counted(played['turns'], state['turn'])}" if played["turns"] else ""
        screen.say(f"{played['title']}: {result}{length}.", "bold")
        for line in [f"Rewards: {', '.join(played['rewards'])}."] * bool(played["rewards"]) + played["consequences"]:
            screen.say(line, indent=4)
        if played["note"]:
            screen.say(played["note"], "yellow", indent=4)
    if state["rewards"]:
        screen.say(f"Rewards in all: {', '.join(f'{count} x {name}' for name, count in state['rewards'].items())}.")
    if state["taken_back"]:
        screen.say(f"Taken back: {state['taken_back'][-1]['title']}. To put it back: opfor campaign redo", "dim")
    if state["complete"]:
        screen.say("The campaign is complete.", "bold green")
    elif current.under_way:
        screen.say("To go on with it: opfor campaign play", "bold cyan")
    else:
        screen.say("Next, with 'opfor campaign play MISSION':", "bold cyan")
        screen.table([(choice["id"].rpartition("/")[2], choice["title"]) for choice in state["next"]], indent=2)
