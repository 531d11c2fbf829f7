"""The trees that the owner has given to figures of their own, with `tree = "NAME"`. They outrank every policy."""

from functools import lru_cache

from opfor.ai.playbook import playbook_for
from opfor.ai.trees.files import read_trees
from opfor.ai.trees.tree import TreePolicy
from opfor.ai.view import View
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.core import Figure, Question, Setup, World
from opfor.engine.core.data import Data
from opfor.maps.errors import InputError, located


def own_tree(view: View, question: Question) -> tuple[str, TreePolicy] | None:
    """The file's name and the trees that give this figure its orders, if its card names some."""
    figure = view.figure
    return trees_of(view.world, figure) if figure and question.kind == "orders" and figure.side == view.side else None


def trees_of(world: World, figure: Figure) -> tuple[str, TreePolicy] | None:
    data = world.data
    name = data.under(f"type.{figure.card}").get("tree", "") if figure.stats else ""
    return (f"{name}.toml", _read(mission_of(world), data, name)) if name in data.under("tree") else None


def check_own_trees(setup: Setup) -> None:
    """Raise `InputError` if a tree that an own figure names cannot be read, or has no orders for that figure."""
    data, blank = setup.data, World.blank(setup)
    for kind in data.owners("type"):
        name = data.under(f"type.{kind}").get("tree", "")
        if name in data.under("tree") and not _read(mission_of(setup), data, name).trees_for(blank.new_figure(kind)):
            raise InputError(f'policies/{name}.toml: has no tree for {kind}. Give one `for = "{kind}"`.')


def _read(mission: Mission, data: Data, name: str) -> TreePolicy:
    with located(f"policies/{name}.toml"):
        return _parsed(data[f"tree.{name}"], mission, tuple(data.owners("type")))


@lru_cache(64)
def _parsed(text: str, mission: Mission, own_types: tuple[str, ...]) -> TreePolicy:
    return read_trees(text, mission, playbook_for(mission.game.id).vocabulary, own_types)
