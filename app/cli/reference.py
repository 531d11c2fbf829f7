"""The command that prints what a policy can meet in a game."""

import json
from collections.abc import Mapping
from textwrap import shorten
from typing import Any

import click

from opfor.app.cli import options
from opfor.app.cli.choosing import missions_named
from opfor.app.cli.screen import Screen
from opfor.app.cli.simulate import progress_bar
from opfor.app.service.narration import counted
from opfor.app.service.setups import prepare
from opfor.app.simulation.reference import reference_for
from opfor.maps.names import listing

_TITLES = {
    "verbs": "Verbs of actions, for option.part(VERB)",
    "types": "Types, for figure.type and plays",
    "marks": "Marks, for figure.mark(NAME)",
    "stats": "Stats, for view.stat(figure, NAME)",
    "places": "Places, for view.route(figure, NAME) and view.board.places; * is a number or a name",
}
_FIGURE = {"always": ", with view.figure", "sometimes": ", at times with view.figure", "never": ""}


@click.command()
@click.argument("name", metavar="GAME|MISSION")
@click.option(
    "--games", type=click.IntRange(1), default=4, show_default=True, help="Sample games in which to find the questions."
)
@options.jobs
@options.settings
@options.as_json
def reference(name: str, games: int, jobs: int, settings: tuple[str, ...], as_json: bool) -> None:
    """List a game's or a mission's questions, verbs, types, marks, stats and places."""
    missions = missions_named(name)
    setups = [prepare(mission, settings=settings) for mission in missions]
    with progress_bar(games) as progress:
        found = reference_for(setups, games, jobs, progress)
    if as_json:
        click.echo(json.dumps(found, indent=2))
        return
    screen = Screen()
    screen.title(f"{missions[0].game.title if missions[1:] else missions[0].title}: questions and their options")
    _show_questions(screen, found)
    for section, title in _TITLES.items():
        if found[section]:
            screen.title(title)
            screen.table([(entry.get("form", entry["name"]), _about(entry)) for entry in found[section]])


def _show_questions(screen: Screen, found: Mapping[str, Any]) -> None:
    sample = counted(found["sampled"], "sample game")
    further = "--games N, or a mission's name," if found["missions"][1:] else "--games N"
    screen.say(f"These came up in {sample}. A rare one may be missing; {further} looks further.", "dim")
    screen.say("FIGURE and TARGET are ids. A semicolon separates an option's parts, and ... means more.", "dim")
    for question in found["questions"]:
        step, sides = f', step "{question["step"]}"' * bool(question["step"]), " or ".join(question["sides"])
        screen.say()
        screen.say(f'kind "{question["kind"]}"{step}, for {sides}{_FIGURE[question["figure"]]}', "bold")
        screen.say(shorten(question["prompt"], 110, placeholder=" ..."), "dim", indent=2)
        forms = [(option["form"], shorten(option["example"], 90, placeholder=" ...")) for option in question["options"]]
        screen.table([(form, f"such as {example}" * (example != form)) for form, example in forms], indent=2)
    if found["other_steps"]:
        screen.say()
        screen.say(f"The game's other steps, which did not come up: {', '.join(found['other_steps'])}.")


def _about(entry: Mapping[str, Any]) -> str:
    kind = listing(entry.get("choices", ())) or entry.get("kind", "").replace("number", "")
    missions = f"in {listing(entry['missions'], 3)}" * bool(entry["missions"])
    notes = "; ".join(filter(None, (entry.get("side"), kind, missions)))
    return f"{entry['help']} ({notes})".lstrip() if notes else str(entry["help"])
