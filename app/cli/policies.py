"""The commands for policies."""

import json
from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import click

from opfor.ai.loading import GROUP, file_of, seat_for
from opfor.ai.playbook import playbook_for
from opfor.ai.seats import STANDARD
from opfor.ai.starters import python_starter, tree_starter
from opfor.ai.trees.cards import unfit_words
from opfor.ai.trees.flowchart import flowchart
from opfor.ai.trees.tree import TreePolicy
from opfor.app.cli import options
from opfor.app.cli.choosing import mission_for
from opfor.app.cli.reference import reference
from opfor.app.cli.screen import Screen, quoted
from opfor.app.cli.simulate import progress_bar, rate
from opfor.app.cli.tournament import tournament
from opfor.app.service import armies
from opfor.app.service.narration import counted
from opfor.app.service.setups import prepare
from opfor.app.simulation.confidence import Comparison
from opfor.app.simulation.policy_check import check_policy
from opfor.app.simulation.simulator import OPPONENT_WIN, PLAYER_WIN, Series, log_folder, play_series
from opfor.app.storage.disk import write_new, write_whole
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.core import Setup, World
from opfor.maps.errors import InputError

_mission = click.option("--mission", metavar="MISSION", help="[default: the one that a tree names, or the first]")
_as_player = click.option("--as-player", is_flag=True, help="Put it on the player's side, not the opponent's.")


@click.group(invoke_without_command=True)
def policies() -> None:
    """List, show, scaffold, check, compare and rate policies."""
    if (ctx := click.get_current_context()).invoked_subcommand is None:
        ctx.invoke(list_)


policies.add_command(reference)
policies.add_command(tournament)


def _trees(spec: str, mission: Mission) -> TreePolicy:
    is_code = (path := file_of(spec)) and path.suffix.lower() == ".py"
    policy = None if is_code else seat_for(spec, mission, mission.info.opponent).policy
    if not isinstance(policy, TreePolicy):
        raise InputError(f"{spec} is code, not a logic tree, so there is no tree to show.")
    return policy


@policies.command("list")
def list_() -> None:
    """List the policies that --policy and --player take."""
    rows = [
        ("standard", "the mission's own: as the opponent, its logic trees"),
        ("easy", "makes a beginner's mistakes, in a game whose book scripts no enemy"),
        ("hard", "tries plans in imagined games, against the styles that you have played in"),
        ("rusher", "for the player's side: makes for the objectives, whatever the risk"),
        ("camper", "for the player's side: waits in safety"),
        ("fighter", "for the player's side: kills first"),
        ("cards", "the behaviour cards of quick play, played on a board"),
        ("random", "any legal option"),
        *((point.name, f"installed plug-in ({point.value})") for point in entry_points(group=GROUP)),
        ("FILE.toml", "your logic trees; start with 'opfor policies new FILE.toml'"),
        ("FILE.py:Name", "your Python class; start with 'opfor policies new FILE.py'"),
    ]
    Screen().table(rows)


@policies.command()
@click.argument("source", metavar="[MISSION|FILE.toml]", default="standard")
@_mission
@click.option("--svg", type=options.FILE, callback=options.svg_name, help="Also draw it as a flowchart in this file.")
def show(source: str, mission: str | None, svg: Path | None) -> None:
    """Print the logic trees of a mission, or of your file."""
    if not (file_of(source) or source in ("standard", "random", *entry_points(group=GROUP).names)):
        source, mission = "standard", source
    policy = _trees(source, mission_for(mission, source))
    if svg:
        write_whole(svg, flowchart(policy))
    Screen().trees(policy)


@policies.command()
@_mission
def words(mission: str | None) -> None:
    """List the words that a logic tree can use."""
    screen, keys = Screen(), {"condition": "when", "target": "target", "action": "do", "order": "order"}
    for kind, known in playbook_for(mission_for(mission).game.id).vocabulary.words.items():
        screen.title(f"{kind.capitalize()} words, for {keys[kind]} =")
        screen.table([(word.usage, word.help + " (quick)" * bool(word.reading)) for word in known.values()])
    screen.say("A word marked (quick) can be used in quick play too.", "dim")


