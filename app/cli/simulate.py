"""The command that lets policies play both sides."""

import json
from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.results import progress_bar, show_report
from opfor.app.service import setups
from opfor.app.simulation import simulator
from opfor.engine.content.catalogue import find_mission
from opfor.engine.core.setup import Mode


@click.command()
@click.argument("mission")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@options.seed
@options.jobs
@options.cluster
@options.policy
@options.player
@options.side
@options.boards
@options.settings
@click.option("--logs", type=options.FILE, metavar="DIR", help="Write one log a game into this folder.")
@options.as_json
def simulate(
    mission: str,
    games: int,
    seed: int,
    jobs: int | None,
    cluster: str | None,
    policy: str,
    player: str,
    side: str | None,
    boards: tuple[Path, ...],
    settings: tuple[str, ...],
    logs: Path | None,
    as_json: bool,
) -> None:
    """Let policies play both sides, and report who wins, how fast, and where figures die."""
    setup = setups.prepare(find_mission(mission).played_as(side), Mode.SCREEN, boards, settings)
    with progress_bar(games) as progress:
        report = simulator.simulate(
            setup,
            games,
            seed=seed,
            policy=policy,
            player=player,
            jobs=jobs or -1,
            cluster=cluster,
            logs=logs,
            progress=progress,
        )
    if as_json:
        click.echo(json.dumps({"mission": setup.info.id, "seed": seed, **report.to_json()}, indent=2))
    else:
        show_report(setup, report)
