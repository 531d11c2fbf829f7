"""A module's hooks are registered when it is imported, so a module that nothing imports would do nothing."""

import sys

from opfor.engine.content.catalogue import games, missions


def test_every_module_of_a_game_is_imported():
    assert all(mission.rules for mission in missions())
    modules = {
        ".".join((game.package, *path.relative_to(game.folder).with_suffix("").parts)).removesuffix(".__init__")
        for game in games().values()
        for path in game.folder.rglob("*.py")
    }
    assert modules - sys.modules.keys() == set()
