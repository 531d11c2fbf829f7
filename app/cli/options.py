"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

FILE = click.Path(path_type=Path, readable=False)

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
policy = click.option(
    "--policy",
    default="standard",
    metavar="POLICY",
    help="The opponent: standard, easy, hard, random, human, FILE.toml, FILE.py:Name or an installed plug-in.",
)
player = click.option("--player", default="standard", metavar="POLICY", help="The policy for the player's side.")
boards = click.option(
    "--board", "boards", type=FILE, multiple=True, help="Your own board. Give it again for a mission's second map."
)
settings = click.option(
    "--set", "settings", multiple=True, metavar="NAME=VALUE", help="Change a setting or a stat, such as turn=2."
)
side = click.option("--side", metavar="SIDE", help="The player's side, in a mission that allows either.")
seed = click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same dice.")
jobs = click.option(
    "--jobs", type=click.IntRange(1), callback=lambda _, __, jobs: jobs or -1, help="Cores to use.  [default: all]"
)
cluster = click.option("--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address.")
_LIST = "a code, a link, a file, a saved list, or a faction for OpFor to build a list of."
army = click.option("--army", metavar="CODE", help=f"In Infinity, your list: {_LIST}")
enemy_army = click.option("--enemy-army", metavar="CODE", help="In Infinity, the enemy's list, given in the same ways.")
_WHOSE = click.Choice(["app", "real"])
_PLAYING = (
    click.option(
        "--mode",
        type=click.Choice(["table", "screen", "quick"]),
        default="table",
        show_default=True,
        help="At the table you report each move. On screen the rules are enforced. Quick play needs no board.",
    ),
    click.option(
        "--box",
        type=click.Choice(["mine", "stand-ins"]),
        help="At the table: your own cards, or OpFor's stand-ins. It is remembered.  [default: mine]",
    ),
    click.option("--dice", type=_WHOSE, default="app", show_default=True, help="Who rolls."),
    click.option("--cards", type=_WHOSE, default="app", show_default=True, help="Who draws cards and markers."),
    click.option(
        "--real", multiple=True, metavar="KIND", help="One kind of roll, or one deck, that you roll or draw yourself."
    ),
    click.option("--seed", type=int, help="The same seed gives the same dice.  [default: a new one]"),
    policy,
    boards,
    settings,
    click.option("--save", "path", type=FILE, help="Where to keep the log.  [default: OpFor's folder of saves]"),
)


def playing(command: Callable[..., None]) -> Callable[..., None]:
    """The options of a new game."""
    for option in reversed(_PLAYING):
        command = option(command)
    return command


def ending_in(*endings: str) -> Callable[[click.Context, click.Parameter, Path | None], Path | None]:
    """A check of a file's ending, so that a slip of the hand cannot put a picture in place of a board or a tree."""

    def check(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in endings:
            raise click.BadParameter(f"{path} should end in {endings[0]}.")
        return path

    return check


svg_name = ending_in(".svg")
