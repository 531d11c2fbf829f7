"""OpFor's public names, one a line: commands, flags, routes, missions, and Python's names with their arguments."""

import inspect
from importlib import import_module

import click

from opfor.app.cli import opfor
from opfor.app.web.server import make_app
from opfor.engine.catalogue import games
from opfor.maps import Board


def _commands(command, path):
    yield path
    for param in command.params:
        names = param.opts if isinstance(param, click.Option) else [param.human_readable_name]
        yield from (f"{path} {name}" for name in names)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _arguments(function, path):
    """One that may be given by position has its number, and one that must be given has a mark."""
    yield path
    for number, argument in enumerate(inspect.signature(function).parameters.values()):
        place = "" if argument.kind is argument.KEYWORD_ONLY else f"{number}: "
        yield f"{path}({place}{argument.name}{'!' * (argument.default is argument.empty)})"


def _python(path, thing):
    if not inspect.isclass(thing):
        yield from _arguments(thing, path)
        return
    yield path
    kind_of_board = issubclass(thing, Board) and thing is not Board
    members = {} if kind_of_board else dict.fromkeys(vars(thing).get("__annotations__", ())) | dict(vars(thing))
    for name, member in members.items():
        if not name.startswith("_"):
            yield from _arguments(member, f"{path}.{name}") if inspect.isfunction(member) else [f"{path}.{name}"]


def routes(app):
    return [(method, route.path) for route in app._app.routes for method in sorted(route.methods - {"HEAD"})]


def surface():
    yield from _commands(opfor, "opfor")
    yield from (" ".join(route) for route in routes(make_app()))
    yield from (f"mission {mission.id}" for game in games().values() for mission in game.missions)
    for package in map(import_module, ("opfor.maps", "opfor.engine", "opfor.ai", "opfor.app")):
        for name in package.__all__:
            yield from _python(f"{package.__name__}.{name}", getattr(package, name))
