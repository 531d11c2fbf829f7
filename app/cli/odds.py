"""`opfor odds GAME`: the calculator of each game that has one."""

import json
from typing import Any

import click

from opfor.app.cli import options
from opfor.engine.content.catalogue import games
from opfor.engine.content.game import Calculator
from opfor.engine.core.data import Field


def _kind(field: Field) -> dict[str, Any]:
    if field.kind == "switch":
        return {"is_flag": True}
    if field.kind == "choice":
        return {"type": click.Choice(field.choices, case_sensitive=False)}
    return {"type": str if field.kind == "text" else click.IntRange(field.low, field.high)}


def _command(name: str, calculator: Calculator) -> click.Command:
    @options.as_json
    def show(as_json: bool, **inputs: Any) -> None:
        chances = calculator.work(**inputs)
        lines = (f"{chances[output]:7.2%}  {label}" for output, label in calculator.outputs.items())
        click.echo(json.dumps(dict(chances)) if as_json else "\n".join((*calculator.explain(**inputs), *lines)))

    for key, field in reversed(list(calculator.inputs.items())):
        click.option(f"--{key.replace('_', '-')}", required=not calculator.optional, help=field.label, **_kind(field))(
            show
        )
    return click.command(name, help=calculator.help)(show)


@click.group(commands=[_command(name, game.calculator) for name, game in games().items() if game.calculator])
def odds() -> None:
    """Work out the exact odds of a game's roll."""
