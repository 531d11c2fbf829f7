"""The command that shows a logged game."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from opfor.app.cli import options
from opfor.app.cli.keyboard import interactive, line_reader
from opfor.app.cli.screen import Screen, warn
from opfor.app.service import sharing
from opfor.app.service.errors import explaining_failure
from opfor.app.service.history import LoggedTurn, logged_turns
from opfor.app.service.narration import Passage, counted, verdict
from opfor.app.storage.disk import check_is_free_for_a_page, write_new, write_whole
from opfor.app.web.export import offline_page
from opfor.engine.record import following
from opfor.engine.record.log import Log
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import is_over
from opfor.maps.errors import InputError, located


@click.command()
@click.argument("path", metavar="LOG", type=options.FILE)
@click.option("--verify", is_flag=True, help="Play the log again by today's rules; exit with 1 where they disagree.")
@click.option("--turn", type=click.IntRange(1), help="Show this turn.")
@click.option("--html", type=options.FILE, help="Write the browser's viewer, with this game, as one offline file.")
@click.option("--share", type=options.FILE, help="Write a copy of the log with no secret of an unfinished game.")
@options.as_json
@explaining_failure()
def replay(path: Path, verify: bool, turn: int | None, html: Path | None, share: Path | None, as_json: bool) -> None:
    """Step through a logged game, with the reasons."""
    screen = Screen()
    log, torn, damage, *_ = read_log(path)
    if damage or torn:
        warn(f"{path}: {damage or 'the last line was cut off, and is left out.'}")
    with located(path):
        if verify and sharing.lacks_secrets(log):
            raise InputError("cannot be verified, since the game was shared without its secrets. A full backup can.")
        disagreement = following.verify(log) if verify else None
    if disagreement:
        screen.complain(f"The rules disagree with {path} at {disagreement}")
        if as_json:
            click.echo(json.dumps({"mission": log.setup.info.id, "verified": False, "fault": str(disagreement)}))
        sys.exit(1)
    with located(path):
        turns = logged_turns(log)
        if turn and turn not in [logged.number for logged in turns]:
            raise InputError(f"has no turn {turn}: its last is turn {turns[-1].number if turns else 0}.")
    shown = [logged for logged in turns if turn in (None, logged.number)]
    if html and html.resolve() in (path.resolve(), share and share.resolve()):
        raise InputError(f"{html}: is the log itself. Give the page another name.")
    if html:
        check_is_free_for_a_page(html)
    if share:
        write_new(share, sharing.shared(log).lines())  # never over a save, which may be the only copy of the secrets
    if html:
        write_whole(html, offline_page(log))
    if as_json:
        click.echo(json.dumps(_summary(log, turns, shown) | ({"verified": not damage} if verify else {}), indent=2))
    elif verify:
        screen.say(f"The rules agree with {'the part before the damage' if damage else 'the log'}. {_outcome(turns)}")
    elif written := [str(file) for file in (share, html) if file]:
        left_out = "" if is_over(log) else " Its seed and its secrets are left out."
        screen.say(f"Wrote {' and '.join(written)}. {_outcome(turns)}{left_out}")
    elif interactive() and turns:
        _step_through(screen, turns, turns.index(shown[0]))
    else:
        for logged in shown:
            _show(screen, logged)
        screen.say(_outcome(turns))
    sys.exit(1 if verify and damage else 0)


def _outcome(turns: list[LoggedTurn]) -> str:
    if not turns:
        return "The game has not begun."
    world = turns[-1].after
    ending = verdict(world, world.result.winner) if world.result else "The game is unfinished."
    return f"{world.setup.info.title}, {counted(world.turn, world.setup.info.turn)}. {ending}"


def _summary(log: Log, turns: list[LoggedTurn], shown: list[LoggedTurn]) -> dict[str, Any]:
    def told(passage: Passage) -> dict[str, Any]:
        shown = {"kind": passage.kind, "text": passage.text, "sources": passage.sources}
        reasons = {"figure": passage.figure, "why": passage.why, "results": [p.text for p in passage.results]}
        return shown | reasons if passage.figure else shown

    result = turns[-1].after.result if turns else None
    return {
        "mission": log.setup.info.id,
        "turns": turns[-1].after.turn if turns else 0,
        "winner": result and (result.winner or "draw"),
        "why": result and result.why,
        "player": log.setup.info.player,
        "story": [{"turn": logged.number, "passages": list(map(told, logged.passages))} for logged in shown],
    }


def _show(screen: Screen, logged: LoggedTurn) -> None:
    screen.story(logged.passages, logged.after)
    if not logged.after.is_quick:
        screen.board(logged.after, [passage for passage in logged.passages if passage.figure in logged.after.figures])
    screen.status(logged.after)


def _step_through(screen: Screen, turns: list[LoggedTurn], index: int) -> None:
    read = line_reader(lambda _: ("back", "why", "quit"))
    numbers = [str(logged.number) for logged in turns]
    _show(screen, turns[index])
    while True:
        last = index == len(turns) - 1
        onward = _outcome(turns) if last else "Enter for the next turn."
        screen.say(f"{onward} Or: back, why, quit, or a turn's number.", "bold cyan")
        line = read()
        if line is None or line.startswith("q") or (last and not line):
            return
        if line.startswith("w"):
            screen.story([p for p in turns[index].passages if p.decisions], turns[index].after, explain=True)
        elif not line or line.startswith("b") or line in numbers:
            index = numbers.index(line) if line in numbers else max(0, index + (-1 if line else 1))
            _show(screen, turns[index])
        else:
            screen.complain(f"The turns are {numbers[0]} to {numbers[-1]}.")
