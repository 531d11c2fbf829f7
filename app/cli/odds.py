"""`opfor odds GAME`: the calculator of each game that has one."""

import json

import click

from opfor.engine.content.catalogue import games


class _Games(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name, game in games().items() if game.calculator]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        game = games().get(cmd_name)
        if not (game and (calculator := game.calculator)):
            return None

        def show(as_json: bool, **inputs: int) -> None:
            chances = calculator.work(**inputs)
            lines = (f"{chances[name]:7.2%}  {label}" for name, label in calculator.outputs.items())
            click.echo(json.dumps(dict(chances)) if as_json else "\n".join(lines))

        params: list[click.Parameter] = [
            click.Option(
                [f"--{name.replace('_', '-')}"],
                type=click.IntRange(field.low, field.high),
                required=True,
                help=field.label,
            )
            for name, field in calculator.inputs.items()
        ]
        params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON instead of text."))
        return click.Command(cmd_name, params=params, callback=show, help=calculator.help)


@click.group(cls=_Games)
def odds() -> None:
    """Work out the exact odds of a game's roll."""