@policies.command()
@click.argument("file", type=options.FILE, default="my_policy.py")
@_mission
def new(file: Path, mission: str | None) -> None:
    """Write a starter that runs: a copy of a mission's trees (FILE.toml), or a Python policy (FILE.py)."""
    file, found = file if file.suffix else file.parent / f"{file.name}.py", mission_for(mission)
    if file.suffix.lower() not in (".py", ".toml"):
        raise InputError(f"{file}: give a name that ends in .toml or .py.")
    if file.suffix.lower() == ".py":
        write_new(file, python_starter(found.name, quoted(file)))
    else:
        write_new(file, tree_starter(_trees("standard", found), found.name, quoted(file)))
    click.echo(f"Wrote {file}. Edit it, then: opfor policies check {quoted(file)} --mission {found.name}")


@policies.command()
@click.argument("policy")
@click.argument("named", metavar="[MISSION]", required=False)
@_mission
@click.option("--games", type=click.IntRange(1), default=3, show_default=True)
@options.seed
@_as_player
def check(policy: str, named: str | None, mission: str | None, games: int, seed: int, as_player: bool) -> None:
    """Play a policy, and report illegal answers, crashes and non-determinism. Exits with 1 if it finds any."""
    setup, screen = prepare(mission_for(named or mission, policy)), Screen()
    side = setup.info.player if as_player else setup.info.opponent
    decisions, problems = check_policy(setup, policy, side, games, seed)
    for problem in problems:
        screen.say(problem, "yellow")
    found = counted(len(problems), "problem") if problems else "no illegal answer, crash or non-determinism"
    took = f"{counted(decisions, 'decision')} in {counted(games, 'game')}"
    screen.say(f"{policy} took {took} of {setup.info.title}: {found}.")
    if not decisions and not problems:
        screen.say("It left everything to the standard policy. Is this the right mission for it?", "yellow")
    if policy.lower().endswith(".toml") and not as_player:
        unfit = unfit_words(_trees(policy, mission_of(setup)), World.blank(setup))
        screen.say("It cannot be used in quick play:" if unfit else "It can be used in quick play too.")
        for line in unfit:
            screen.say(line, indent=2)
    click.get_current_context().exit(1 if problems else 0)


@policies.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.argument("named", metavar="[MISSION]", required=False)
@_mission
@click.option("--games", type=click.IntRange(1), default=100, show_default=True, help="For each policy.")
@options.seed
@options.jobs
@options.cluster
@_as_player
@options.side
@options.army
@options.enemy_army
@options.boards
@options.settings
@click.option("--logs", type=options.FILE, metavar="DIR", help="Write one log a game, in a folder for each policy.")
@options.as_json
def compare(
    first: str,
    second: str,
    named: str | None,
    mission: str | None,
    seed: int,
    as_player: bool,
    side: str | None,
    army: str | None,
    enemy_army: str | None,
    boards: Sequence[Path],
    settings: Sequence[str],
    logs: Path | None,
    as_json: bool,
    **run: Any,
) -> None:
    """Play two policies on the same seeds, and say whether the difference is real."""
    found = mission_for(named or mission, first, second).played_as(side)
    setup = prepare(found, boards=boards, settings=[*settings, *armies.as_settings(found.game, army, enemy_army)])
    both = []
    for letter, spec in (("a", first), ("b", second)):
        policy, player = (STANDARD, spec) if as_player else (spec, STANDARD)
        both.append(Series(setup, policy, player, seed, logs and logs / f"{letter}-{log_folder(spec)}"))
    with progress_bar(2 * run["games"]) as progress:
        reports = play_series(both, progress=progress, **run)
    win = PLAYER_WIN if as_player else OPPONENT_WIN
    result = Comparison.of(*([outcome == win for outcome in report.outcomes] for report in reports))
    if as_json:
        verdict = {name: getattr(result, name) for name in ("difference", "interval", "p_value", "real")}
        click.echo(json.dumps({"mission": setup.info.id, "policies": [first, second], **result._asdict(), **verdict}))
    else:
        _show_comparison(setup, (first, second), result)


def _show_comparison(setup: Setup, names: tuple[str, str], result: Comparison) -> None:
    screen, (low, high) = Screen(), result.interval
    screen.title(f"{setup.info.title}: {result.games} games each, on the same seeds")
    rows = [(name, f"wins {wins}", rate(wins, result.games)) for name, wins in zip(names, result.wins, strict=True)]
    screen.table(rows)
    screen.say(f"Difference: {result.difference * 100:+.1f} points (95%: {low * 100:+.1f} to {high * 100:+.1f}).")
    if result.real:
        verdict = f"The difference is real: {names[result.difference < 0]} is stronger"
    else:
        verdict = "The difference could be chance; more games would tell better"
    screen.say(f"{verdict} (McNemar's exact test, p = {result.p_value:.2g}).", "bold")
