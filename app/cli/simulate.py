"""The command that lets policies play both sides, and its report: win rates, and a heat map of deaths."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from opfor.app.cli import options
from opfor.app.cli.screen import Screen
from opfor.app.service import armies
from opfor.app.service.setups import prepare_by_name
from opfor.app.simulation import simulator
from opfor.app.simulation.confidence import wilson
from opfor.app.simulation.simulator import DRAW, JOINT_LOSS, OPPONENT_WIN, PLAYER_WIN, UNFINISHED, Report
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Setup
from opfor.maps.drawing.marks import Mark
from opfor.maps.drawing.text import draw

_SHADES = "░▒▓█"


@click.command()
@click.argument("mission")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@options.seed
@options.jobs
@options.cluster
@options.policy
@options.player
@options.side
@options.army
@options.enemy_army
@options.boards
@options.settings
@click.option("--logs", type=options.FILE, metavar="DIR", help="Write one log a game into this folder.")
@options.as_json
def simulate(
    mission: str,
    side: str | None,
    army: str | None,
    enemy_army: str | None,
    boards: Sequence[Path],
    settings: Sequence[str],
    as_json: bool,
    **run: Any,
) -> None:
    """Let policies play both sides, and report who wins, how fast, and where figures die."""
    settings = [*settings, *armies.as_settings(find_mission(mission).game, army, enemy_army)]
    setup = prepare_by_name(mission, side, boards, settings)
    with progress_bar(run["games"]) as progress:
        report = simulator.simulate(setup, progress=progress, **run)
    if as_json:
        click.echo(json.dumps({"mission": setup.info.id, "seed": run["seed"], **report.to_json()}, indent=2))
    else:
        _show_report(setup, report)


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=games)
        yield lambda done: progress.advance(task, done)


def rate(count: int, games: int) -> str:
    low, high = wilson(count, games)
    return f"{count / games:.1%} (95%: {low:.1%} to {high:.1%})"


def _show_report(setup: Setup, report: Report) -> None:
    screen, info, totals = Screen(), setup.info, report.to_json()
    screen.title(f"{info.title}: {report.games} games")
    labels = {
        PLAYER_WIN: f"{info.sides[info.player]} (player) win",
        OPPONENT_WIN: f"{info.sides[info.opponent]} (opponent) win",
        DRAW: "Drawn",
        JOINT_LOSS: "Both lose",
        UNFINISHED: f"Unfinished after turn {mission_of(setup).spec.turn_cap}",
    }
    shown = [name for name in labels if totals[name] or name in (PLAYER_WIN, OPPONENT_WIN)]
    screen.table([(labels[name], str(totals[name]), rate(totals[name], report.games)) for name in shown])
    turns = totals["turns"]
    screen.say(f"Turns: median {turns['median']}, mean {turns['mean']:.1f}, from {turns['least']} to {turns['most']}.")
    screen.say(f"{report.answers} answers in {report.seconds:.1f} s.", "dim")
    for index, board in enumerate(setup.boards):
        for side in (info.player, info.opponent):
            deaths = Counter({at: n for (on, at, of), n in report.deaths.items() if (on, of) == (index, side)})
            if deaths:
                screen.title(f"Where {info.called(side)} {'die' if info.plural else 'dies'}: {board.name}")
                screen.drawing(draw(board, heat_map(deaths), board.closed))
                worst = ", ".join(f"{at} ({count})" for at, count in deaths.most_common(3))
                screen.say(f"{_SHADES} fewest to most of {deaths.total()} deaths. Worst: {worst}.", "dim")


def heat_map(deaths: Counter[str]) -> dict[str, Mark]:
    """Shades go by the square root of the count, so that one killing ground does not blank the rest."""
    most = max(deaths.values())
    shades = {at: _SHADES[math.ceil(math.sqrt(count / most) * len(_SHADES)) - 1] for at, count in deaths.items()}
    return {at: Mark(shade * 2, "heat") for at, shade in shades.items()}
