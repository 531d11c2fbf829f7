"""Run with a game's id, this prints the marks that its code uses and that it does not declare itself.

It needs a process of its own, in which no other game has been loaded.
"""

import ast
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from opfor.engine.core.figures import MARK_NAMES


def marks_used(module):
    """The arguments of its calls to `mark` that are constants."""
    for call in ast.walk(ast.parse(Path(module.__file__).read_bytes())):
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "mark":
            yield from filter(None, (keyword.arg for keyword in call.keywords))
            spread = [keyword.value for keyword in call.keywords if not keyword.arg]
            keys = [key for node in spread if isinstance(node, ast.Dict) for key in node.keys if key]
            for node in keys if call.keywords else call.args[:1]:
                with suppress(NameError):
                    yield eval(ast.unparse(node), vars(module))


if __name__ == "__main__":
    from opfor.engine.content.mission import bundled_missions

    bundled_missions(import_module(f"opfor.engine.games.{sys.argv[1]}").GAME)
    import_module(f"opfor.ai.games.{sys.argv[1]}")
    for name, module in list(sys.modules.items()):
        if f".games.{sys.argv[1]}." in name:
            for mark in {mark for mark in marks_used(module) if isinstance(mark, str)} - MARK_NAMES:
                print(name, mark)
