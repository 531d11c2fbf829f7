"""The `opfor` command. A subcommand is imported only when it runs, so that `--help` is quick."""

import codecs
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from opfor.app.memory import seldom_collecting

_COMMANDS = {
    "army": ("army.army", "Show and save Infinity army lists."),
    "brief": ("missions.brief", "Show a mission's set-up, goals, rules and enemy logic."),
    "campaign": ("campaign.campaign", "Play a campaign, and see how it stands."),
    "cards": ("cards.cards", "Show or print the behaviour cards of quick play."),
    "map": ("boards.map_", "Show, check and import boards; ask for a route or a sight line."),
    "missions": ("missions.missions", "List the missions."),
    "new-game": ("new_game.new_game", "Start a game of your own, as a Python package."),
    "odds": ("odds.odds", "Work out the exact odds of a roll."),
    "pack": ("pack.pack", "Keep and share your own boards, numbers and missions."),
    "play": ("play.play", "Play a whole game in the terminal, or play on from a position."),
    "policies": ("policies.policies", "List, show, scaffold, check and compare policies."),
    "position": ("position.position", "Print a saved game as a position."),
    "replay": ("replay.replay", "Step through a logged game, with the reasons."),
    "resume": ("play.resume", "Go on with a saved game."),
    "review": ("review.review", "Review a game: luck, turning points and better moves."),
    "serve": ("serve.serve", "Play in a browser, or on a phone."),
    "simulate": ("simulate.simulate", "Have policies play both sides of many games."),
    "stats": ("review.stats", "Show your record by mission and strength."),
    "turn": ("turn.turn", "Say what the enemy does now in a position, and why."),
}
"""Where each is in this package, and its line in the help."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module, _, name = _COMMANDS.get(cmd_name, ("",))[0].partition(".")
        return getattr(import_module(f"{__name__}.{module}"), name) if module else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as for 'opfor missions | head'
        except OSError as error:
            message = f"{error.filename}: " * bool(error.filename) + f"{error.strerror or error}."
        except ValueError as error:
            from opfor.maps.errors import InputError

            if not isinstance(error, InputError):
                raise
            message = str(error)
        from opfor.app.cli.screen import printable

        click.echo(f"Error: {printable(message)}", err=True)
        raise click.exceptions.Exit(2)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        from difflib import get_close_matches

        if args[0] not in _COMMANDS and (close := get_close_matches(args[0], _COMMANDS, n=1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="opfor")
def opfor() -> None:
    """A solitaire opponent for tactical board games. Start with 'opfor turn' or 'opfor play'."""


_PLAIN = str.maketrans("─━═╌│║┆·○•█▒▓░┼┴┬┤├┘┐┌└╷╶╵╴↑→↓←♧♣\u2573\xa0", "--=~|H:.o*####+++++++++|-|-^>v<tTX ")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    """Replace what a console cannot show, such as box-drawing characters, with ASCII."""
    assert isinstance(error, UnicodeEncodeError | UnicodeDecodeError)
    if isinstance(error, UnicodeDecodeError):
        return "\ufffd", error.end
    return error.object[error.start : error.end].translate(_PLAIN).encode("ascii", "replace").decode(), error.end


@seldom_collecting()
def main(args: Sequence[str] | None = None) -> None:
    codecs.register_error("opfor-ascii", _in_ascii)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="opfor-ascii")
    opfor(args, prog_name="opfor")
