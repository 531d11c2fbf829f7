"""The names that the manual shows, one a line: commands, flags, missions, and Python's names with arguments."""

import inspect
import re
from importlib import import_module

import click

from opfor.app import authoring
from opfor.app.cli import opfor
from opfor.engine.content.catalogue import games
from opfor.engine.content.mission import bundled_missions
from opfor.maps import Board
from support.paths import ROOT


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


def _python(path, thing, shown):
    if not inspect.isclass(thing):
        yield from _arguments(thing, path)
        return
    yield path
    kind_of_board = issubclass(thing, Board) and thing is not Board
    members = {} if kind_of_board else dict.fromkeys(vars(thing).get("__annotations__", ())) | dict(vars(thing))
    for name, member in members.items():
        if name in shown and not name.startswith("_"):
            yield from _arguments(member, f"{path}.{name}") if inspect.isfunction(member) else [f"{path}.{name}"]


def _names_in_the_manual():
    """The words in its code that follow a dot, or that start a span of code in the page on policies."""
    pages = {
        page.name: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
    }
    del pages["architecture.md"], pages["new-game.md"]  # of which only the names in `authoring` are pinned
    code = " ".join(
        span for text in pages.values() for span in re.findall(r"```python.*?```|`[^`\n]+`", text, re.DOTALL)
    )
    return {*re.findall(r"\.(\w+)", code), *re.findall(r"(?<![\w`])`(\w+)", pages["policies.md"]), "choose", "plays"}


def routes(app):
    return [(method, route.path) for route in app._app.routes for method in sorted(route.methods - {"HEAD"})]


def surface():
    yield from _commands(opfor, "opfor")
    yield from (f"mission {mission.id}" for game in games().values() for mission in bundled_missions(game))
    shown = _names_in_the_manual()
    for package in map(import_module, ("opfor.maps", "opfor.engine", "opfor.ai", "opfor.app")):
        for name in package.__all__:
            yield from _python(f"{package.__name__}.{name}", getattr(package, name), shown)
    yield from (f"opfor.app.authoring.{name}" for name in authoring.__all__)
