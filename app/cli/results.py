"""A simulation in the terminal: its progress, its win rates, and a heat map of deaths."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from opfor.app.cli.screen import Screen
from opfor.app.simulation.confidence import Comparison, wilson
from opfor.app.simulation.simulator import DRAW, JOINT_LOSS, OPPONENT_WIN, PLAYER_WIN, UNFINISHED, Report
from opfor.engine.content.mission import mission_of
from opfor.engine.core.setup import Setup
from opfor.maps.drawing.marks import Mark
from opfor.maps.drawing.text import draw

_SHADES = "░▒▓█"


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


def show_report(setup: Setup, report: Report) -> None:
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
                screen.drawing(draw(board, heat(deaths), board.closed))
                worst = ", ".join(f"{at} ({count})" for at, count in deaths.most_common(3))
                screen.say(f"{_SHADES} fewest to most of {deaths.total()} deaths. Worst: {worst}.", "dim")


def show_comparison(setup: Setup, names: tuple[str, str], result: Comparison) -> None:
    screen, (low, high) = Screen(), result.interval
    screen.title(f"{setup.info.title}: {result.games} games each, on the same seeds")
    screen.table(
        [(name, f"wins {wins}", rate(wins, result.games)) for name, wins in zip(names, result.wins, strict=True)]
    )
    screen.say(f"Difference: {result.difference * 100:+.1f} points (95%: {low * 100:+.1f} to {high * 100:+.1f}).")
    if result.real:
        verdict = f"The difference is real: {names[result.difference < 0]} is stronger"
    else:
        verdict = "The difference could be chance; more games would tell better"
    screen.say(f"{verdict} (McNemar's exact test, p = {result.p_value:.2g}).", "bold")


def heat(deaths: Counter[str]) -> dict[str, Mark]:
    """Shades go by the square root of the count, so that one killing ground does not blank the rest."""
    counts = np.sqrt(np.array(list(deaths.values())))
    levels = np.ceil(counts / counts.max() * len(_SHADES)).astype(int) - 1
    return {at: Mark(_SHADES[level] * 2, "heat") for at, level in zip(deaths, levels, strict=True)}
