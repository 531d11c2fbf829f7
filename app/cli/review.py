"""The commands that review a game, and that give the player's record."""

import json
from collections import Counter
from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.keyboard import interactive
from opfor.app.cli.screen import Screen, quoted, warn
from opfor.app.cli.simulate import heat_map, progress_bar
from opfor.app.cli.terminal import Terminal
from opfor.app.review import parts, report
from opfor.app.review.playouts import opponent_of
from opfor.app.review.record import RecordLine, record
from opfor.app.service import saved_games
from opfor.app.service.errors import explaining_failure
from opfor.app.service.narration import counted
from opfor.app.service.visibility import entry_numbered
from opfor.app.storage.disk import check_is_free_for_a_page, write_whole
from opfor.app.web.export import offline_page
from opfor.engine.record.log import Log
from opfor.engine.record.reading import read_log
from opfor.maps.drawing.text import draw
from opfor.maps.errors import InputError, located

_BAR = 30


@click.command()
@click.argument("path", metavar="LOG", type=options.FILE)
@click.option("--html", type=options.FILE, help="Write the browser's viewer, with this review, as one offline file.")
@click.option("--try", "tried", type=click.IntRange(1), metavar="N", help="Play on from just before better move N.")
@click.option(
    "--effort",
    type=click.FloatRange(0.1, 3600),
    default=report.SECONDS,
    show_default=True,
    help="About the seconds of one core to spend on imagined games.",
)
@options.jobs
@options.as_json
def review(path: Path, html: Path | None, tried: int | None, effort: float, jobs: int, as_json: bool) -> None:
    """Review a game: its luck, your chance of winning by turn, its turning points, and better moves."""
    if html and html.resolve() == path.resolve():
        raise InputError(f"{html}: is the log itself. Give the page another name.")
    if html:
        check_is_free_for_a_page(html)
    if tried and as_json:
        raise InputError("--try plays a game, so it cannot go with --json.")
    log, torn, damage, *_ = read_log(path)
    if damage or torn:
        warn(f"{path}: {damage or 'the last line was cut off, and is left out.'}")
    with located(path), progress_bar(100) as advance:
        shown = 0

        def progress(share: float) -> None:
            nonlocal shown
            advance(int(100 * share) - shown)
            shown = int(100 * share)

        found = report.review(log, seconds=effort, jobs=jobs, progress=progress)
    if html:
        with explaining_failure():
            write_whole(html, offline_page(log, found))
    if tried:
        _try(log, found, tried)
    elif as_json:
        click.echo(json.dumps(found, indent=2))
    elif html:
        Screen().say(f"Wrote {html}.")
    else:
        _show(Screen(), log, found, path)


def _try(log: Log, found: parts.Review, number: int) -> None:
    moves = found["better_moves"]
    if number > len(moves) or not (entry := entry_numbered(log, moves[number - 1]["at"])):
        raise InputError(f"--try: this review has {counted(len(moves), 'better move')}, so there is no {number}.")
    policy = opponent if isinstance(opponent := opponent_of(log), str) else "hard"
    with explaining_failure("played on from"):
        game = saved_games.play_on(log, entry["id"], policy, paced=interactive())
        game.notices.append(f"This is a new game from that moment. The better move: {moves[number - 1]['better']}")
        Terminal(game).run(resumed=True)


def _show(screen: Screen, log: Log, found: parts.Review, path: Path) -> None:
    info = log.setup.info
    turn = info.turn.capitalize()
    if found["estimates"]:
        screen.title(f"{info.title}: your chance of winning")
        screen.table([(f"{turn} {one['turn']}", f"{one['chance']:4.0%}", _bar(one)) for one in found["estimates"]])
        screen.say("█ the chance, and ░ how much higher it may be.", "dim")
        screen.title("Turning points")
        screen.table(
            [(f"{turn} {one['turn']}", one["text"]) for one in found["moments"]] or [("None is beyond the noise.",)]
        )
        screen.title("Better moves")
        for number, move in enumerate(found["better_moves"], 1):
            screen.say(f"{number}. {turn} {move['turn']}. You played: {move['played']}")
            screen.say(f"Better: {move['better']} {move['why']}".strip(), "bold", indent=3)
            screen.say(move["text"], "dim", indent=3)
        hint = f"To try one: opfor review {quoted(path)} --try 1"
        screen.say(hint if found["better_moves"] else "None was found whose gain is beyond the noise.", "dim")
    if any(side["attacks"] for side in found["luck"].values()):
        _show_luck(screen, found, turn)
    _show_casualties(screen, log, found)
    screen.title("What this rests on")
    for line in found["basis"] or ["The log alone."]:
        screen.say(line, "dim")


def _bar(estimate: parts.Estimate) -> str:
    return ("█" * round(_BAR * estimate["chance"])).ljust(round(_BAR * estimate["high"]), "░")


def _show_luck(screen: Screen, found: parts.Review, turn: str) -> None:
    screen.title("Luck")
    for side in found["luck"].values():
        screen.say(f"{side['name']}: {side['verdict']}", "bold")
        rolls = (("Lucky", side["luckiest"]), ("Unlucky", side["unluckiest"]))
        screen.table(
            [(word, f"{turn} {roll['turn']}", roll["text"]) for word, some in rolls for roll in some], indent=2
        )
    for die in found["dice"]:
        counts = ", ".join(map(str, die["counts"]))
        screen.say(f"OpFor's d{die['sides']} showed each face, from 1 up, so often: {counts}. {die['verdict']}")


def _show_casualties(screen: Screen, log: Log, found: parts.Review) -> None:
    if found["figures"]:
        screen.title("Figures")
        rows = ((f["name"], *map(str, (f["kills"], f["dealt"], f["taken"], f["deaths"]))) for f in found["figures"])
        screen.table([("", "Kills", "Wounds dealt", "Wounds taken", "Deaths"), *rows])
    for index, board in enumerate(log.setup.boards):
        wounds = sum(
            (Counter({spot["at"]: spot["wounds"]}) for spot in found["heat"] if spot["map"] == index), Counter[str]()
        )
        if wounds:
            screen.title(f"Where the wounds were taken: {board.name}")
            screen.drawing(draw(board, heat_map(wounds), board.closed))
            screen.say(f"Worst: {', '.join(f'{at} ({count})' for at, count in wounds.most_common(3))}.", "dim")


@click.command()
@options.as_json
def stats(as_json: bool) -> None:
    """Show your record by mission and by the opponent's strength, from your saves."""
    found, screen = record(saved_games.every_path()), Screen()
    if as_json:
        click.echo(json.dumps(found, indent=2))
        return

    def row(line: RecordLine) -> tuple[str, ...]:
        counts = line["won"], line["drawn"], line["lost"], line["unfinished"]
        return line["game"], line["mission"] or "All missions", line["opponent"], *map(str, counts)

    if found["missions"]:
        heading = "Game", "Mission", "Opponent", "Won", "Drawn", "Lost", "Unfinished"
        screen.table([heading, *map(row, found["missions"]), *map(row, found["totals"])])
    else:
        screen.say("You have no record yet. Start a game with 'opfor play' or 'opfor serve'.")
    if found["left_out"]:
        kinds = "games of two people or of a program, those begun from a position or a replay, and damaged files"
        screen.say(f"Left out: {counted(found['left_out'], 'save')}. Those are {kinds}.", "dim")
