"""The command that rates many policies over many missions."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from opfor.app.cli import options
from opfor.app.cli.choosing import mission_for, missions_named
from opfor.app.cli.screen import Screen, warn
from opfor.app.cli.simulate import progress_bar
from opfor.app.service.narration import counted
from opfor.app.service.setups import prepare
from opfor.app.simulation import chart
from opfor.app.simulation.simulator import UNFINISHED
from opfor.app.simulation.tournament import Schedule, Standings, play, schedule
from opfor.app.storage.disk import write_whole
from opfor.maps.errors import located
from opfor.maps.names import listing

_FEW_SEEDS = 10
_NARROWEST, _WIDEST = 13, 41
"""The characters that the chart may take."""


@click.command()
@click.argument("policies", metavar="POLICY...", nargs=-1, required=True)
@click.option(
    "--mission",
    "missions",
    multiple=True,
    metavar="MISSION",
    help="A mission, or a game for all of its missions. Give it again for more.  "
    "[default: the one that a tree names, or the first]",
)
@click.option(
    "--games",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help="For each pairing, on each side of each mission.",
)
@options.seed
@options.jobs
@options.cluster
@options.settings
@click.option("--logs", type=options.FILE, metavar="DIR", help="Write one log a game, in a folder for each pairing.")
@click.option("--svg", type=options.FILE, callback=options.svg_name, help="Also draw the chart in this file.")
@options.as_json
def tournament(
    policies: Sequence[str],
    missions: Sequence[str],
    settings: Sequence[str],
    svg: Path | None,
    as_json: bool,
    **run: Any,
) -> None:
    """Play policies against each other on both sides, and rate them."""
    chosen = [mission for name in missions for mission in missions_named(name)] or [mission_for(None, *policies)]
    setups = []
    for mission in chosen:
        with located(mission.id):
            setups.append(prepare(mission, settings=settings))
    plan = schedule(policies, setups)
    _warn_of_gaps(plan)
    if (seeds := run["games"] * len(plan.setups)) < _FEW_SEEDS:
        warn(f"with only {counted(seeds, 'seed')}, the intervals may be too narrow. Raise --games.")
    with progress_bar(len(plan.pairings) * run["games"]) as progress:
        standings = play(plan, progress=progress, **run)
    if as_json:
        click.echo(json.dumps({"seed": run["seed"], **standings.to_json()}, indent=2))
    else:
        _show(standings)
    if svg:  # last, so that a file that cannot be written loses no results
        write_whole(svg, chart.svg(_title(standings), standings.ratings.policies))


def _warn_of_gaps(plan: Schedule) -> None:
    missed = defaultdict(list)
    for absence in plan.absences:
        if setup := plan.setups.get(absence.mission):
            missed[absence.policy, "player" if absence.side == setup.info.player else "opponent"].append(absence)
    for (policy, seat), absences in missed.items():
        missions = listing([absence.mission for absence in absences], 3)
        warn(f"{policy} does not play the {seat}'s side of {missions}. {absences[0].why}")
    if plan.unplayed:
        warn(f"no two of these policies can meet in {listing(plan.unplayed)}, so no game is played there.")


def _title(standings: Standings) -> str:
    first, *others = standings.schedule.setups.values()
    return f"{counted(len(others) + 1, 'mission') if others else first.info.title}: {counted(standings.games, 'game')}"


def _show(standings: Standings) -> None:
    screen, (policies, advantages) = Screen(), standings.ratings
    screen.title(_title(standings))
    rows = [("Policy", "Elo (95%)", "W-D-L")]
    for name, estimate in policies.items():
        rows.append((name, chart.in_words(estimate), "-".join(map(str, standings.record(name).values()))))
    room = Console().width - sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True))
    *bars, scale = chart.bars(policies, min(max(room, _NARROWEST), _WIDEST))
    screen.table([(*row, bar) for row, bar in zip(rows, (scale, *bars), strict=True)])
    screen.say("The mean is 0. On even sides a lead of 100 scores 64%, and one of 400, 91%.", "dim")
    if unfinished := sum(outcomes.count(UNFINISHED) for outcomes in standings.outcomes.values()):
        screen.say(f"Unfinished, and counted as drawn: {counted(unfinished, 'game')}.", "dim")
    screen.title("What the player's side is worth")
    infos = ((setup.info, advantages[mission]) for mission, setup in standings.schedule.setups.items())
    screen.table([(info.title, info.sides[info.player], chart.in_words(estimate)) for info, estimate in infos])
