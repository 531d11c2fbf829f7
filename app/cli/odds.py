"""`opfor odds GAME`: the calculator of each game that has one."""

import json

import click

from opfor.app.cli import options
from opfor.engine.content.catalogue import games
from opfor.engine.content.game import Calculator


def _command(name: str, calculator: Calculator) -> click.Command:
    @options.as_json
    def show(as_json: bool, **inputs: int) -> None:
        chances = calculator.work(**inputs)
        lines = (f"{chances[output]:7.2%}  {label}" for output, label in calculator.outputs.items())
        click.echo(json.dumps(dict(chances)) if as_json else "\n".join(lines))

    for key, field in reversed(list(calculator.inputs.items())):
        span = click.IntRange(field.low, field.high)
        click.option(f"--{key.replace('_', '-')}", type=span, required=True, help=field.label)(show)
    return click.command(name, help=calculator.help)(show)


@click.group(commands=[_command(name, game.calculator) for name, game in games().items() if game.calculator])
def odds() -> None:
    """Work out the exact odds of a game's roll."""
