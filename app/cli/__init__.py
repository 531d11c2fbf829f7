"""The `opfor` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import codecs
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import click

from opfor.app.cli import boards, campaign, games, missions, odds, pack, policies, serve, simulate


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ValueError as error:
            from opfor.maps.errors import InputError

            if not isinstance(error, InputError):
                raise
            from opfor.app.cli.screen import printable

            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and (close := get_close_matches(args[0], self.commands, n=1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="opfor")
def opfor() -> None:
    """A solitaire opponent for tactical board games. Start with 'opfor turn' or 'opfor play'."""


for _command in (games.turn, games.play, games.resume, games.replay, missions.missions, missions.brief):
    opfor.add_command(_command)
for _command in (
    campaign.campaign,
    serve.serve,
    simulate.simulate,
    policies.policies,
    boards.map_,
    pack.pack,
    odds.odds,
):
    opfor.add_command(_command)


_PLAIN = str.maketrans("─━═╌│║┆·○•█▒▓░┼┴┬┤├┘┐┌└╷╶╵╴↑→↓←♧♣\u2573\xa0", "--=~|H:.o*####+++++++++|-|-^>v<tTX ")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    """A console that lacks box-drawing characters still gets a board that can be read."""
    assert isinstance(error, UnicodeEncodeError | UnicodeDecodeError)
    if isinstance(error, UnicodeDecodeError):
        return "\ufffd", error.end
    return error.object[error.start : error.end].translate(_PLAIN).encode("ascii", "replace").decode(), error.end


def main(args: Sequence[str] | None = None) -> None:
    codecs.register_error("opfor-ascii", _in_ascii)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="opfor-ascii")
    opfor(args, prog_name="opfor")
