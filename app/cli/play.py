"""The commands that play a game in the terminal."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from opfor.app.cli import options, skirmish
from opfor.app.cli.keyboard import interactive
from opfor.app.cli.screen import Screen
from opfor.app.cli.terminal import Terminal
from opfor.app.service import armies, positions, saved_games, setups
from opfor.app.service.errors import explaining_failure
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.service.visibility import NEUTRALS_ONLY
from opfor.app.storage.preferences import BOXES, MINE, STAND_INS, chosen_box, settle_box
from opfor.engine.content import catalogue
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission
from opfor.engine.content.paths import is_taken
from opfor.engine.content.positions import Position, read_position
from opfor.engine.content.skirmish import SKIRMISH
from opfor.engine.core import Mode
from opfor.maps.errors import InputError, located
from opfor.maps.names import slug


@click.command()
@click.argument("mission", required=False)
@options.playing
@options.side
@options.army
@options.enemy_army
@click.option("--neutrals-only", is_flag=True, help="Two people play, and OpFor runs the neutrals and the score.")
@skirmish.options
def play(mission: str | None, side: str | None, neutrals_only: bool, **how: Any) -> None:
    """Play a whole game in the terminal, from a keyboard or a pipe.

    In place of a MISSION, give a position file to play on from there, or GAME/skirmish for any mission
    that OpFor has no book for.
    """
    if neutrals_only:
        how["policy"] = NEUTRALS_ONLY
    form = {name: how.pop(name) for name in skirmish.NAMES}
    is_a_skirmish = slug((mission or "").rpartition("/")[2]) == SKIRMISH and SKIRMISH not in catalogue.own_missions()
    if not is_a_skirmish and (stray := next((name for name, text in form.items() if text is not None), None)):
        raise InputError(f"--{stray.replace('_', '-')} is for a skirmish, as in: opfor play GAME/{SKIRMISH}")
    if mission and is_a_skirmish:
        game = begin(skirmish.filled_in(find_mission(mission).game, form).played_as(side), **how)
    elif mission and _is_a_file(mission):
        position = read_position(file := Path(mission), side)
        game = begin(position.mission, start=(file, position), **how)
    else:
        game = begin((find_mission(mission) if mission else _choose_mission()).played_as(side), **how)
    Terminal(game).run()


def _is_a_file(text: str) -> bool:
    """True for a position's file. A file that happens to have a mission's name does not hide the mission."""
    if not text.lower().endswith(".toml") and not is_taken(Path(text)):
        return False
    with suppress(InputError):
        find_mission(text)
        return "." in Path(text).name and is_taken(Path(text))
    return True


def begin(
    mission: Mission,
    mode: str,
    box: str | None,
    dice: str,
    cards: str,
    real: Sequence[str],
    boards: Sequence[Path],
    settings: Sequence[str],
    start: tuple[Path, Position] | None = None,
    army: str | None = None,
    enemy_army: str | None = None,
    **how: Any,
) -> GameInPlay:
    """Start a game with the values of `options.playing`. `start` is a file and its position, to play on from."""
    real = [*(kind for kind, whose in (("dice", dice), ("cards", cards)) if whose == "real"), *real]
    if start and (army or enemy_army):
        raise InputError("a position has its own figures, so it takes no army list.")
    settings = [*settings, *armies.as_settings(mission.game, army, enemy_army)]
    ours = Mode(mode).at_table and _choose_box(mission.game, box) == STAND_INS
    if start and mode == Mode.QUICK:
        raise InputError("a position says where figures stand, and quick play keeps none. Use --mode table.")
    if start:
        position = how["position"] = start[1]
        with located(start[0]):
            positions.check(position, setup := positions.prepare(position, Mode(mode), boards, settings, real, ours))
    else:
        setup = setups.prepare(mission, Mode(mode), boards, settings, real, ours)
    return saved_games.start(setup, paced=interactive() and mode == Mode.TABLE, **how)


def _choose_box(game: Game, given: str | None) -> str:
    """Whose cards the game is played by. Someone at a keyboard is asked the first time."""
    if not given and not chosen_box(game) and game.terms.confirms and interactive():
        click.echo(f"Do you play {game.title} by your own box, or with the cards and numbers that OpFor has made up?")
        given = click.prompt("Which", type=click.Choice(list(BOXES)), default=MINE)
    return settle_box(game, given)


@click.command()
@click.argument("log", type=options.FILE, required=False)
@click.option("--policy", metavar="POLICY", help="The opponent from here on.  [default: the game's own]")
def resume(log: Path | None, policy: str | None) -> None:
    """Go on with a saved game; the latest by default."""
    with explaining_failure("played on"):
        Terminal(saved_games.resume(log, policy, paced=interactive())).run(resumed=True)


def _choose_mission() -> Mission:
    missions = catalogue.missions()
    if not interactive() or len(missions) == 1:
        return missions[0]
    Screen().table([(str(number), m.title, m.game.title) for number, m in enumerate(missions, 1)])
    number: int = click.prompt("Which mission", type=click.IntRange(1, len(missions)), default=1)
    return missions[number - 1]
