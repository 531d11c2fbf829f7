"""The commands that play: turn, play, resume and replay."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opfor.app.cli import options

if TYPE_CHECKING:
    from opfor.engine.content.mission import Mission
    from opfor.engine.record.session import Session


def _read_rolls(ctx: click.Context, param: click.Parameter, text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if odd := [face for face in faces if not (face.isascii() and face.isdigit() and 1 <= int(face[:3]) <= 20)]:
        raise click.BadParameter(f"{odd[0]!r} is not the face of a die. Write them as 4,1,6.")
    return list(map(int, faces))


@click.command()
@click.argument("position", type=options.FILE, required=False)
@click.option("--rolls", default="", callback=_read_rolls, metavar="4,1,6", help="Dice, in the order they are needed.")
@options.seed
@options.policy
@click.option("--why", "explain", is_flag=True, help="Also show the branches that were tried.")
@options.as_json
def turn(position: Path | None, rolls: list[int], seed: int, policy: str, explain: bool, as_json: bool) -> None:
    """Say what the enemy does now in a position, and why. With no file, in a bundled example."""
    from opfor.app.service.turn import play_turn
    from opfor.engine.content.catalogue import games

    example = next(path for game in games().values() for path in game.folder.glob("positions/*.toml"))
    played = play_turn(position or example, policy=policy, seed=seed, rolls=rolls)
    for fault in played.faults:
        click.echo(f"Warning: {fault if fault.isprintable() else ascii(fault)}", err=True)
    if as_json:
        click.echo(json.dumps({"mission": played.before.setup.info.id, "orders": played.orders}, indent=2))
        return
    from opfor.app.cli.screen import Screen

    screen = Screen()
    screen.title(played.before.setup.info.title)
    screen.board(played.after, played.passages)
    screen.story(played.passages, played.before, explain=explain)


@click.command()
@click.argument("mission", required=False)
@options.playing
@options.side
@click.option("--neutrals-only", is_flag=True, help="Two people play, and OpFor runs the neutrals and the score.")
def play(
    mission: str | None, settings: tuple[str, ...], save: Path | None, side: str | None, neutrals_only: bool, **how: Any
) -> None:
    """Play a whole game in the terminal, from a keyboard or a pipe."""
    from opfor.app.cli.terminal import Terminal, choose_mission
    from opfor.app.service.hosting import PEOPLE
    from opfor.engine.content.catalogue import find_mission

    chosen = (find_mission(mission) if mission else choose_mission()).played_as(side)
    if neutrals_only:
        how["policy"] = PEOPLE
    Terminal(begin(chosen, settings, save, **how)).run()


def begin(
    mission: Mission,
    settings: tuple[str, ...],
    save: Path | None,
    *,
    mode: str,
    dice: str,
    cards: str,
    seed: int | None,
    policy: str,
    boards: tuple[Path, ...],
) -> Session:
    """A new game, by `options.playing`."""
    from opfor.app.service import hosting
    from opfor.engine.core.setup import Mode

    real = [kind for kind, whose in (("dice", dice), ("cards", cards)) if whose == "real"]
    setup = hosting.prepare(mission, Mode(mode), boards, settings, real)
    return hosting.start(setup, policy=policy, seed=seed, path=save)


@click.command()
@click.argument("log", type=options.FILE, required=False)
@click.option("--policy", metavar="POLICY", help="The opponent from here on.  [default: the game's own]")
def resume(log: Path | None, policy: str | None) -> None:
    """Go on with a saved game; the latest by default."""
    from opfor.app.cli.terminal import Terminal
    from opfor.app.service import hosting
    from opfor.app.storage.saves import latest_save
    from opfor.engine.record.reading import showing_a_log

    with showing_a_log("played on from"):
        Terminal(hosting.resume(log or latest_save(), policy)).run(resumed=True)


@click.command()
@click.argument("log", type=options.FILE)
@click.option("--verify", is_flag=True, help="Play the log again by today's rules; exit with 1 where they disagree.")
@click.option("--turn", "number", type=click.IntRange(1), help="Show this turn.")
@click.option("--html", type=options.FILE, help="Write the browser's viewer, with this game, as one offline file.")
@click.option("--share", type=options.FILE, help="Write a copy of the log with no secret of an unfinished game.")
@options.as_json
def replay(log: Path, verify: bool, number: int | None, html: Path | None, share: Path | None, as_json: bool) -> None:
    """Step through a logged game, with the reasons."""
    from opfor.app.cli import viewer
    from opfor.engine.record.reading import showing_a_log

    with showing_a_log():
        code = viewer.replay(log, verify=verify, turn=number, html=html, share=share, as_json=as_json)
    click.get_current_context().exit(code)
